"""The article of a page whose comments have been taken out."""

import trafilatura
from lxml import etree
from lxml.html import HtmlElement

from coref.thread import ARTICLE, Post, Range
from corpus.sources.dates import read_date
from corpus.sources.markup import html_to_text
from corpus.sources.pages.titles import letters

_LONGEST_BYLINE = 80  # beyond this, trafilatura has taken the biography too
_HTML_TAGS = {"head": "h2", "quote": "blockquote", "list": "ul", "item": "li", "lb": "br", "row": "tr", "cell": "td"}
_PUBLISHED = etree.XPath(
    "//meta[@property='article:published_time' or @itemprop='datePublished']/@content"
    " | //*[@itemprop='datePublished' or @pubdate or contains(@class, 'published')]/@datetime"
)


def read_article(root: HtmlElement, title: str, known: Post, body: list[HtmlElement] | None) -> Post:
    """The text is that of `body`, or else what trafilatura finds. `known` has the author and date found so far."""
    author = known.author
    published = known.published or next(filter(None, map(read_date, _PUBLISHED(root))), None)
    if not (author and published):
        etree.strip_elements(root, "label", with_tail=False)  # the comment form's "Name" is no author
        guessed = trafilatura.extract_metadata(root, extensive=False)
        author = author or (guessed.author if len(guessed.author or "") < _LONGEST_BYLINE else None)
        published = published or guessed.date
    text, quotes = _extract(root, title) if body is None else text_of(body)
    return Post(ARTICLE, text, author, published, quotes=quotes)


def text_of(elements: list[HtmlElement]) -> tuple[str, tuple[Range, ...]]:
    """The text of the elements one after the other. Those inside another are not repeated."""
    given = set(elements)
    outermost = (element for element in elements if given.isdisjoint(element.iterancestors()))
    markup = (etree.tostring(element, encoding="unicode", method="html", with_tail=False) for element in outermost)
    return html_to_text("<p></p>" + "<p></p>".join(markup))


def _extract(root: HtmlElement, title: str) -> tuple[str, tuple[Range, ...]]:
    document = trafilatura.bare_extraction(root, include_comments=False)
    if not isinstance(document, trafilatura.settings.Document):
        return "", ()
    body = document.body
    for opening in body[:2]:
        if letters("".join(opening.itertext())) == letters(title):
            opening.clear(keep_tail=True)
    for element in body.iter():
        is_listing = element.tag == "code" and (element.getparent() is body or "\n" in (element.text or ""))
        element.tag = "pre" if is_listing else _HTML_TAGS.get(element.tag, element.tag)
    body.tag = "div"
    return text_of([body])
