"""HTML as plain text: paragraphs separated by a blank line, and the ranges that are quotations."""

import re
import threading
from collections.abc import Mapping

from lxml import etree

from coref.thread import Range

BLOCKS = frozenset(
    {"address", "article", "aside", "blockquote", "caption", "center", "dd", "details", "div", "dl", "dt", "fieldset"}
    | {"figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "main"}
    | {"nav", "ol", "p", "pre", "section", "summary", "table", "tr", "ul"}
)
UNREAD = frozenset(
    {"audio", "button", "head", "iframe", "object", "script", "select", "style", "svg", "template", "textarea", "video"}
)

_QUOTATION_CLASS = re.compile(r"(?:^|[\s_-])quote(?:box|main|_container)?(?:\s|$)", re.IGNORECASE)
_EMOJI_CLASS = re.compile("emoji|emoticon|smil(?:ey|ie)")
_LINE_TAG = re.compile(r"<(?:p|br)[\s/>]", re.IGNORECASE)
_TYPED_QUOTE = re.compile(r"^>(?!>).+(?:\n+>(?!>).+)*", re.MULTILINE)
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")


def html_to_text(html: str) -> tuple[str, tuple[Range, ...]]:
    """Read a fragment. In one with no <p> or <br>, as WordPress stores them, a blank line ends a paragraph."""
    _reader.writer.reset(blank_lines_count=_LINE_TAG.search(html) is None)
    _reader.parser.feed(b"<body>" + html.encode(errors="replace"))
    return _reader.parser.close()


def typed_quotes(text: str) -> tuple[Range, ...]:
    """The lines that start with ">", which is how people quote where there is no markup for it."""
    return tuple(found.span() for found in _TYPED_QUOTE.finditer(text))


class TextWriter:
    """Turns a stream of tags and text into plain text. It is a parser target for lxml, so no tree is built."""

    def __init__(self) -> None:
        self.reset(blank_lines_count=False)

    def reset(self, *, blank_lines_count: bool) -> None:
        self._blank_lines_count = blank_lines_count
        self._pieces: list[str] = []
        self._length = 0
        self._gap = ""  # the white space that is due if more text follows
        self._depth = 0
        self._unread_from = self._quoted_from = self._preformatted_from = 0  # depths, 0 outside
        self._quote_start: int | None = None
        self._quotes: list[Range] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._depth += 1
        if self._unread_from:
            return
        if tag in UNREAD:
            self._unread_from = self._depth
        elif tag in BLOCKS:
            self._gap = "\n\n"
            if tag == "pre":
                self._preformatted_from = self._preformatted_from or self._depth
        elif tag == "br":
            self._gap = "\n\n" if "\n" in self._gap else "\n"
        elif tag in ("td", "th"):
            self._gap = self._gap or " "
        elif tag == "img" and is_emoji(attributes):
            self.data(attributes.get("alt", ""))
        if not self._quoted_from and is_quotation(tag, attributes):
            self._quoted_from = self._depth

    def end(self, tag: str) -> None:
        if self._depth == self._unread_from:
            self._unread_from = 0
        elif tag in BLOCKS and not self._unread_from:
            self._gap = "\n\n"
        elif tag == "cite" and self._quote_start is not None and self._pieces[-1].endswith(":"):
            self._gap = "\n\n"  # "Ann wrote:", which forums set on its own line by style alone
        if self._depth == self._preformatted_from:
            self._preformatted_from = 0
        if self._depth == self._quoted_from:
            if self._quote_start is not None:
                self._quotes.append((self._quote_start, self._length))
            self._quoted_from, self._quote_start = 0, None
        self._depth -= 1

    def data(self, text: str) -> None:
        if self._unread_from:
            return
        if self._preformatted_from:
            self._write_preformatted(text)
        elif self._blank_lines_count and "\n" in text:
            for number, paragraph in enumerate(_BLANK_LINE.split(text)):
                if number:
                    self._gap = "\n\n"
                self._write_flowing(paragraph)
        else:
            self._write_flowing(text)

    def close(self) -> tuple[str, tuple[Range, ...]]:
        return "".join(self._pieces), tuple(self._quotes)

    def _write_flowing(self, text: str) -> None:
        if text[:1].isspace():
            self._gap = self._gap or " "
        if words := " ".join(text.split()):
            self._write(words)
            self._gap = " " if text[-1].isspace() else ""

    def _write_preformatted(self, text: str) -> None:
        kept = text.rstrip()
        if kept:
            self._write(kept.lstrip("\r\n") if self._gap == "\n\n" or not self._length else kept)
            self._gap = ""
        if self._gap != "\n\n":
            self._gap += text[len(kept) :]

    def _write(self, text: str) -> None:
        gap = self._gap if self._length else ""
        if self._quoted_from and self._quote_start is None:
            self._quote_start = self._length + len(gap)
        self._pieces += gap, text
        self._length += len(gap) + len(text)


class _Reader(threading.local):
    """A parser for each thread, because making one takes longer than reading a comment."""

    def __init__(self) -> None:
        self.writer = TextWriter()
        self.parser = etree.HTMLParser(target=self.writer, encoding="utf-8", huge_tree=True)


_reader = _Reader()


def is_emoji(picture: Mapping[str, str]) -> bool:
    """Whether a picture stands for characters that its author typed, which its `alt` gives."""
    return "emoji" in picture.get("src", "") or _EMOJI_CLASS.search(picture.get("class", "")) is not None


def is_quotation(tag: str, attributes: Mapping[str, str]) -> bool:
    is_quote_box = tag in ("div", "aside") and _QUOTATION_CLASS.search(attributes.get("class", "")) is not None
    return is_quote_box or tag in ("blockquote", "q")
