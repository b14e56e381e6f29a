"""A page measured in one pass, so that any stretch of it can be weighed in constant time.

Elements are numbered in document order. A stretch is a range of those numbers: an element with its descendants, or
a run of siblings.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import lru_cache
from itertools import accumulate, islice
from typing import NamedTuple

from lxml.html import HtmlElement

from corpus.sources.dates import find_date
from corpus.sources.pages import vocabulary
from corpus.sources.pages.vocabulary import Naming, Role

_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_OPENS_BYLINE = re.compile(rf"\W*(?:{vocabulary.BEFORE_AUTHOR})", re.IGNORECASE)
_ENDS_BYLINE = re.compile(rf"{vocabulary.AFTER_AUTHOR}\W*$", re.IGNORECASE)
_LONGEST_ENDING = 16  # characters
_BY = re.compile(rf"\s(?:{vocabulary.BEFORE_AUTHOR})|{vocabulary.AFTER_AUTHOR}", re.IGNORECASE)
# A link to one comment, or one that does something, such as "Find more posts by Ann".
_NO_THREAD = re.compile(
    r"/comment/\d|[?&;](?:thread|cid|do|action|mode)=|\b(?:search|log-?in)[.?/]|^javascript:|^mailto:"
)
_COMMENT_ANCHOR = re.compile(r"(?:comment-?|c)(\d+)")
_LABELS = frozenset({"div", "b", "strong", "summary", "legend"})
_COUNT_HINT = re.compile(r"omm?ent|espon|epl[iy]|thought|nswer|ntwort|edanken|épons|a[ck]tion|espuest|eactie|оммент")
_LABEL = re.compile(r"[ck]omm?ent(?:s|are|aires|arios|i)\b", re.IGNORECASE)
SHORT = 90  # characters: the most that a line with a name and a date has


def _is_label(text: str | None) -> bool:
    """Whether it says "Comments" as a heading would."""
    return bool(text and len(text) < 25 and _LABEL.search(text))


@lru_cache(maxsize=vocabulary.CACHED)
def _marks_of_line(text: str) -> tuple[str, ...]:
    if vocabulary.REPLY_CONTROL.fullmatch(text):
        return ("reply",)
    is_byline = _OPENS_BYLINE.match(text) or _ENDS_BYLINE.search(text, max(0, len(text) - _LONGEST_ENDING))
    if find_date(text):
        return ("date", "author") if is_byline or _BY.search(text) else ("date",)
    return ("author",) if is_byline else ()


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
        self.parents = [0] + [number[element.getparent()] for element in self.elements[1:]]
        self.ends = list(range(1, len(self.elements) + 1))
        for index in range(len(self.elements) - 1, 0, -1):
            parent = self.parents[index]
            self.ends[parent] = max(self.ends[parent], self.ends[index])

        # lxml makes a new string each time that it is asked for one, so it is asked once.
        self.tags: list[str] = [element.tag for element in self.elements]
        self.attributes: list[dict[str, str]] = [dict(element.items()) for element in self.elements]
        self.namings: list[Naming] = list(map(vocabulary.naming, self.tags, self.attributes))
        self.depths = [0] * len(self.elements)
        self.headings: list[int] = []
        self.mentions_of_comments: set[int] = set()  # elements that may say how many there are
        self.announcements: dict[int, int | None] = {}  # headings such as "12 comments", with their number
        self._marked: defaultdict[int, set[str]] = defaultdict(set)
        self._anchor_numbers = set(
            re.findall(r"\d+", " ".join(it.get("id", "") + " " + it.get("name", "") for it in self.attributes))
        )
        self._tally()
        # What tells an element of the template apart. Empty for plain markup, which anyone may write.
        self.kinds = [naming.kind for naming in self.namings]
        for index in self._marked:
            self.kinds[index] = self.kinds[index] or self.tags[index]

    def stretch(self, index: int) -> Stretch:
        return Stretch(index, self.ends[index])

    def text(self, index: int) -> str:
        return " ".join(" ".join(self.elements[index].itertext()).split())

    def is_signed(self, stretch: Stretch) -> bool:
        """Whether it has something like an author or a date."""
        return any(tally[stretch.end] > tally[stretch.start] for tally in (self.authors, self.dates))

    def announcement_of(self, index: int) -> int | None:
        """The heading such as "12 comments" under which an element stands."""
        position = bisect_left(self.headings, index)
        heading = self.headings[position - 1] if position else None
        return heading if heading in self.announcements else None

    def alike(self) -> list[list[int]]:
        """The sets of elements that one template may have made: they share a class, a kind of id or a purpose."""
        groups: defaultdict[tuple[Hashable, ...], list[int]] = defaultdict(list)
        for index, (tag, attributes) in enumerate(zip(self.tags, self.attributes, strict=True)):
            if self.foreign[index]:
                continue
            labels = self.namings[index].labels
            if "itemtype" in attributes:
                labels += (attributes["itemtype"],)
            if "name" in attributes and "id" not in attributes:
                labels += ("#" + vocabulary.without_digits(attributes["name"]),)
            if "-" in tag or tag in ("article", "dt"):
                labels += (tag,)
            if index in self._marked:
                above = self.parents[index]
                labels += tuple(f"{it} in {self.kinds[above] or self.tags[above]}" for it in self._marked[index])
            for label in labels and set(labels):
                groups[self.in_section[index], tag, label].append(index)
        # Where only the lists of replies are named, a thread runs in and out of sections.
        interleaved = [
            sorted(inside + outside)
            for (is_inside, *label), inside in groups.items()
            if is_inside and (outside := groups.get((False, *label)))
            if any(inside[0] < index < inside[-1] for index in outside)
            or (len(outside) > len(inside) and outside[0] < inside[0] < outside[-1])
        ]
        return sorted([*groups.values(), *interleaved])

    def _tally(self) -> None:
        count = len(self.elements)
        tallies = {name: [0] * count for name in ("prose", "author", "date", "reply", "teaser")}
        linked, headed = [False] * count, [False] * count
        for index, element in enumerate(self.elements):
            parent, tag = self.parents[index], self.tags[index]
            self.depths[index] = self.depths[parent] + 1
            linked[index] = linked[parent] or (tag == "a" and "href" in self.attributes[index])
            headed[index] = headed[parent] or tag in _HEADINGS
            for holder, text in ((index, element.text), (parent, element.tail)):
                if text and not text.isspace():
                    text = " ".join(text.split())
                    if found := self._marks_of_text(holder, vocabulary.byline_of(text) if ": " in text else text):
                        self._marked[holder].update(found)
                        text = vocabulary.after_byline(text)
                    if not linked[holder]:
                        tallies["prose"][holder] += len(text)
            if (tag == "a" or self.namings[index].role) and (mark := self._mark_of_element(index, headed[index])):
                self._marked[index].add(mark)
            if tag in _HEADINGS or (
                tag in _LABELS and not (linked[index] or headed[index]) and _is_label(element.text)
            ):
                self._note_heading(index)
        for index, marks in self._marked.items():
            for mark in marks:
                tallies[mark][index] = 1
        self.prose, self.authors, self.dates, self.replies, self.teasers = (
            [0, *accumulate(tally)] for tally in tallies.values()
        )
        self._find_sections()

    def _marks_of_text(self, holder: int, text: str) -> tuple[str, ...]:
        if len(text) > SHORT:
            return ()
        if _COUNT_HINT.search(text.lower()):
            self.mentions_of_comments.update((holder, self.parents[holder]))
        return ("author",) if self.namings[holder].role is Role.AUTHOR else _marks_of_line(text)

    def _mark_of_element(self, index: int, in_heading: bool) -> str | None:
        element, role = self.elements[index], self.namings[index].role
        if role in (Role.AUTHOR, Role.DATE) and element.tag not in ("input", "label"):
            return "author" if role is Role.AUTHOR else "date"
        if element.tag == "img" and "avatar" in element.get("class", ""):
            return "author"
        if element.tag == "a" and (target := element.get("href")):
            if vocabulary.PROFILE_LINK.search(target):
                return "author"
            if self._leads_to_another_thread(element, target, in_heading):
                return "teaser"
        return None

    def _leads_to_another_thread(self, link: HtmlElement, target: str, in_heading: bool) -> bool:
        """Whether it is a teaser's headline, or the link of a "recent comments" widget."""
        path, _, fragment = target.partition("#")
        if fragment:
            number = _COMMENT_ANCHOR.fullmatch(fragment)
            is_absent = bool(path and number and number[1] not in self._anchor_numbers)
            return is_absent and not find_date(link.text_content()[:SHORT])
        is_headline = in_heading or any(child.tag in _HEADINGS for child in islice(link.iter(), 10))
        stands_alone = not (link.tail or "").strip() and not (link.getparent().text or "").strip()
        if not (is_headline or stands_alone) or "nofollow" in link.get("rel", "") or _NO_THREAD.search(path):
            return False
        text = link.text_content()
        return len(text.split()) > (2 if is_headline else 4) and not find_date(text[:SHORT])

    def _note_heading(self, index: int) -> None:
        text = " ".join(" ".join(islice(self.elements[index].itertext(), 10))[:300].split())
        if not (self.announcements and find_date(text[:SHORT])) or vocabulary.stated_count(text):  # else a byline
            self.headings.append(index)
        if vocabulary.COMMENTS_HEADING.search(text[:SHORT]) and not vocabulary.NO_COMMENTS_HEADING.match(text):
            self.announcements[index] = vocabulary.stated_count(text)

    def _find_sections(self) -> None:
        """Which elements lie in something that is named after comments, and which in a look-alike."""
        count, whole = len(self.elements), self.prose[-1]
        self.in_section, self.foreign = [False] * count, [False] * count
        for index in range(1, count):
            parent, end, naming = self.parents[index], self.ends[index], self.namings[index]
            self.in_section[index], self.foreign[index] = self.in_section[parent], self.foreign[parent]
            if not (naming.comment or naming.foreign) or self.tags[index] == "body":
                continue
            if self.title is not None and index <= self.title < end:
                continue
            is_major = self.prose[end] - self.prose[index] > 0.8 * whole or self.replies[end] - self.replies[index] > 1
            if naming.foreign and not is_major:
                self.foreign[index] = True
            elif naming.comment:
                self.in_section[index] = True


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
