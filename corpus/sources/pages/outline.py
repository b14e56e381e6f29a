"""A page measured in one pass, so that any stretch of it can be weighed in constant time.

Elements are numbered in document order. A stretch is a range of those numbers: an element with its descendants, or
a run of siblings.
"""

import re
from collections import defaultdict
from collections.abc import Hashable
from itertools import accumulate
from typing import NamedTuple

from lxml.html import HtmlElement

from corpus.sources.dates import find_date
from corpus.sources.pages import vocabulary
from corpus.sources.pages.vocabulary import Naming, Role

_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_COMMENTS_HEADING = re.compile(vocabulary.COMMENT_WORD + r"|discussion|conversation|diskussion", re.IGNORECASE)
_OTHER_HEADING = re.compile(r"\W*(?:recent|latest|popular|most|neueste|letzte|derniers|últimos)\b", re.IGNORECASE)
_BYLINE = re.compile(rf"^\W*(?:{vocabulary.BEFORE_AUTHOR})|{vocabulary.AFTER_AUTHOR}\W*$", re.IGNORECASE)
_MAY_BE_DATE = re.compile(r"\d|ago$|day$|now$")
SHORT = 90  # characters: the most that a line with a name and a date has


class Stretch(NamedTuple):
    start: int
    end: int


class Outline:
    """Lists with one entry an element. `prose`, `authors` and the other tallies are running totals."""

    def __init__(self, root: HtmlElement, heading: HtmlElement | None) -> None:
        """`heading` is the element that shows the article's title."""
        self.elements: list[HtmlElement] = list(root.iter())
        number = {element: index for index, element in enumerate(self.elements)}
        self.title = number.get(heading)
        # No comment holds the title as a main heading, though a forum's posts repeat it as a lesser one.
        self.headline = number[heading] if heading is not None and heading.tag == "h1" else 0
        self.parents = [0] + [number[element.getparent()] for element in self.elements[1:]]
        self.ends = list(range(1, len(self.elements) + 1))
        for index in range(len(self.elements) - 1, 0, -1):
            parent = self.parents[index]
            self.ends[parent] = max(self.ends[parent], self.ends[index])

        self.namings: list[Naming] = [vocabulary.naming(element.tag, element.attrib) for element in self.elements]
        self.depths = [0] * len(self.elements)
        self.announcements: list[int] = []  # headings such as "12 comments"
        self.other_headings: list[int] = []
        self._marked: defaultdict[int, set[str]] = defaultdict(set)
        self._tally()
        self.kinds = [self._kind(index) for index in range(len(self.elements))]

    def stretch(self, index: int) -> Stretch:
        return Stretch(index, self.ends[index])

    def alike(self) -> list[list[int]]:
        """The sets of elements that one template may have made: they share a class, a kind of id or a purpose."""
        groups: defaultdict[Hashable, list[int]] = defaultdict(list)
        for index, element in enumerate(self.elements):
            if self.foreign[index]:
                continue
            tag, area, get = element.tag, self.areas[index], element.get
            names = {*get("class", "").split(), get("itemprop"), get("itemtype"), get("data-testid")}
            if identifier := get("id") or get("name"):
                names.add("#" + vocabulary.without_digits(identifier))
            if "-" in tag or tag in ("article", "dt"):
                names.add(tag)
            if index in self._marked:
                above = self.elements[self.parents[index]]
                names.update(f"{mark} in {above.tag} {above.get('class')}" for mark in self._marked[index])
            for name in filter(None, names):
                groups[area, tag, name].append(index)
        return list(groups.values())

    def _kind(self, index: int) -> str:
        """What tells an element of the template apart. Empty for plain markup, which anyone may write."""
        element = self.elements[index]
        first_class = element.get("class", "").strip().partition(" ")[0]
        return f"{element.tag}.{vocabulary.without_digits(first_class)}" if first_class or index in self._marked else ""

    def _tally(self) -> None:
        count = len(self.elements)
        tallies = {name: [0] * count for name in ("prose", "author", "date", "reply", "teaser")}
        linked, headed = [False] * count, [False] * count
        for index, element in enumerate(self.elements):
            parent, tag = self.parents[index], element.tag
            self.depths[index] = self.depths[parent] + 1
            linked[index] = linked[parent] or (tag == "a" and element.get("href") is not None)
            headed[index] = headed[parent] or tag in _HEADINGS
            for holder, text in ((index, element.text), (parent, element.tail)):
                if text and (text := text.strip()):
                    if mark := self._mark_of_text(holder, text):
                        self._marked[holder].add(mark)
                    elif not linked[holder]:
                        tallies["prose"][holder] += len(text)
            if mark := self._mark_of_element(index, headed[index]):
                self._marked[index].add(mark)
            if tag in _HEADINGS:
                self._note_heading(index)
        for index, marks in self._marked.items():
            for mark in marks:
                tallies[mark][index] = 1
        self.prose, self.authors, self.dates, self.replies, self.teasers = (
            [0, *accumulate(tally)] for tally in tallies.values()
        )
        self._find_areas()

    def _mark_of_text(self, holder: int, text: str) -> str | None:
        if len(text) > SHORT:
            return None
        if self.namings[holder].role is Role.AUTHOR:
            return "author"
        if len(text) < 30 and vocabulary.REPLY_CONTROL.fullmatch(text):
            return "reply"
        byline = _BYLINE.search(text)
        if _MAY_BE_DATE.search(text) and find_date(text):
            if byline:
                self._marked[holder].add("author")
            return "date"
        return "author" if byline else None

    def _mark_of_element(self, index: int, in_heading: bool) -> str | None:
        element, role = self.elements[index], self.namings[index].role
        if role in (Role.AUTHOR, Role.DATE) and element.tag not in ("input", "label"):
            return "author" if role is Role.AUTHOR else "date"
        if element.tag == "a" and (target := element.get("href")):
            if vocabulary.PROFILE_LINK.search(target):
                return "author"
            headline = in_heading or (len(element) and any(part.tag in _HEADINGS for part in element.iter()))
            if headline and "#" not in target and "nofollow" not in element.get("rel", ""):
                return "teaser" if len(element.text_content().split()) > 2 else None
        return None

    def _note_heading(self, index: int) -> None:
        text = self.elements[index].text_content().strip()[:SHORT]
        if _OTHER_HEADING.match(text):
            self.other_headings.append(index)
        elif _COMMENTS_HEADING.search(text):
            self.announcements.append(index)

    def _find_areas(self) -> None:
        """An area is what surrounds the outermost elements that are named after comments; 0 stands for none."""
        count, whole = len(self.elements), self.prose[-1]
        self.areas, self.foreign = [0] * count, [False] * count
        for index in range(1, count):
            parent, end, naming = self.parents[index], self.ends[index], self.namings[index]
            self.areas[index], self.foreign[index] = self.areas[parent], self.foreign[parent]
            if not (naming.comment or naming.foreign) or self.elements[index].tag == "body":
                continue
            titled = self.title is not None and index <= self.title < end
            if naming.foreign and not titled and self.prose[end] - self.prose[index] < 0.8 * whole:
                self.foreign[index] = True
            elif naming.comment and not self.areas[index] and not titled:
                self.areas[index] = parent
