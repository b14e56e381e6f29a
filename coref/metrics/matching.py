"""Pairing mentions whose edges differ. Each is in at most one pair, and the pairs overlap as much as they can."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Literal

from coref.document import Document, Span
from coref.metrics.assignment import best_assignment
from coref.metrics.heads import heads
from coref.thread import Range

Match = Literal["exact", "head", "partial"]


def loose_matches(
    key: Document, response: Document, key_spans: Collection[Span], response_spans: Collection[Span], match: Match
) -> dict[Span, Span]:
    """The key's span for each of the response's that has one. Equal spans are paired first.

    By "head", two mentions match when their heads overlap. By "partial", the response's lies within the key's and holds
    the key's head.
    """
    key_heads = heads(key)
    if match == "partial":
        return pair_up(
            key_spans, response_spans, lambda k, r: k == r or (_covers(k, r.ranges) and _covers(r, [key_heads[k]]))
        )

    # A guessed head is no reason to part two equal spans.
    marked = {mention.span for _, mention in response.mentions() if mention.head}
    marked &= {mention.span for _, mention in key.mentions() if mention.head}
    response_heads = heads(response)
    return pair_up(
        key_spans,
        response_spans,
        lambda k, r: (k == r and k not in marked) or _in_common(key_heads[k], response_heads[r]) > 0,
    )


def pair_up(key: Collection[Span], response: Collection[Span], fits: Callable[[Span, Span], bool]) -> dict[Span, Span]:
    """The key's span for each of the response's that overlaps one and `fits(key's, response's)`."""
    equal = {span: span for span in key if span in response and fits(span, span)}
    ours, theirs = ([span for span in sorted(side) if span not in equal] for side in (key, response))
    shares = {(k, r): _share(ours[k], theirs[r]) for k, r in _overlapping(ours, theirs) if fits(ours[k], theirs[r])}
    return equal | {theirs[r]: ours[k] for k, r in best_assignment(shares)}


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


def _in_common(one: Range, other: Range) -> int:
    return max(0, min(one[1], other[1]) - max(one[0], other[0]))


def _covers(span: Span, parts: Sequence[Range]) -> bool:
    return all(any(start <= part[0] and part[1] <= end for start, end in span.ranges) for part in parts)
