"""The ways to cut a page into items.

Every set of like elements proposes some: the elements themselves, their ancestors, and the runs of siblings that
they begin or end, as in a definition list.
"""

from collections.abc import Iterator, Sequence

from corpus.sources.pages.outline import Outline, Stretch
from corpus.sources.pages.vocabulary import Role

_MAX_CLIMB = 8
_RUN_HANDICAP = 0.9  # a run takes in whatever lies between two comments, so it must be clearly better


def cuts(outline: Outline) -> Iterator[tuple[list[Stretch], float]]:
    """Each cut, with a factor for its score."""
    seen: set[tuple[int, ...]] = set()
    for group in outline.alike():
        members = tuple(group)
        middle = members[len(members) // 2]
        if outline.namings[middle].role is not Role.BODY and not outline.is_signed(outline.stretch(middle)):
            continue
        for _ in range(_MAX_CLIMB):
            if members in seen or not members[0] or (len(members) == 1 and not _is_expected(outline, members[0])):
                break
            seen.add(members)
            items = [outline.stretch(member) for member in members]
            yield items, 1.0
            parents = {outline.parents[member] for member in members}
            if len(parents) < len(members) or outline.elements[members[0]].tag == "dt":
                if outline.is_signed(items[0]) or outline.is_signed(items[-1]):
                    yield _runs(outline, members, forward=True), _RUN_HANDICAP
                    yield _runs(outline, members, forward=False), _RUN_HANDICAP**1.1
                break
            members = tuple(sorted(parents))


def _is_expected(outline: Outline, index: int) -> bool:
    """Whether comments may stand here. Elsewhere, a lone element is not worth a look."""
    return outline.in_section[index] or outline.announcement_of(index) is not None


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
