"""Finds the comments by the page's repeated structure.

Of all the ways to cut the page into items, the one wins that gives the most alike items with text, author and date.
"""

from collections import Counter
from itertools import chain

from corpus.sources.pages.cuts import cuts
from corpus.sources.pages.evidence import ceiling, judge
from corpus.sources.pages.outline import Outline, Stretch, containers

_MIXED_HANDICAP = 0.9  # for a cut that had strangers in it
# Shares of an item's kinds of element that most items have too.
_UNALIKE, _ALIKE = 0.35, 0.7
# Shares of the common kinds that an item must have, and one that holds all the others.
_MEMBER, _SOLE_ROOT = 0.45, 0.85


def find_items(outline: Outline) -> list[Stretch]:
    """The comments' stretches in document order. A reply's may lie inside its parent's."""
    best: list[Stretch] = []
    best_score = 0.0
    ranked = sorted(((ceiling(outline, cut), cut, handicap) for cut, handicap in cuts(outline)), reverse=True)
    for at_most, cut, handicap in ranked:
        if at_most <= best_score:
            break
        items, score = judge(outline, cut)
        if score * handicap <= best_score:
            continue
        similar, likeness = _similar(outline, items)
        if similar != items:
            items, score = judge(outline, similar) if similar else ([], 0)
            score *= _MIXED_HANDICAP
        if score * handicap * likeness > best_score:
            best, best_score = items, score * handicap * likeness
    return best


def _similar(outline: Outline, items: list[Stretch]) -> tuple[list[Stretch], float]:
    """The items that are built like most others, which the article and the comment form are not, and how alike."""
    outer = containers(items)
    shapes = _shapes(outline, items, outer)
    counts = Counter(chain(*shapes))
    common = {kind for kind, count in counts.items() if count > len(items) / 2}
    likeness = sum(len(shape & common) / max(len(shape), 1) for shape in shapes) / len(items)
    if likeness < _UNALIKE:
        return [], 0
    # A climb from comments at different depths ends in the list itself, which then seems to have all as its replies.
    roots = [outline.kinds[item.start] or outline.elements[item.start].tag for item in items]
    uses = Counter(roots)
    essential = {kind for kind in common if counts[kind] >= len(items) - 1}
    has_one_root = outer.count(None) == 1
    strange = {
        at
        for at in set(outer)
        if at is not None and outer[at] is None and len(items) > 2
        if uses[roots[at]] == 1 or (has_one_root and len(essential & shapes[at]) < _SOLE_ROOT * len(essential))
    }
    kept = [
        item
        for position, (item, shape) in enumerate(zip(items, shapes, strict=True))
        if len(shape & common) >= _MEMBER * len(common) and position not in strange
    ]
    return kept, min(1, likeness / _ALIKE)


def _shapes(outline: Outline, items: list[Stretch], outer: list[int | None]) -> list[set[str]]:
    """The kinds of element in each item, those of its replies aside."""
    shapes: list[set[str]] = [set() for _ in items]
    resume = [item.start for item in items]
    for item, container in zip(items, outer, strict=True):
        if container is not None:
            shapes[container].update(outline.kinds[resume[container] : item.start])
            resume[container] = item.end
    return [
        shape.union(outline.kinds[start : item.end]) - {""}
        for shape, start, item in zip(shapes, resume, items, strict=True)
    ]
