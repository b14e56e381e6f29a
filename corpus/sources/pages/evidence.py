"""How well a cut of a page into items explains them as comments."""

import re
from bisect import bisect_left
from itertools import pairwise
from math import log2

from corpus.sources.pages.outline import Outline, Stretch, containers

_NUMBERED = re.compile(r"\d{3}")
# Amounts of evidence. An author in every item is worth 1, and so is a date.
_LIKELY, _CERTAIN = 2.9, 4.5
_IN_SECTION, _COUNTED, _REPLY_CONTROLS, _HINT = 2, 1.5, 1.5, 0.5
_NAMED_BONUS = 0.25  # to the score of items that are called comments
_GAP_PENALTY = 0.8  # to the score, for the share of the text that lies between items
_TEASING = 0.4  # the share of items with a headline that makes a list one of teasers
_FEW = 4  # items: too few for their likeness to show that one is the whole section, with its heading
_LONGEST_PREAMBLE = 500  # characters between a heading and its comments
_SAMPLE = 60  # elements
_SHORTEST_AVERAGE = 30  # characters of text, below which an unnamed list is a menu or an index


def judge(outline: Outline, cut: list[Stretch]) -> tuple[list[Stretch], float]:
    """The items of a cut that may be comments, and how well the cut explains them: 0 if they are no comments."""
    outer = containers(cut)
    tallies = (outline.prose, outline.authors, outline.dates, outline.replies, outline.teasers)
    prose, authors, dates, replies, teasers = (_own(tally, cut, outer) for tally in tallies)
    mostly_signed = sum(map(any, zip(authors, dates, strict=True))) > len(cut) / 2
    kept = [
        position
        for position, item in enumerate(cut)
        if (authors[position] or dates[position] or (prose[position] and mostly_signed))
        and not outline.foreign[item.start]
        and not _is_page_heading(outline, item, cut[-1])
    ]
    if len(cut) < _FEW:
        kept = [position for position in kept if not _holds_heading(outline, cut[position])]
    written = [position for position in kept if prose[position]]
    if not written:
        return [], 0

    def share(tally: list[int]) -> float:
        return sum(tally[position] > 0 for position in written) / len(written)

    items = [cut[position] for position in kept]
    # A cut may take only the lower part of each teaser, and leave the headlines between its items.
    headlines = sum(outline.teasers[after.start] > outline.teasers[it.end] for it, after in pairwise(items))
    teasing = max(share(teasers), headlines / len(items))
    belief = _belief(outline, items, share(authors), share(dates), share(replies), teasing)
    worth = sum(_worth(prose[at], authors[at], dates[at]) for at in written)
    worth *= 1 + _NAMED_BONUS * sum(_names_itself(outline, item.start) for item in items) / len(items)
    return items, belief * worth * (len(written) / len(cut)) ** 0.5 * _cohesion(outline, items)


def ceiling(outline: Outline, cut: list[Stretch]) -> float:
    """A score that the cut cannot exceed, which spares judging most cuts."""
    start, end = cut[0].start, max(item.end for item in cut)
    signed = min(
        len(cut), 2 * (outline.authors[end] - outline.authors[start] + outline.dates[end] - outline.dates[start])
    )
    worth = signed and signed * _worth((outline.prose[end] - outline.prose[start]) / signed, 1, 1)
    return _CERTAIN * (1 + _NAMED_BONUS) * worth


def _worth(prose: float, authors: int, dates: int) -> float:
    """Of one item. Length counts little, so that many comments outweigh one box around them all."""
    return log2(2 + prose) * (1 + bool(authors) + bool(dates))


def _belief(
    outline: Outline, items: list[Stretch], authors: float, dates: float, replies: float, teasers: float
) -> float:
    """How sure it is that these are this page's comments, given the shares of them that have each feature."""
    first, middle = items[0].start, items[len(items) // 2]
    if _is_declared(outline, middle.start):
        return _CERTAIN
    is_named = _names_itself(outline, middle.start)
    is_anchored = is_named and outline.in_section[middle.start] and "id" in outline.attributes[middle.start]
    if teasers >= _TEASING and replies < 0.5 and not is_anchored:
        return 0
    namings = outline.namings[middle.start : min(middle.end, middle.start + _SAMPLE)]
    heading = outline.announcement_of(first)
    announced = heading is not None and outline.prose[first] - outline.prose[heading] < _LONGEST_PREAMBLE
    counted = announced and outline.announcements[heading or 0] == len(items)
    if outline.in_section[middle.start] or announced:
        setting = _IN_SECTION + max(_COUNTED * counted, _HINT * (announced and outline.in_section[middle.start]))
    elif outline.prose[items[-1].end] - outline.prose[first] < _SHORTEST_AVERAGE * len(items):
        return 0
    else:
        setting = any(naming.comment or naming.post for naming in namings)
    if len(items) == 1 and not (counted or (setting >= _IN_SECTION and ((authors and dates) or replies or is_named))):
        return 0
    is_numbered = any(_NUMBERED.search(it.get("id", "")) for it in outline.attributes[middle.start : middle.end][:5])
    features = authors + dates + _REPLY_CONTROLS * replies + _HINT * (is_numbered or is_named) - teasers
    evidence = setting + features + (1 if len(items) > 2 else -_HINT)
    return min(evidence, _CERTAIN) if evidence >= _LIKELY else 0


def _cohesion(outline: Outline, items: list[Stretch]) -> float:
    """Comments follow one another closely: text left between them counts against a cut."""
    between = sum(max(0, outline.prose[after.start] - outline.prose[before.end]) for before, after in pairwise(items))
    whole = outline.prose[max(item.end for item in items)] - outline.prose[items[0].start]
    return 1 - _GAP_PENALTY * between / max(whole, 1)


def _own(tally: list[int], cut: list[Stretch], outer: list[int | None]) -> list[int]:
    """Each item's amount, less that of the items inside it."""
    whole = [tally[end] - tally[start] for start, end in cut]
    own = whole.copy()
    for position, container in enumerate(outer):
        if container is not None:
            own[container] -= whole[position]
    return own


def _is_page_heading(outline: Outline, item: Stretch, last: Stretch) -> bool:
    """Only a forum's first post may hold the page's title, as a lesser heading and in line with the other posts."""
    if outline.title is None or not item.start <= outline.title < item.end:
        return False
    return outline.elements[outline.title].tag == "h1" or outline.depths[item.start] != outline.depths[last.start]


def _holds_heading(outline: Outline, item: Stretch) -> bool:
    headings = outline.headings[bisect_left(outline.headings, item.start) : bisect_left(outline.headings, item.end)]
    return not _names_itself(outline, item.start) and any(heading in outline.announcements for heading in headings[:3])


def _is_declared(outline: Outline, index: int) -> bool:
    """Whether microdata or RDFa says that the element is a comment."""
    get = outline.attributes[index].get
    return get("itemprop") == "comment" or get("itemtype", get("typeof", "")).endswith(
        ("Comment", "Comments", "Answer")
    )


def _names_itself(outline: Outline, index: int) -> bool:
    """Whether the markup says that the element is one comment, if only in a class or an id."""
    get, naming = outline.attributes[index].get, outline.namings[index]
    is_numbered = (naming.comment or naming.post) and _NUMBERED.search(get("id", "")) is not None
    return is_numbered or "comment" in get("class", "").split() or _is_declared(outline, index)
