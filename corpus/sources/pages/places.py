"""Where each item stands among the others: which one it is nested in or indented under."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from lxml.html import HtmlElement

from corpus.sources.pages.outline import Outline, Stretch

_MAX_WRAPPERS = 5
_MARGIN = re.compile(r"(?:(?:margin|padding)-(?:left|inline-start)|--[\w-]*(?:depth|level|indent)):\s*(\d+(?:\.\d+)?)")
_LEVEL_CLASS = re.compile(r"(?:depth|level|indent|lvl|nest(?:ed|ing)?)[-_]{0,2}(\d+)(?![\w-])", re.IGNORECASE)
_LEVEL_ATTRIBUTES = ("depth", "data-depth", "data-level", "data-indent", "aria-level", "indent")
_REPLY_CLASS = re.compile(r"(?:^|[\s_-])(?:reply|child|nested|answer|antwort|sub-?comment|indented)(?:\s|$)", re.I)
_REPLIES_CLASS = re.compile(
    r"repl|child|indent|nest|sub|thread|answer|antwort|r[eé]s?p[ou]|offset|\b[mp][ls]-[1-9]", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Place:
    above: int | None  # the position of the item that the layout shows it to reply to
    wrappers: list[dict[str, str]]  # the attributes of its element and of those that wrap it alone, innermost first


def find_places(outline: Outline, items: Sequence[Stretch]) -> list[Place]:
    wrappers = [_wrappers(outline, items, position) for position in range(len(items))]
    above = _by_nesting(outline, items, wrappers)
    # Where a template forgets an end tag, each comment lies straight inside the one before it.
    is_unclosed = len(items) > 4 and all(outline.parents[after.start] == it.start for it, after in pairwise(items))
    if is_unclosed or all(parent is None for parent in above):
        above = _by_indentation([_indentation(outline, *pair) for pair in zip(items, wrappers, strict=True)])
    return [
        Place(parent, [outline.attributes[index] for index in indexes[:_MAX_WRAPPERS]])
        for parent, indexes in zip(above, wrappers, strict=True)
    ]


def _wrappers(outline: Outline, items: Sequence[Stretch], position: int) -> list[int]:
    """The item's element and those around it that hold no other item, or only deeper ones after it."""
    start = items[position].start
    previous = items[position - 1].start if position else 0
    found = [start]
    while len(found) < _MAX_WRAPPERS and (parent := outline.parents[found[-1]]) > previous:
        if position + 1 < len(items) and items[position + 1].start < outline.ends[parent]:
            following, last = items[position + 1].start, outline.ends[found[-1]]
            if following < last or outline.depths[following] <= outline.depths[start]:
                break
        found.append(parent)
    return found


def _by_nesting(outline: Outline, items: Sequence[Stretch], wrappers: list[list[int]]) -> list[int | None]:
    """A reply lies deeper in the tree than its parent: inside it, or in a list of replies that follows it."""
    above: list[int | None] = []
    open_items: list[int] = []
    for position, item in enumerate(items):
        while open_items and not _is_under(outline, item.start, items[open_items[-1]], wrappers[open_items[-1]]):
            open_items.pop()
        above.append(open_items[-1] if open_items else None)
        open_items.append(position)
    return above


def _is_under(outline: Outline, index: int, other: Stretch, wrappers: list[int]) -> bool:
    if index < other.end:
        return True
    if outline.depths[index] <= outline.depths[other.start]:
        return False
    if index < outline.ends[wrappers[-1]]:
        return True
    container = outline.ends[wrappers[-1]]
    level = outline.parents[wrappers[-1]]
    while container < outline.ends[level] and outline.ends[container] <= index:
        container = outline.ends[container]
    return container < min(index, outline.ends[level]) and _holds_replies(
        *(outline.elements[at] for at in (container, level))
    )


def _holds_replies(element: HtmlElement, outer_list: HtmlElement) -> bool:
    if element.get("class") == outer_list.get("class", ""):
        return True
    is_list = element.tag in ("ul", "ol", "dl", "blockquote") or any(child.tag in ("ul", "ol") for child in element[:1])
    return is_list or bool(_REPLIES_CLASS.search(element.get("class", "")) or _MARGIN.search(element.get("style", "")))


def _indentation(outline: Outline, item: Stretch, wrappers: list[int]) -> float:
    """How far a flat list sets an item in: by a stated level, a margin, a spacer picture or a class for replies."""
    own = [outline.elements[index] for index in wrappers]
    nearby = (
        own
        + outline.elements[min(wrappers) : item.start][-8:]
        + outline.elements[item.start + 1 : min(item.end, item.start + 8)]
    )
    for element in nearby:
        stated = next(filter(None, map(element.get, _LEVEL_ATTRIBUTES)), "")
        if stated.isdecimal() or (stated := "".join(_LEVEL_CLASS.findall(element.get("class", ""))[:1])):
            return float(stated)
    for element in nearby:
        if element.tag == "img" and element.get("height") == "1" and element.get("width", "").isdecimal():
            return float(element.get("width"))
    margin = sum(float(width) for element in own for width in _MARGIN.findall(element.get("style", "")))
    return margin or float(any(_REPLY_CLASS.search(element.get("class", "")) for element in own))


def _by_indentation(indentations: list[float]) -> list[int | None]:
    above: list[int | None] = []
    open_items: list[int] = []
    for position, indentation in enumerate(indentations):
        while open_items and indentations[open_items[-1]] >= indentation:
            open_items.pop()
        above.append(open_items[-1] if open_items else None)
        open_items.append(position)
    return above
