"""Finds the comments by the page's repeated structure.

Every set of like elements proposes a way to cut the page into items: the elements themselves, their ancestors, or
the runs of siblings that they begin or end. The cut that yields the most items with text, an author and a date wins.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from math import log2

from corpus.sources.pages.outline import Outline, Stretch
from corpus.sources.pages.vocabulary import Role

_NUMBERED = re.compile(r"\d{3}")
_CERTAIN = 4.5
_MAX_CLIMB = 8
_MIXED_HANDICAP = 0.9
_RUN_HANDICAP = 0.9  # a run takes in whatever lies between two comments, so it must be clearly better


def find_items(outline: Outline) -> list[Stretch]:
    """The comments' stretches in document order. A reply's may lie inside its parent's."""
    best: list[Stretch] = []
    best_score = 0.0
    for ceiling, cut, handicap in sorted(
        ((_ceiling(outline, cut), cut, it) for cut, it in _cuts(outline)), reverse=True
    ):
        if ceiling <= best_score:
            break
        items, score = _judge(outline, cut)
        if score * handicap <= best_score:
            continue
        similar, likeness = _similar(outline, items)
        if similar != items:
            items, score = _judge(outline, similar) if similar else ([], 0)
            score *= _MIXED_HANDICAP
        if score * handicap * likeness > best_score:
            best, best_score = items, score * handicap * likeness
    return best


def _ceiling(outline: Outline, cut: list[Stretch]) -> float:
    """A score that the cut cannot exceed, which spares judging most cuts."""
    start, end = cut[0].start, max(item.end for item in cut)
    signed = min(len(cut), outline.authors[end] - outline.authors[start] + outline.dates[end] - outline.dates[start])
    return signed and _CERTAIN * 3 * signed * log2(2 + (outline.prose[end] - outline.prose[start]) / signed)


def _similar(outline: Outline, items: list[Stretch]) -> tuple[list[Stretch], float]:
    """The items that are built like most others, which the article and the comment form are not, and how alike."""
    outer = containers(items)
    shapes = _shapes(outline, items, outer)
    counts = Counter(chain(*shapes))
    common = {kind for kind, count in counts.items() if count > len(items) / 2}
    likeness = sum(len(shape & common) / max(len(shape), 1) for shape in shapes) / len(items)
    if likeness < 0.35:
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
        if uses[roots[at]] == 1 or (has_one_root and len(essential & shapes[at]) < 0.85 * len(essential))
    }
    kept = [
        item
        for position, (item, shape) in enumerate(zip(items, shapes, strict=True))
        if len(shape & common) >= 0.45 * len(common) and position not in strange
    ]
    return kept, min(1, likeness / 0.7)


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


def containers(items: Sequence[Stretch]) -> list[int | None]:
    """For each item, the position of the innermost other item that contains it."""
    found: list[int | None] = []
    around: list[int] = []
    for position, item in enumerate(items):
        while around and items[around[-1]].end <= item.start:
            around.pop()
        found.append(around[-1] if around else None)
        around.append(position)
    return found


def _cuts(outline: Outline) -> Iterator[tuple[list[Stretch], float]]:
    seen: set[tuple[int, ...]] = set()
    for group in outline.alike():
        members = tuple(group)
        middle = members[len(members) // 2]
        if outline.namings[middle].role is not Role.BODY and not _is_signed(outline, outline.stretch(middle)):
            continue
        for _ in range(_MAX_CLIMB):
            if members in seen or not members[0] or (len(members) == 1 and not outline.areas[members[0]]):
                break
            seen.add(members)
            items = [outline.stretch(member) for member in members]
            yield items, 1.0
            parents = {outline.parents[member] for member in members}
            if len(parents) < len(members) or outline.elements[members[0]].tag == "dt":
                if _is_signed(outline, items[0]) or _is_signed(outline, items[-1]):
                    yield _runs(outline, members, forward=True), _RUN_HANDICAP
                    yield _runs(outline, members, forward=False), _RUN_HANDICAP**1.1
                break
            members = tuple(sorted(parents))


def _is_signed(outline: Outline, item: Stretch) -> bool:
    return any(tally[item.end] > tally[item.start] for tally in (outline.authors, outline.dates))


def _runs(outline: Outline, members: Sequence[int], *, forward: bool) -> list[Stretch]:
    """Each member with its siblings up to the next member, or back to the last one."""
    member_set = set(members)
    runs: list[list[int]] = []
    open_ended: list[list[int]] = []
    for parent in {outline.parents[member] for member in members}:
        children = _children(outline, parent)
        run: list[int] = []
        for child in children if forward else reversed(children):
            if child in member_set:
                if run:
                    runs.append(run)
                run = [child]
            elif run:
                run.append(child)
        open_ended.append(run)

    # Nothing marks where a list's outermost run stops, but it is made of the same kinds of element as the others.
    kinds = {_kind(outline, index) for run in runs for index in run}

    def fits(index: int) -> bool:
        return _kind(outline, index) in kinds or outline.elements[index].tag == "dd"

    for run in open_ended:
        strange = (position for position, index in enumerate(run) if position and not fits(index))
        runs.append(run[: next(strange, None)])
    return sorted(Stretch(min(run), outline.ends[max(run)]) for run in runs)


def _children(outline: Outline, parent: int) -> list[int]:
    children, child = [], parent + 1
    while child < outline.ends[parent]:
        children.append(child)
        child = outline.ends[child]
    return children


def _kind(outline: Outline, index: int) -> tuple[str, object]:
    return outline.elements[index].tag, outline.namings[index].role


def _judge(outline: Outline, cut: list[Stretch]) -> tuple[list[Stretch], float]:
    """The items of a cut that may be comments, and how well the cut explains them: 0 if they are no comments."""
    outer = containers(cut)
    tallies = (outline.prose, outline.authors, outline.dates, outline.replies, outline.teasers)
    prose, authors, dates, replies, teasers = (_own(tally, cut, outer) for tally in tallies)
    kept = [
        position
        for position, item in enumerate(cut)
        if (authors[position] or dates[position])
        and not outline.foreign[item.start]
        and not _is_page_heading(outline, item, cut[-1])
    ]
    written = [position for position in kept if prose[position]]
    if not written:
        return [], 0

    def share(tally: list[int]) -> float:
        return sum(tally[position] > 0 for position in written) / len(written)

    items = [cut[position] for position in kept]
    belief = _belief(outline, items, share(authors), share(dates), share(replies), share(teasers))
    worth = sum(log2(2 + prose[at]) * (1 + bool(authors[at]) + bool(dates[at])) for at in written)
    return items, belief * worth * (len(written) / len(cut)) ** 0.5 * _cohesion(outline, items)


def _is_page_heading(outline: Outline, item: Stretch, last: Stretch) -> bool:
    """Only a forum's first post may hold the page's title, as a lesser heading and in line with the other posts."""
    if outline.title is None or not item.start <= outline.title < item.end:
        return False
    return outline.elements[outline.title].tag == "h1" or outline.depths[item.start] != outline.depths[last.start]


def _own(tally: list[int], cut: list[Stretch], outer: list[int | None]) -> list[int]:
    """Each item's amount, less that of the items inside it."""
    whole = [tally[end] - tally[start] for start, end in cut]
    own = whole.copy()
    for position, container in enumerate(outer):
        if container is not None:
            own[container] -= whole[position]
    return own


def _belief(
    outline: Outline, items: list[Stretch], authors: float, dates: float, replies: float, teasers: float
) -> float:
    """How sure it is that these are this page's comments, given the shares of them that have each feature."""
    if teasers >= 0.4 and replies < 0.5:
        return 0
    first, middle = items[0].start, items[len(items) // 2]
    namings = outline.namings[middle.start : min(middle.end, middle.start + 60)]
    heading = outline.announcement_of(first)
    announced = heading is not None and outline.prose[first] - outline.prose[heading] < 500
    counted = announced and outline.announcements[heading or 0] == len(items)
    if outline.areas[middle.start] or announced:
        setting = 2 + 1.5 * counted
    else:
        setting = any(naming.comment or naming.post for naming in namings)
    if len(items) == 1 and not (counted or (setting >= 2 and ((authors and dates) or replies))):
        return 0
    is_numbered = any(_NUMBERED.search(it.get("id", "")) for it in outline.attributes[middle.start : middle.end][:5])
    evidence = setting + authors + dates + 1.5 * replies + 0.5 * is_numbered + (1 if len(items) > 2 else -0.5) - teasers
    return min(evidence, _CERTAIN) if evidence >= 3 else 0


def _cohesion(outline: Outline, items: list[Stretch]) -> float:
    """Comments follow one another closely: text left between them counts against a cut."""
    between = sum(max(0, outline.prose[after.start] - outline.prose[before.end]) for before, after in pairwise(items))
    whole = outline.prose[max(item.end for item in items)] - outline.prose[items[0].start]
    return 1 - 0.8 * between / max(whole, 1)
