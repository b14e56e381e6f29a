"""From bytes to a tree, within limits."""

import re

from lxml import etree, html
from w3lib.encoding import html_to_unicode

from coref.errors import GoldthreadError

MAX_BYTES = 30_000_000
MAX_TAGS = 500_000
MAX_DEPTH = 2_000

# lxml holds no text with control characters, and pages do have them.
_WITHOUT_CONTROLS = bytes(byte if byte >= ord(" ") or byte in b"\t\n\r" else ord(" ") for byte in range(256))
_NONCHARACTERS = re.compile(rb"\xef\xbf[\xbe\xbf]")
_CONTROL_REFERENCES = re.compile(
    rb"&#(?:0*(?:[1-8]|1[124-9]|2\d|3[01]|6553[45])(?!\d)|x0*(?:[1-8bcef]|1[\da-f]|fff[ef])(?![\da-f]));?",
    re.IGNORECASE,
)
# Browsers read on after these end tags, and libxml2 does not always.
_PAGE_END = re.compile(rb"</(?:body|html)\s*>", re.IGNORECASE)


def parse(data: bytes, encoding: str | None) -> html.HtmlElement:
    """The page's `html` element, decoded as a browser would. `encoding` is the one that the server named."""
    if len(data) > MAX_BYTES:
        raise GoldthreadError(f"The page has {len(data) / 1e6:,.0f} MB; the limit is {MAX_BYTES // 10**6} MB.")
    if (tags := data.count(b"<") - data.count(b"</")) > MAX_TAGS:
        raise GoldthreadError(f"The page has {tags:,} tags; the limit is {MAX_TAGS:,}.")
    content_type = encoding and f"text/html; charset={encoding}"
    _, text = html_to_unicode(content_type, data)
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    # lxml.html's own lookup runs Python code for each element, only to give forms some extra methods.
    parser.set_element_class_lookup(etree.ElementDefaultClassLookup(element=html.HtmlElement))
    markup = text.encode(errors="replace").translate(_WITHOUT_CONTROLS)
    for unwanted in (_NONCHARACTERS, _CONTROL_REFERENCES, _PAGE_END):
        markup = unwanted.sub(b" ", markup)
    root = etree.fromstring(markup, parser)
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise GoldthreadError(f"The page's elements are nested more than {MAX_DEPTH:,} deep.")
    if root is None:
        raise GoldthreadError("The page is empty.")
    return root
