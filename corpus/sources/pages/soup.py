"""Moves the comments from lxml's tree into Beautiful Soup.

Soup takes twenty times as long to build, so it gets the comments alone, and only their telling elements.
"""

from collections.abc import Sequence
from typing import cast

from bs4 import BeautifulSoup, Tag

from corpus.sources.markup import BLOCKS, is_emoji
from corpus.sources.pages.outline import Outline, Stretch
from corpus.sources.pages.vocabulary import CHOSEN

_CARD = "goldthread-card"
_BOXES = BLOCKS - {"pre", "p"}  # white space at their edges is the source's indentation
_CELLS = frozenset({"li", "dt", "dd", "tr", "td", "tbody"})  # out of their list or table, they are plain boxes
_DECORATIONS = frozenset({"span", "i", "input", "button", "source", "picture", "noscript", "a"})
_TELLING = frozenset({"id", "name", "content", "datetime", "data-time", "data-timestamp", "title", CHOSEN})


def move_to_soup(outline: Outline, items: Sequence[Stretch]) -> list[Tag]:
    """One tag around each item's own markup, without its replies. Empty elements are left in the page."""
    soup = BeautifulSoup("", "lxml", multi_valued_attributes=None)
    left_out = _blanks(outline, items)
    cards = []
    for item in reversed(items):  # replies leave their parents first
        cards.append(cast(Tag, soup.handle_starttag(_CARD, None, None, {})))
        is_run = outline.ends[item.start] < item.end
        index = item.start
        while index < item.end:
            top = outline.elements[index]
            if index == item.start or index not in left_out:
                _copy(outline, index, left_out, soup)
            if is_run and top.tail:
                soup.handle_data(top.tail)
            top.clear(keep_tail=not is_run)
            top.tag = "span"
            left_out.add(index)
            index = outline.ends[index]
        soup.handle_endtag(_CARD)
    return cards[::-1]


def _copy(outline: Outline, top: int, left_out: set[int], soup: BeautifulSoup) -> None:
    """Feed the soup as a parser would, which spares writing the markup out and reading it again."""
    opened: list[tuple[int, str]] = []
    index = top
    while True:
        if opened and outline.ends[opened[-1][0]] <= index:
            done, tag = opened.pop()
            soup.handle_endtag(tag)
            if not opened:
                return
            text = outline.elements[done].tail
        elif index in left_out and index != top:
            tag, text = "", outline.elements[index].tail
            index = outline.ends[index]
        else:
            tag = "div" if index == top and outline.tags[top] in _CELLS else outline.tags[index]
            soup.handle_starttag(tag, None, None, outline.attributes[index])
            opened.append((index, tag))
            text = outline.elements[index].text
            index += 1
        if text and not (tag in _BOXES and text.isspace()):
            soup.handle_data(text)


def _blanks(outline: Outline, items: Sequence[Stretch]) -> set[int]:
    """Icons, avatars, form fields and their wrappers, which are half of a comment's markup and say nothing."""
    blanks: set[int] = set()
    filled: set[int] = set()
    for index in range(max(item.end for item in items) - 1, items[0].start, -1):
        if index not in filled and _is_blank(outline, index):
            blanks.add(index)
            if not (outline.elements[index].tail or "").strip():
                continue
        filled.add(outline.parents[index])
    return blanks


def _is_blank(outline: Outline, index: int) -> bool:
    tag, attributes = outline.tags[index], outline.attributes[index]
    if tag == "img":
        return not is_emoji(attributes)
    # A div without a class stays, since it may be all that parts two lines.
    if not (tag in _DECORATIONS or (tag == "div" and "class" in attributes)) or not _TELLING.isdisjoint(attributes):
        return False
    text = outline.elements[index].text
    return not text or (tag == "div" and text.isspace())
