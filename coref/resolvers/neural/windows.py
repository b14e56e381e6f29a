"""Running the encoder over a thread, a window at a time. A comment is read after the end of the one it answers."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from coref.resolvers.neural.encoder import load_encoder
from coref.resolvers.rules.discourse import Discourse
from coref.resolvers.rules.passages import Passage
from coref.thread import ARTICLE, TITLE

STATE_WIDTH = 2 * 768
ATTENTION_WIDTH = 2 * 72  # each head, in each direction
_NEIGHBOURS = 36
_WINDOW, _LEAD_IN = 420, 48  # subwords
_START, _END, _NEW_LINE = 0, 2, 50118
_ANCHOR_TAGS = ("NN", "PRP")
_DEMONSTRATIVES = ("this", "that", "these", "those")
_LEAST_ATTENTION = 1e-4


@dataclass(frozen=True, slots=True)
class Encoding:
    """Words are counted through the whole document. Anchors are its nouns, pronouns and main verbs."""

    states: np.ndarray  # [word, STATE_WIDTH]
    anchor_of: np.ndarray  # [word]: its anchor's number, or 0, which is an anchor without neighbours
    neighbours: np.ndarray  # [anchor, n]: the words of the anchors before it in its window, or -1
    attention: np.ndarray  # [anchor, n, ATTENTION_WIDTH]: between it and those, from 0 to 255 on a log scale


@dataclass(frozen=True, slots=True)
class _Word:
    number: int
    ids: list[int]
    other_ids: list[int]  # as many, for a second reading
    opens_paragraph: bool
    opens_sentence: bool
    compound_words: int | None  # how many of the words before it belong to it, if it is an anchor


def encode(discourse: Discourse, others: Mapping[int, str] | None = None) -> Encoding:
    """A window with any of the words that `others` replaces is read both ways, and the results are averaged."""
    posts, count = {}, 0
    for post, passages in discourse.passages.items():
        posts[post] = list(_words(passages, count, others or {}))
        count += len(posts[post])
    anchors = [word.number for words in posts.values() for word in words if word.compound_words is not None]
    anchor_of = np.zeros(count, np.int32)
    anchor_of[anchors] = np.arange(1, len(anchors) + 1)
    encoding = Encoding(
        np.zeros((count, STATE_WIDTH), np.float16),
        anchor_of,
        np.full((len(anchors) + 1, _NEIGHBOURS), -1, np.int32),
        np.zeros((len(anchors) + 1, _NEIGHBOURS, ATTENTION_WIDTH), np.uint8),
    )
    opening = _fitting([*posts[TITLE], *posts[ARTICLE][:_LEAD_IN]], _LEAD_IN)
    for post, words in posts.items():
        if post in (TITLE, ARTICLE):
            lead_in = _ending(posts[TITLE]) if post == ARTICLE else []
        else:
            lead_in = _ending(posts.get(discourse.answers.get(post, ""), [])) or opening
        for window in _windows(words):
            _read(lead_in, window, encoding)
            lead_in = _ending(window)
    return encoding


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


def _windows(words: list[_Word]) -> Iterator[list[_Word]]:
    """Each ends with a sentence, unless that would leave it less than half full."""
    start = 0
    while start < len(words):
        size = len(_fitting(words[start : start + _WINDOW], _WINDOW))
        if start + size < len(words):
            size = next((n for n in range(size, size // 2, -1) if words[start + n].opens_sentence), size)
        yield words[start : start + size]
        start += size


def _read(lead_in: list[_Word], window: list[_Word], encoding: Encoding) -> None:
    """Fill in the window's part of the encoding."""
    words = [*lead_in, *window]
    ids, starts, ends = [_START], [], []
    for n, word in enumerate(words):
        if n and word.opens_paragraph:
            ids.append(_NEW_LINE)
        starts.append(len(ids))
        ids += word.ids
        ends.append(len(ids))
    ids.append(_END)
    # The graph needs one anchor at least.
    anchors = [n for n, word in enumerate(words) if word.compound_words is not None] or [0]
    columns = np.zeros((len(ids), len(anchors)), np.float32)
    for column, n in enumerate(anchors):
        columns[starts[max(n - (words[n].compound_words or 0), 0)] : ends[n], column] = 1
    other_ids = ids.copy()
    for word, start, end in zip(words, starts, ends, strict=True):
        other_ids[start:end] = word.other_ids
    versions = [ids] if other_ids == ids else [ids, other_ids]
    readings = [load_encoder().read(version, np.array(starts)[anchors], columns) for version in versions]
    states, attention = (np.mean(outputs, axis=0) for outputs in zip(*readings, strict=True))

    sums = states.cumsum(axis=0)
    lasts, befores = np.array(ends[len(lead_in) :]) - 1, np.array(starts[len(lead_in) :]) - 1
    encoding.states[[word.number for word in window]] = (sums[lasts] - sums[befores]) / (lasts - befores)[:, None]

    numbers = np.array([words[n].number for n in anchors])
    own = np.flatnonzero((np.array(anchors) >= len(lead_in)) & (encoding.anchor_of[numbers] > 0))[:, None]
    earlier = own - np.arange(1, _NEIGHBOURS + 1)
    exists, earlier = earlier >= 0, earlier.clip(0)
    levels = np.log1p(attention / _LEAST_ATTENTION) * np.float32(255 / np.log1p(1 / _LEAST_ATTENTION))
    levels = np.ascontiguousarray(levels.astype(np.uint8).transpose(1, 2, 0))
    rows = encoding.anchor_of[numbers[own[:, 0]]]
    encoding.neighbours[rows] = np.where(exists, numbers[earlier], -1)
    encoding.attention[rows] = np.concatenate([levels[own, earlier], levels[earlier, own]], axis=2)
