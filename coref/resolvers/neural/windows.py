"""Cutting a thread into the windows that the encoder reads. A comment is read after the end of the one it answers."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from coref.resolvers.neural.encoder import load_encoder
from coref.resolvers.rules.discourse import Discourse
from coref.resolvers.rules.passages import Passage
from coref.thread import ARTICLE, TITLE

_WINDOW, _LEAD_IN = 420, 48  # subwords
_START, _END, _NEW_LINE = 0, 2, 50118
_ANCHOR_TAGS = ("NN", "PRP")
_DEMONSTRATIVES = ("this", "that", "these", "those")


@dataclass(frozen=True, slots=True)
class Window:
    """Some words, after a lead-in of others. Anchors are the nouns, pronouns and main verbs of both."""

    readings: list[np.ndarray]  # the subwords' ids, and perhaps as many again with some words replaced
    words: np.ndarray  # [word, 2]: its subwords, from and to. Not those of the lead-in
    anchors: np.ndarray  # [anchor]: its word, counted through the whole document
    own_anchors: int  # how many are not in the lead-in
    rows: np.ndarray  # [anchor]: its first subword
    compounds: np.ndarray  # [anchor, 2]: its subwords with those of the nouns that lead up to it

    def marks(self, ranges: np.ndarray) -> np.ndarray:
        """[subword, range]: 1 where it is inside."""
        subwords = np.arange(len(self.readings[0]))[:, None]
        return ((ranges[:, 0] <= subwords) & (subwords < ranges[:, 1])).astype(np.float32)


@dataclass(frozen=True, slots=True)
class _Word:
    number: int
    ids: list[int]
    other_ids: list[int]  # as many, for a second reading
    opens_paragraph: bool
    opens_sentence: bool
    compound_words: int | None  # how many of the words before it belong to it, if it is an anchor


def cut(discourse: Discourse, others: Mapping[int, str] | None = None) -> list[Window]:
    """In reading order. A window with any of the words that `others` replaces has two readings."""
    posts, count = {}, 0
    for post, passages in discourse.passages.items():
        posts[post] = list(_words(passages, count, others or {}))
        count += len(posts[post])
    opening, windows = _fitting([*posts[TITLE], *posts[ARTICLE][:_LEAD_IN]], _LEAD_IN), []
    for post, words in posts.items():
        if post in (TITLE, ARTICLE):
            lead_in = _ending(posts[TITLE]) if post == ARTICLE else []
        else:
            lead_in = _ending(posts.get(discourse.answers.get(post, ""), [])) or opening
        for piece in _pieces(words):
            windows.append(_window(lead_in, piece))
            lead_in = _ending(piece)
    return windows


def _words(passages: list[Passage], number: int, others: Mapping[int, str]) -> Iterator[_Word]:
    subwords, paragraph = load_encoder().subwords, None
    for passage in passages:
        text, sentence = passage.post.text, passage.sentence
        for n, word in enumerate(passage.words):
            start = sentence.tokens[n][0]
            space = " " if not start or text[start - 1].isspace() else ""
            ids, other = subwords(space + word), subwords(space + others.get(number, word))
            other = other if len(other) == len(ids) else ids
            yield _Word(number, ids, other, passage.paragraph != paragraph, not n, _compound_words(passage, n))
            number, paragraph = number + 1, passage.paragraph


def _compound_words(passage: Passage, n: int) -> int | None:
    sentence = passage.sentence
    if sentence.tags[n].startswith("VB"):
        return None if sentence.deps[n] in ("aux", "auxpass", "amod") else 0
    if not sentence.tags[n].startswith(_ANCHOR_TAGS):
        return 0 if passage.lower[n] in _DEMONSTRATIVES and sentence.deps[n] not in ("det", "mark") else None
    first = n
    while first and sentence.deps[first - 1] == "compound" and sentence.heads[first - 1] <= n:
        first -= 1
    return n - first


def _fitting(words: list[_Word], subwords: int) -> list[_Word]:
    sizes = accumulate(len(word.ids) + word.opens_paragraph for word in words)
    return words[: sum(size <= subwords for size in sizes)]


def _ending(words: list[_Word]) -> list[_Word]:
    return _fitting(words[: -_LEAD_IN - 1 : -1], _LEAD_IN)[::-1]


def _pieces(words: list[_Word]) -> Iterator[list[_Word]]:
    """Each ends with a sentence, unless that would leave it less than half full."""
    start = 0
    while start < len(words):
        size = len(_fitting(words[start : start + _WINDOW], _WINDOW))
        if start + size < len(words):
            size = next((n for n in range(size, size // 2, -1) if words[start + n].opens_sentence), size)
        yield words[start : start + size]
        start += size


def _window(lead_in: list[_Word], piece: list[_Word]) -> Window:
    words, ids, other_ids, ranges = [*lead_in, *piece], [_START], [_START], []
    for n, word in enumerate(words):
        gap = [_NEW_LINE] if n and word.opens_paragraph else []
        ids += gap + word.ids
        other_ids += gap + word.other_ids
        ranges.append((len(ids) - len(word.ids), len(ids)))
    starts, ends = np.array(ranges).T
    # The graph needs one anchor at least.
    anchors = np.array([n for n, word in enumerate(words) if word.compound_words is not None] or [0])
    firsts = [max(n - (words[n].compound_words or 0), 0) for n in anchors]
    return Window(
        readings=[np.array([*reading, _END]) for reading in ([ids] if other_ids == ids else [ids, other_ids])],
        words=np.array(ranges[len(lead_in) :]),
        anchors=np.array([words[n].number for n in anchors]),
        own_anchors=int((anchors >= len(lead_in)).sum()),
        rows=starts[anchors],
        compounds=np.column_stack([starts[firsts], ends[anchors]]),
    )
