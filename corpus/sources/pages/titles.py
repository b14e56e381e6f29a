"""A page's title, and the element that shows it."""

import re
from dataclasses import dataclass
from itertools import islice

from lxml import etree
from lxml.html import HtmlElement

from corpus.sources.pages.linked_data import LinkedData
from corpus.sources.pages.vocabulary import stated_count

_TITLE_SEPARATOR = re.compile(r"\s+(?:[|\-–—·•»«>/]|::)\s+|\s*\|\s*|: ")
_NO_LETTERS = re.compile(r"[\W_]+")
_HEADINGS = etree.XPath("/html/body/descendant::*[self::h1 or self::h2 or self::h3 or contains(@class, 'itle')]")
_HEADLINE_NAME = re.compile(r"(?:entry|post|article|story|topic|thread)[-_]*title|headline", re.IGNORECASE)
# A heading scores the share of a stated title that it makes up, and these.
_TAG_BONUS, _NAME_BONUS = {"h1": 0.3, "h2": 0.15, "h3": 0.1}, 0.25
_LEAST_AGREEMENT, _ENOUGH = 0.15, 0.5


@dataclass(frozen=True, slots=True)
class Title:
    text: str
    element: HtmlElement | None = None


def find_title(root: HtmlElement, data: LinkedData) -> Title:
    """The heading that the page's metadata agrees with, since the metadata alone often adds the site's name."""
    site = letters(meta_content(root, "og:site_name"))
    window_title = _tidy(root.findtext(".//title") or "")
    shared_titles = meta_content(root, "og:title"), data.headline, meta_content(root, "twitter:title")
    stated = [*filter(None, (*shared_titles, window_title))]
    keys = [letters(title[:1000]) for title in stated]
    best, best_score = None, 0.0
    for element in _HEADINGS(root):
        named = _HEADLINE_NAME.search(f"{element.get('class')} {element.get('id')} {element.get('itemprop')}")
        rank = _TAG_BONUS.get(element.tag, 0) + _NAME_BONUS * bool(named)
        wholes = (element, *islice(element.iterdescendants("a", "span"), 3))
        texts = ["".join(islice(whole.itertext(), 30))[:1000] for whole in wholes]
        for text in dict.fromkeys((*texts, (element.text or "")[:1000])):
            key = letters(text)
            agreement = max((len(key) / len(title) for title in keys if key and key in title), default=0)
            if agreement > _LEAST_AGREEMENT:
                score = agreement + rank
            else:
                score = _ENOUGH * (element.tag == "h1" and text is texts[0] and len(key) > 20 * bool(stated))
            if score <= best_score or key == site or _links_home(element):
                continue
            if text is texts[0] or stated_count(_tidy(texts[0])) is None:  # "3 thoughts on …" only quotes the title
                best, best_score = Title(_tidy(text), element), score
    if best and best_score >= _ENOUGH:
        return best
    return Title(_without_site(stated[0], site, is_window_title=len(stated) == 1) if stated else "")


def meta_content(root: HtmlElement, name: str) -> str:
    found = (meta for meta in root.iter("meta") if name in (meta.get("property"), meta.get("name")))
    return _tidy(next((meta.get("content", "") for meta in found), ""))


def _links_home(heading: HtmlElement) -> bool:
    links = (*heading.iter("a"), *heading.iterancestors("a"))
    return any(
        link.get("rel") == "home" or re.fullmatch(r"(https?://[^/]+)?/|https?://[^/]+", link.get("href", ""))
        for link in links
    )


def _without_site(title: str, site: str, *, is_window_title: bool) -> str:
    for gap in _TITLE_SEPARATOR.finditer(title):
        head, tail = title[: gap.start()], title[gap.end() :]
        if site in (letters(head), letters(tail)):
            return tail if site == letters(head) else head
    return max(re.split(r" [|\-–—·»«] | :: ", title), key=len) if is_window_title else title


def _tidy(text: str) -> str:
    return " ".join(text.split())


def letters(text: str) -> str:
    return _NO_LETTERS.sub("", text.casefold())
