"""Features of pairs of words: a mention with an antecedent, or with an edge of its span.

`later` and `earlier` are arrays of words that broadcast against each other. A feature is a row of a table of weights.
"""

from itertools import accumulate
from typing import NamedTuple

import numpy as np

from coref.resolvers.neural.words import ANCESTORS, CLASSES, Words

PAIR_SLOTS, EDGE_SLOTS = 1024, 128
REACH = (24, 48)  # from a mention's pivot to its first word and to its last

_SENTENCE_STEPS = np.array([1, 2, 3, 4, 6, 9, 14, 24])
_WORD_STEPS = np.array([2, 3, 5, 8, 12, 18, 28, 45, 80, 160, 320])
_EDGE_STEPS = np.array([1, 2, 3, 4, 5, 7, 10, 15, 23])
_WORDS_A_SENTENCE = 20
# In sentences: how far back the article seems from the start of a comment, and each further level, and another branch.
_TO_ARTICLE, _A_LEVEL, _TO_BRANCH = 3, 3, 14

Feature = tuple[np.ndarray, int]  # values, and how many there can be

_PLACES = _OWN_POST, _ARTICLE, _PARENT, _ANCESTOR, _OWN_EARLIER_POST, _ELSEWHERE = range(6)


class Edges(NamedTuple):
    """The words at which mentions may start (side 0) or end (side 1): [mention, steps from its pivot, …]."""

    side: int
    pivots: np.ndarray
    words: np.ndarray
    exist: np.ndarray
    features: np.ndarray


def distances(words: Words, later: np.ndarray, earlier: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """In sentences and in words, as if a comment followed the one that it answers, and all of the article were near."""
    sentences, steps = words.sentence[later] - words.sentence[earlier], later - earlier
    post, other = words.post[later], words.post[earlier]
    if not post.any():
        return sentences, steps
    start, end = words.post_start[later], words.post_end[earlier]
    between = np.where(other == 0, _TO_ARTICLE + _A_LEVEL * (words.ancestors[post, 0] >= 0), _TO_BRANCH)
    between_words = between * _WORDS_A_SENTENCE
    for level in range(ANCESTORS):
        above, skipped = words.ancestors[post, level] == other, level * _A_LEVEL
        between = np.where(above, words.sentence[end] - words.sentence[earlier] + 1 + skipped, between)
        between_words = np.where(above, end - earlier + 1 + skipped * _WORDS_A_SENTENCE, between_words)
    return (
        np.where(post == other, sentences, words.sentence[later] - words.sentence[start] + between),
        np.where(post == other, steps, later - start + between_words),
    )


def in_view(words: Words, later: np.ndarray, earlier: np.ndarray) -> np.ndarray:
    """A pronoun cannot reach into another branch of the thread, unless the rules know whom it means."""
    reaches = (_place(words, later, earlier) != _ELSEWHERE) | (words.kind[later] >= CLASSES.index("name"))
    return (earlier < later) & (reaches | same(words.cluster, later, earlier))


def same(values: np.ndarray, later: np.ndarray, earlier: np.ndarray) -> np.ndarray:
    return (values[later] == values[earlier]) & (values[later] > 0)


def rough_features(words: Words, later: np.ndarray, earlier: np.ndarray) -> np.ndarray:
    """The few that are worth finding for every pair."""
    return _slots(_rough(words, later, earlier, distances(words, later, earlier)[0]))


def pair_features(words: Words, later: np.ndarray, earlier: np.ndarray) -> np.ndarray:
    sentences, steps = distances(words, later, earlier)
    mine, theirs, trees = words.content[later], words.content[earlier], words.trees
    shared = mine & theirs
    overlap = (shared > 0) * (1 + (shared == mine) + 2 * (shared == theirs))
    nested = (trees.rights[earlier] >= later) + 2 * (trees.lefts[later] <= earlier)
    quoted = (words.quotation[later] > 0) + 2 * (words.quotation[earlier] > 0) + same(words.quotation, later, earlier)
    return _slots(
        [
            *_rough(words, later, earlier, sentences),
            (np.digitize(steps, _WORD_STEPS), len(_WORD_STEPS) + 1),
            (overlap + 5 * same(words.lemma, later, earlier), 10),
            (same(words.wording, later, earlier) + 2 * (words.antecedent[later] == earlier), 4),
            (nested + 4 * same(words.parent, later, earlier), 8),
            (quoted + 5 * (words.kind[later] <= CLASSES.index("we")), 10),
            (3 * words.gender[later] + words.gender[earlier], 9),
            (3 * words.plural[later] + words.plural[earlier], 9),
            (same(words.compound, later, earlier) + 2 * (words.latest_like[later] == earlier), 4),
            (3 * words.cluster_gender[later] + words.cluster_gender[earlier], 9),
            (2 * _place(words, later, earlier) + (words.speaker[later] == words.speaker[earlier]), 2 * len(_PLACES)),
        ]
    )


def edge_choices(words: Words, pivots: np.ndarray, side: int) -> Edges:
    steps, pivots = np.arange(REACH[side]), pivots[:, None]
    reached = pivots + (steps if side else -steps)
    edges = reached.clip(0, len(words) - 1)
    exists = (edges == reached) & (words.sentence[edges] == words.sentence[pivots])
    limits = words.trees.rights if side else words.trees.lefts
    beyond = np.sign(limits[pivots] - edges) + 1
    # Whether it closes a phrase of its own, and the same for the next word up.
    above = np.where(words.parent[pivots] < 0, pivots, words.parent[pivots])
    closes = (limits[edges] == edges) + 2 * (limits[above] == edges)
    by_rules = (words.phrase_edges[pivots, side] >= 0) * (2 + np.sign(words.phrase_edges[pivots, side] - edges))
    features = [(np.digitize(steps, _EDGE_STEPS) + 0 * edges, 10), (beyond + 3 * by_rules + 12 * closes, 48)]
    return Edges(side, pivots[:, 0], edges, exists, _slots(features) + side * EDGE_SLOTS // 2)


def _place(words: Words, later: np.ndarray, earlier: np.ndarray) -> np.ndarray:
    """Where the earlier word stands, as seen from the later one's post."""
    post, other = words.post[later], words.post[earlier]
    if not post.any():
        return np.zeros(np.broadcast_shapes(post.shape, other.shape), np.int16)
    is_above = [words.ancestors[post, level] == other for level in range(ANCESTORS)]
    is_own = words.speaker[later] == words.speaker[earlier]
    cases = [post == other, other == 0, is_above[0], np.any(is_above[1:], axis=0), is_own]
    return np.select(cases, np.array(_PLACES[:-1], np.int16), _ELSEWHERE)


def _rough(words: Words, later: np.ndarray, earlier: np.ndarray, sentences: np.ndarray) -> list[Feature]:
    kind, kinds = words.kind[later], len(CLASSES)
    is_pronoun = kind < CLASSES.index("name")
    matches = same(words.lemma, later, earlier) + 2 * same(words.cluster, later, earlier)
    # For "I", "you" and "we": whether the earlier word is another's, and if so, whether theirs who is spoken to.
    changes_speaker = (kind <= CLASSES.index("we")) & (words.speaker[later] != words.speaker[earlier])
    turn = changes_speaker * (1 + (words.addressee[later] == words.speaker[earlier]).astype(np.int16))
    return [
        (2 * np.digitize(sentences, _SENTENCE_STEPS) + is_pronoun, 2 * len(_SENTENCE_STEPS) + 2),
        (matches * kinds + kind, 4 * kinds),
        ((turn * kinds + kind) * kinds + words.kind[earlier], 3 * kinds * kinds),
        (_place(words, later, earlier) * kinds + kind, len(_PLACES) * kinds),
    ]


def _slots(features: list[Feature]) -> np.ndarray:
    starts = accumulate((size for _, size in features), initial=0)
    return np.stack([values.astype(np.int16) + start for (values, _), start in zip(features, starts, strict=False)], -1)
