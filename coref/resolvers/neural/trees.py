"""A document's words in one row, with their dependency trees, and the word that stands for each span."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

import numpy as np

from coref.document import Span
from coref.resolvers.rules.passages import Passage
from coref.thread import Range

WordSpan = tuple[int, int]  # first and last word


class Trees:
    def __init__(self, passages: list[Passage]) -> None:
        self.passages = [passage for passage in passages for _ in passage.words]
        self.ranges = [token for passage in passages for token in passage.sentence.tokens]
        self.tags = [tag for passage in passages for tag in passage.sentence.tags]
        self.deps = [dep for passage in passages for dep in passage.sentence.deps]
        self.parents: list[int] = []
        self._posts: dict[str, range] = {}
        starts: list[int] = []
        for passage in passages:
            start = len(self.parents)
            self.parents += (start + head if head >= 0 else -1 for head in passage.sentence.heads)
            starts += [start] * len(passage.words)
            earlier = self._posts.get(passage.post.id, range(start, start))
            self._posts[passage.post.id] = range(earlier.start, len(self.parents))
        self.sentence_starts = np.array(starts)
        self._depths, self.lefts, self.rights = _subtrees(self.parents)

    def span(self, first: int, last: int) -> Span:
        return Span(self.passages[first].post.id, ((self.ranges[first][0], self.ranges[last][1]),))

    def words(self, span: Span) -> WordSpan | None:
        """The words that it touches, with any gaps."""
        post = self._posts.get(span.post, range(0))
        first = bisect_right(self.ranges, span.start, post.start, post.stop, key=lambda token: token[1])
        last = bisect_left(self.ranges, span.end, post.start, post.stop, key=lambda token: token[0]) - 1
        return (first, last) if first <= last else None

    def pivots(self, spans: Iterable[WordSpan]) -> dict[WordSpan, int]:
        """A word of its own for each span, if one is left: its head, or the "and" of a coordination."""
        found: dict[WordSpan, int] = {}
        taken = set()
        for span in sorted(set(spans), key=lambda span: (span[1] - span[0], span)):
            if (pivot := next((word for word in self._ranked(*span) if word not in taken), None)) is not None:
                found[span] = pivot
                taken.add(pivot)
        return found

    def head(self, first: int, last: int) -> Range:
        return self.ranges[min(range(first, last + 1), key=self._rank)]

    def _ranked(self, first: int, last: int) -> list[int]:
        words = sorted(range(first, last + 1), key=self._rank)
        conjuncts = {words[0]}
        for word in range(words[0] + 1, last):
            if self.parents[word] in conjuncts:
                if self.deps[word] == "cc":
                    return [word, *words]
                if self.deps[word] == "conj":
                    conjuncts.add(word)
        return words

    def _rank(self, word: int) -> tuple[bool, int, bool, int]:
        is_minor = self.deps[word] in ("punct", "case", "det", "cc")
        return is_minor, self._depths[word], not self.tags[word].startswith("NN"), -word


def _subtrees(parents: list[int]) -> tuple[list[int], np.ndarray, np.ndarray]:
    """Each word's depth, and the first and last word under it."""
    children: list[list[int]] = [[] for _ in range(len(parents) + 1)]
    for word, parent in enumerate(parents):
        children[parent].append(word)
    depths, lefts, rights = [0] * len(parents), list(range(len(parents))), list(range(len(parents)))
    top_down = children[-1]
    for word in top_down:  # it grows as it is read
        depths[word] = depths[parents[word]] + 1 if parents[word] >= 0 else 0
        top_down += children[word]
    for word in reversed(top_down):
        if (parent := parents[word]) >= 0:
            lefts[parent], rights[parent] = min(lefts[parent], lefts[word]), max(rights[parent], rights[word])
    return depths, np.array(lefts), np.array(rights)
