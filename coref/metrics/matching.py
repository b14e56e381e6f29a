"""Pairing mentions whose edges differ. Each is in at most one pair, and the pairs overlap as much as they can."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import Literal

from coref.document import Document, Span
from coref.metrics.assignment import best_assignment
from coref.metrics.heads import heads
from coref.thread import Range

Match = Literal["exact", "head", "partial"]


def loose_matches(
    key: Document, response: Document, key_spans: Collection[Span], response_spans: Collection[Span], match: Match
) -> dict[Span, Span]:
    """The key's span for each of the response's that has one, as the CorefUD scorer pairs them.

    By "head", two mentions match when their heads overlap. By "partial", the response's lies within the key's and holds
    the key's head. Equal spans are paired first, and the rest so that they cover most of the key's mentions' words.
    """
    key_heads, response_heads = heads(key, parse=response), heads(response, parse=key)
    marked = {mention.span for _, mention in response.mentions() if mention.head}
    marked &= {mention.span for _, mention in key.mentions() if mention.head}

    def same_head(ours: Span, theirs: Span) -> bool:
        unmarked_twins = ours == theirs and ours not in marked  # a guessed head is no reason to part them
        return unmarked_twins or _in_common(key_heads[ours], response_heads[theirs]) > 0

    def holds_head(ours: Span, theirs: Span) -> bool:
        return ours == theirs or (_covers(ours, theirs.ranges) and _covers(theirs, [key_heads[ours]]))

    fits = same_head if match == "head" else holds_head
    return pair_up(key_spans, response_spans, fits, partial(_share_of_words, _word_starts(key)))


def pair_up(
    key: Collection[Span],
    response: Collection[Span],
    fits: Callable[[Span, Span], bool],
    weigh: Callable[[Span, Span], float] | None = None,
) -> dict[Span, Span]:
    """The key's span for each of the response's that overlaps one and `fits(key's, response's)`.

    A pair weighs the share of its characters that both have, unless `weigh` is given. Of equals, the earlier wins.
    """
    equal = {span: span for span in key if span in response and fits(span, span)}
    ours, theirs = ([span for span in sorted(side) if span not in equal] for side in (key, response))
    fitting = sorted((k, r) for k, r in _overlapping(ours, theirs) if fits(ours[k], theirs[r]))
    weights = {(k, r): (weigh or _share)(ours[k], theirs[r]) for k, r in fitting}
    return equal | {theirs[r]: ours[k] for k, r in best_assignment(weights)}


def _overlapping(key: Sequence[Span], response: Sequence[Span]) -> Iterator[tuple[int, int]]:
    sides = (key, response)
    still_open: list[list[int]] = [[], []]
    by_start = sorted((span, side, n) for side in (0, 1) for n, span in enumerate(sides[side]))
    for span, side, n in by_start:
        others = sides[1 - side]
        met = [m for m in still_open[1 - side] if others[m].post == span.post and others[m].end > span.start]
        still_open[1 - side] = met
        still_open[side].append(n)
        yield from ((m, n) if side else (n, m) for m in met)


def _share(one: Span, other: Span) -> float:
    common = sum(_in_common(a, b) for a in one.ranges for b in other.ranges)
    return common / (sum(end - start for start, end in one.ranges + other.ranges) - common)


def _word_starts(document: Document) -> dict[str, list[int]]:
    """By post: of its tokens, or else of the runs between white space."""
    return {
        post.id: [start for sentence in (document.sentences or {}).get(post.id, ()) for start, _ in sentence.tokens]
        or [word.start() for word in re.finditer(r"\S+", post.text)]
        for post in document.thread.posts
    }


def _share_of_words(starts: Mapping[str, list[int]], ours: Span, theirs: Span) -> float:
    def words(start: int, end: int) -> int:
        return bisect_left(starts[ours.post], end) - bisect_right(starts[ours.post], start) + 1 if start < end else 0

    common = sum(words(max(a, c), min(b, d)) for a, b in ours.ranges for c, d in theirs.ranges)
    return common / sum(words(*part) for part in ours.ranges)


def _in_common(one: Range, other: Range) -> int:
    return max(0, min(one[1], other[1]) - max(one[0], other[0]))


def _covers(span: Span, parts: Sequence[Range]) -> bool:
    return all(any(start <= part[0] and part[1] <= end for start, end in span.ranges) for part in parts)
