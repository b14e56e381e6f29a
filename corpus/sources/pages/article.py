"""The article of a page whose comments have been taken out."""

import re
from dataclasses import dataclass
from itertools import islice

import trafilatura
from lxml import etree
from lxml.html import HtmlElement

from coref.thread import ARTICLE, Post, Range
from corpus.sources.dates import read_date
from corpus.sources.markup import html_to_text
from corpus.sources.pages.linked_data import LinkedData
from corpus.sources.pages.outline import Outline
from corpus.sources.pages.vocabulary import Role

_HTML_TAGS = {"head": "h2", "quote": "blockquote", "list": "ul", "item": "li", "lb": "br", "row": "tr", "cell": "td"}
_TITLE_SEPARATOR = re.compile(r"\s+(?:[|\-–—·•»«>/]|::)\s+|\s*\|\s*|: ")
_HEADINGS = etree.XPath("//body//*[self::h1 or self::h2 or self::h3 or contains(@class, 'itle')]")
_HEADLINE_NAME = re.compile(r"(?:entry|post|article|story|topic|thread)[-_]*title|headline", re.IGNORECASE)
_PUBLISHED = etree.XPath(
    "//meta[@property='article:published_time' or @itemprop='datePublished']/@content"
    " | //*[@itemprop='datePublished' or @pubdate or contains(@class, 'published')]/@datetime"
)


@dataclass(frozen=True, slots=True)
class Title:
    text: str
    element: HtmlElement | None = None


def find_title(root: HtmlElement, data: LinkedData) -> Title:
    """The heading that the page's metadata agrees with, since the metadata alone often adds the site's name."""
    site = _letters(_meta(root, "og:site_name"))
    window_title = _tidy(root.findtext(".//title") or "")
    stated = [*filter(None, (_meta(root, "og:title"), data.headline, _meta(root, "twitter:title"), window_title))]
    keys = [_letters(title[:1000]) for title in stated]
    best, best_score = None, 0.0
    for element in _HEADINGS(root):
        named = _HEADLINE_NAME.search(f"{element.get('class')} {element.get('id')} {element.get('itemprop')}")
        rank = {"h1": 0.3, "h2": 0.15, "h3": 0.1}.get(element.tag, 0) + 0.25 * bool(named)
        for shown in (element, *islice(element.iterdescendants("a", "span"), 3)):
            text = "".join(islice(shown.itertext(), 30))[:1000]
            key = _letters(text)
            agreement = max((len(key) / len(title) for title in keys if key and key in title), default=0)
            if agreement > 0.15:
                score = agreement + rank
            else:
                score = 0.5 * (element.tag == "h1" and shown is element and len(key) > 20 * bool(stated))
            if score > best_score and key != site and not _links_home(element):
                best, best_score = Title(_tidy(text), element), score
    if best and best_score >= 0.5:
        return best
    return Title(_without_site(stated[0], site, is_window_title=len(stated) == 1) if stated else "")


def _meta(root: HtmlElement, name: str) -> str:
    found = (meta for meta in root.iter("meta") if name in (meta.get("property"), meta.get("name")))
    return _tidy(next((meta.get("content", "") for meta in found), ""))


def _links_home(heading: HtmlElement) -> bool:
    links = (*heading.iter("a"), *heading.iterancestors("a"))
    return any(link.get("rel") == "home" or re.fullmatch(r"(https?://[^/]+)?/|https?://[^/]+", link.get("href", "")) for link in links)


def _without_site(title: str, site: str, *, is_window_title: bool) -> str:
    for gap in _TITLE_SEPARATOR.finditer(title):
        head, tail = title[: gap.start()], title[gap.end() :]
        if site in (_letters(head), _letters(tail)):
            return tail if site == _letters(head) else head
    return max(re.split(r" [|\-–—·»«] | :: ", title), key=len) if is_window_title else title


def _tidy(text: str) -> str:
    return " ".join(text.split())


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())


def short_post(outline: Outline, first_comment: int) -> HtmlElement | None:
    """The text of a post of a few lines, which is empty for a bare link. None if there is a real article.

    On such a page the longest text is a sidebar, which trafilatura would take.
    """
    if outline.title is None or outline.title > first_comment:
        return None
    start, prose = outline.ends[outline.title], outline.prose
    if prose[first_comment] - prose[start] > 300:
        return None
    between = (index for index in range(start, first_comment) if outline.ends[index] <= first_comment)
    texts = [
        index
        for index in between
        if (outline.namings[index].role is Role.BODY or outline.elements[index].tag == "p")
        and outline.authors[outline.ends[index]] == outline.authors[index]
        and prose[outline.ends[index]] > prose[index]
        and not (outline.areas[index] or outline.foreign[index] or outline.namings[index].role is Role.HEADER)
    ]
    post = HtmlElement()
    post.extend(outline.elements[index] for index in texts if outline.parents[index] not in texts)
    return post


def read_article(root: HtmlElement, url: str | None, title: str, data: LinkedData, body: HtmlElement | None) -> Post:
    """The text is that of `body`, or else what trafilatura finds."""
    author, published = data.posting.author, data.posting.published
    published = published or next(filter(None, map(read_date, _PUBLISHED(root))), None)
    if not (author and published):
        guessed = trafilatura.extract_metadata(root, url, extensive=False)
        author, published = author or guessed.author, published or guessed.date
    text, quotes = _extract(root, title) if body is None else element_text(body)
    return Post(ARTICLE, text, author, published, quotes=quotes)


def element_text(element: HtmlElement) -> tuple[str, tuple[Range, ...]]:
    return html_to_text("<p></p>" + etree.tostring(element, encoding="unicode", method="html", with_tail=False))


def _extract(root: HtmlElement, title: str) -> tuple[str, tuple[Range, ...]]:
    document = trafilatura.bare_extraction(root, include_comments=False)
    if not isinstance(document, trafilatura.settings.Document):
        return "", ()
    body = document.body
    for opening in body[:2]:
        if _letters("".join(opening.itertext())) == _letters(title):
            opening.clear(keep_tail=True)
    for element in body.iter():
        is_listing = element.tag == "code" and (element.getparent() is body or "\n" in (element.text or ""))
        element.tag = "pre" if is_listing else _HTML_TAGS.get(element.tag, element.tag)
    return element_text(body)
