"""The article's author and date: as the page states them for machines, or else as it shows them by the title."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from coref.thread import Post
from corpus.sources.dates import read_date
from corpus.sources.pages import vocabulary
from corpus.sources.pages.outline import SHORT, Outline
from corpus.sources.pages.vocabulary import Role

_AUTHOR_META = ("author", "article:author", "dc.creator", "parsely-author", "sailthru.author")
_DATE_META = ("article:published_time", "datepublished", "date", "dc.date", "dc.date.issued", "pubdate")
_DATE_IN_URL = re.compile(r"/(\d{4}/\d\d/\d\d)/")
_BY = re.compile(rf"\W*(?:{vocabulary.BEFORE_AUTHOR})\s*", re.IGNORECASE)
_AFTER_NAME = re.compile(rf",(?!.* and )| [|·•–—-] | ?\(| (?:{vocabulary.BEFORE_DATE}) \d| (?:on|am) |\d")
_NO_NAME = re.compile(r"\b(?:author|posts|articles)\b|^https?:|^\W*$", re.IGNORECASE)
_MOST_NAME_WORDS = 5
_BEFORE_TITLE, _AFTER_TITLE = 15, 60  # elements
_MOST_PARTS = 6  # elements in a name or a date


def with_credits(stated: Post, outline: Outline, first_comment: int | None, url: str | None) -> Post:
    """`stated`, with an author and a date from the markup where it has none."""
    meta = _meta(outline)
    near, far = _places(outline, first_comment)
    names = chain(
        _linked_names(outline, near),
        _shown_names(outline, near),
        _linked_names(outline, far),
        (meta.get(key, "") for key in _AUTHOR_META),
    )
    dates = chain(
        (meta.get(key, "") for key in _DATE_META),
        _shown_dates(outline, near),
        _DATE_IN_URL.findall(url or ""),
        _shown_dates(outline, [index for index in far if outline.namings[index].role in (Role.DATE, Role.HEADER)]),
    )
    return replace(
        stated,
        author=stated.author or next(filter(None, map(_name_in, names)), None),
        published=stated.published or next(filter(None, map(read_date, dates)), None),
    )


def _meta(outline: Outline) -> dict[str, str]:
    tags = (attributes for tag, attributes in zip(outline.tags, outline.attributes, strict=True) if tag == "meta")
    pairs = [(it.get("property") or it.get("name") or it.get("itemprop") or "", it.get("content", "")) for it in tags]
    return {name.lower(): content for name, content in reversed(pairs)}


def _places(outline: Outline, first_comment: int | None) -> tuple[list[int], list[int]]:
    """The small elements around the title, and those in the rest of the article."""
    title, end = outline.title, first_comment or len(outline.elements)

    def small(*stretches: range) -> list[int]:
        return [
            index
            for index in chain(*stretches)
            if outline.ends[index] - index <= _MOST_PARTS and not (outline.in_section[index] or outline.foreign[index])
        ]

    if title is None or title > end:
        return [], small(range(first_comment or 0))
    middle = min(outline.ends[title] + _AFTER_TITLE, end)
    before = range(title - 1, max(title - _BEFORE_TITLE, 0), -1)
    return small(range(outline.ends[title], middle), before), small(range(middle, first_comment or 0))


def _linked_names(outline: Outline, indexes: list[int]) -> Iterator[str]:
    for index in indexes:
        get = outline.attributes[index].get
        if (
            "author" in (get("rel"), get("itemprop"))
            or "/author/" in get("href", "")
            or "fn" in get("class", "").split()
        ):
            yield outline.text(index)


def _shown_names(outline: Outline, indexes: list[int]) -> Iterator[str]:
    for index in indexes:
        if outline.authors[outline.ends[index]] > outline.authors[index]:
            text = outline.text(index)
            is_profile = vocabulary.PROFILE_LINK.search(outline.attributes[index].get("href", ""))
            if _BY.match(text) or is_profile or outline.namings[index].role is Role.AUTHOR:
                yield text


def _name_in(text: str) -> str | None:
    by = _BY.match(text)
    name = _AFTER_NAME.split(text[by.end() if by else 0 :])[0].strip() if " " in text else text
    return (
        None
        if _NO_NAME.search(name) or max(len(it.split()) for it in re.split(",| and ", name)) > _MOST_NAME_WORDS
        else name
    )


def _shown_dates(outline: Outline, indexes: list[int]) -> Iterator[str]:
    dated = (index for index in indexes if outline.dates[outline.ends[index]] > outline.dates[index])
    for index in sorted(dated, key=lambda index: "published" not in outline.attributes[index].get("class", "")):
        get = outline.attributes[index].get
        yield from (it for it in (get("datetime"), get("title"), outline.text(index)) if it and len(it) < SHORT)
