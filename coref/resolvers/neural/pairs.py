"""Features of pairs of words: a mention with an antecedent, or with an edge of its span.

`later` and `earlier` are arrays of words that broadcast against each other. A feature is a row of a table of weights.
"""

import numpy as np

from coref.resolvers.neural.windows import Encoding
from coref.resolvers.neural.words import ANCESTORS, CLASSES, Words

PAIR_SLOTS, EDGE_SLOTS = 512, 128
REACH = (24, 48)  # from a mention's pivot to its first word and to its last

_SENTENCE_STEPS = np.array([1, 2, 3, 4, 6, 9, 14, 24])
_WORD_STEPS = np.array([2, 3, 5, 8, 12, 18, 28, 45, 80, 160, 320])
_EDGE_STEPS = np.array([1, 2, 3, 4, 5, 7, 10, 15, 23])
_WORDS_A_SENTENCE = 20
# In sentences: how far back the article seems from the start of a comment, and each further level, and another branch.
_TO_ARTICLE, _A_LEVEL, _TO_BRANCH = 3, 3, 14

Feature = tuple[np.ndarray, int]  # values, and how many there can be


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
    post, other = words.post[later], words.post[earlier]
    seen = (post == other) | (other == 0) | (words.kind[later] >= CLASSES.index("name"))
    for level in range(ANCESTORS):
        seen |= words.ancestors[post, level] == other
    return (earlier < later) & (seen | same(words.cluster, later, earlier))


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
        ]
    )


def attention_between(encoding: Encoding, later: np.ndarray, earlier: np.ndarray) -> np.ndarray:
    """Centred, and zero for two words that the encoder did not see as neighbours. `later` is one column."""
    anchors = encoding.anchor_of[later]
    matches = encoding.neighbours[anchors] == earlier[..., None]
    levels = encoding.attention[anchors, matches.argmax(axis=-1)].astype(np.float32)
    return (levels - 64) * (matches.any(axis=-1, keepdims=True) / np.float32(64))


def edge_choices(words: Words, pivots: np.ndarray, side: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The words at which each mention may start (side 0) or end (side 1), whether they exist, and their features."""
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
    return edges, exists, _slots(features) + side * EDGE_SLOTS // 2


def _rough(words: Words, later: np.ndarray, earlier: np.ndarray, sentences: np.ndarray) -> list[Feature]:
    kind, kinds = words.kind[later], len(CLASSES)
    is_pronoun = kind < CLASSES.index("name")
    matches = same(words.lemma, later, earlier) + 2 * same(words.cluster, later, earlier)
    changes_speaker = (kind <= CLASSES.index("we")) & ~same(words.speaker, later, earlier)
    return [
        (2 * np.digitize(sentences, _SENTENCE_STEPS) + is_pronoun, 2 * len(_SENTENCE_STEPS) + 2),
        (matches * kinds + kind, 4 * kinds),
        ((changes_speaker * kinds + kind) * kinds + words.kind[earlier], 2 * kinds * kinds),
    ]


def _slots(features: list[Feature]) -> np.ndarray:
    starts = np.cumsum([0, *(size for _, size in features[:-1])])
    return np.stack([values for values, _ in features], axis=-1) + starts
