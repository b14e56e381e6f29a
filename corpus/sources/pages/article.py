"""The article of a page whose comments have been taken out."""

import warnings

from lxml import etree
from lxml.html import HtmlElement

from coref.thread import Range
from corpus.sources.dates import find_date
from corpus.sources.markup import html_to_text
from corpus.sources.pages.outline import Outline
from corpus.sources.pages.titles import letters

_HTML_TAGS = {"head": "h2", "quote": "blockquote", "list": "ul", "item": "li", "lb": "br", "row": "tr", "cell": "td"}
_LONGEST_DATELINE = 60  # characters
_HEAD_BLOCKS = 3  # how many blocks the title, the byline and the date may take up
_NEARLY_ALL = 0.8
_ENOUGH = 0.5  # the share of the prose that a quick extraction must find to be trusted


def find_article(outline: Outline, title: str, first_comment: int | None) -> list[HtmlElement]:
    """The article's text, as trafilatura finds it between the title and the comments. This wrecks the page."""
    start, end = _bounds(outline, first_comment)
    _keep_only(outline, start, end)
    # trafilatura's second opinions take as long as its own method, and only help where that has lost text.
    body = _extract(outline.elements[0], fast=True)
    if len("".join(body.itertext())) < _ENOUGH * (outline.prose[end] - outline.prose[start]):
        body = _extract(outline.elements[0], fast=False)
    for block in body[:_HEAD_BLOCKS]:
        text = " ".join("".join(block.itertext()).split())
        if letters(text) == letters(title) or _is_dateline(text):
            block.clear(keep_tail=True)
    for element in body.iter():
        is_listing = element.tag == "code" and (element.getparent() is body or "\n" in (element.text or ""))
        element.tag = "pre" if is_listing else _HTML_TAGS.get(element.tag, element.tag)
    body.tag = "div"
    return [body]


def text_of(elements: list[HtmlElement]) -> tuple[str, tuple[Range, ...]]:
    """The text of the elements one after the other. Those inside another are not repeated."""
    given = set(elements)
    outermost = (element for element in elements if given.isdisjoint(element.iterancestors()))
    markup = (etree.tostring(element, encoding="unicode", method="html", with_tail=False) for element in outermost)
    return html_to_text("<p></p>" + "<p></p>".join(markup))


def _bounds(outline: Outline, first_comment: int | None) -> tuple[int, int]:
    """From the title to the comments, or from the top if nearly all the prose comes before the supposed title."""
    prose, last = outline.prose, len(outline.elements)
    end = first_comment or last
    if outline.title is None or outline.title > end:
        return 0, last
    return outline.title if prose[outline.title] < _NEARLY_ALL * prose[end] else 0, end


def _keep_only(outline: Outline, start: int, end: int) -> None:
    """Remove the elements that lie wholly outside those numbers, but for the page's head."""
    index = 1
    while index < len(outline.elements):
        element = outline.elements[index]
        is_outside = outline.ends[index] <= start or index >= end
        if is_outside and (parent := element.getparent()) is not None and element.tag != "head":
            parent.remove(element)
        is_inside = start <= index and outline.ends[index] <= end
        index = outline.ends[index] if is_outside or is_inside else index + 1


def _extract(root: HtmlElement, *, fast: bool) -> HtmlElement:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "SOCKS support")  # for trafilatura's downloader, which is not used
        import trafilatura  # late, or every idle web process would hold it

    document = trafilatura.bare_extraction(root, include_comments=False, fast=fast)
    return document.body if isinstance(document, trafilatura.settings.Document) else etree.Element("div")


def _is_dateline(text: str) -> bool:
    return len(text) <= _LONGEST_DATELINE and not text.endswith((".", "!", "?", ",")) and bool(find_date(text))
