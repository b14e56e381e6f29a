"""The SGML of MUC and ACE texts, which is too loose for an XML parser, and XML files."""

import html
import re
from bisect import bisect_right
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from html.entities import html5
from pathlib import Path
from typing import Any, NamedTuple

from coref.formats.files import BrokenFileError, open_bytes, read_text

_REFERENCE = r"&#?\w{1,30};"
_PIECE = re.compile(rf"""<(/?)([A-Za-z][\w.-]*)((?:="(?:\\"|[^"])*"|"[^"<]*"|[^<>])*+)>|<[!?][^<>]*>|{_REFERENCE}""")
_ATTRIBUTE = re.compile(r"""([\w.-]+)\s*=\s*(?:"((?:\\"|[^"])*)"|'([^']*)'|([^\s"']+))""")
_DECLARATION = re.compile(r"\A<\?xml[^>]*>")
_METADATA = {"DOCNO", "DOCID", "DOCTYPE", "DATETIME"}


class Tag(NamedTuple):
    name: str  # in upper case, as are the names of its attributes
    closes: bool
    attributes: dict[str, str]
    offset: int  # in the text
    line: int


class Sgml:
    """One document's text, without tags, metadata or the blank lines around it, and with references decoded."""

    def __init__(self, markup: str, first_line: int = 1) -> None:
        self.metadata: dict[str, str] = {}
        self._pieces: list[str] = []
        self._length = 0
        # Where each piece starts: in the text, and counting every character outside tags, as ACE does.
        self._starts, self._counted = [0], [0]
        self._inside: str | None = None
        tags, at, line = [], 0, first_line
        for piece in _PIECE.finditer(markup):
            self._add(markup[at : piece.start()])
            line += markup.count("\n", at, piece.start())
            if piece[0][0] == "&":
                self._add(piece[0], _decoded(piece[0]))
            elif piece[2]:
                name, closes = piece[2].upper(), bool(piece[1])
                found = {key.upper(): _value("".join(value)) for key, *value in _ATTRIBUTE.findall(piece[3])}
                tags.append(Tag(name, closes, found, self._length, line))
                self._inside = name if name in _METADATA and not closes else None
            at, line = piece.end(), line + piece[0].count("\n")
        self._add(markup[at:])

        whole = "".join(self._pieces)
        self._margin = whole.rfind("\n", 0, len(whole) - len(whole.lstrip())) + 1
        self.text = whole[self._margin :].rstrip()
        self.tags = [tag._replace(offset=self._in_text(tag.offset)) for tag in tags]

    def _add(self, written: str, decoded: str | None = None) -> None:
        text = written if decoded is None else decoded
        if self._inside:
            self.metadata[self._inside] = self.metadata.get(self._inside, "") + text
        else:
            self._pieces.append(text)
            self._length += len(text)
        self._starts.append(self._length)
        self._counted.append(self._counted[-1] + len(written))

    def _in_text(self, offset: int) -> int:
        return max(0, min(offset - self._margin, len(self.text)))

    def locate(self, counted: int) -> int:
        """The offset in the text, of one that counts every character outside tags as it is written."""
        n = min(bisect_right(self._counted, counted), len(self._counted) - 1) - 1
        return self._in_text(min(self._starts[n] + counted - self._counted[n], self._starts[n + 1]))


def _decoded(reference: str) -> str:
    """A name that HTML lacks stays, though it may start like one: `&MD;` and `&notes;`."""
    return html.unescape(reference) if reference[1] == "#" else html5.get(reference[1:], reference)


def _value(written: str) -> str:
    """MUC puts a backslash before a quotation mark in an attribute."""
    return re.sub(_REFERENCE, lambda found: _decoded(found[0]), written.replace('\\"', '"'))


def escape(text: str) -> str:
    return html.escape(text, quote=False)


def parse_xml(path: Path) -> Any:
    """The root element. Neither a DTD nor an entity is ever loaded."""
    from lxml import etree

    with open_bytes(path) as file:
        content = file.read()
    if content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):  # an editor that saved it left the declaration as it was
        content = _DECLARATION.sub("", read_text(path)).encode()
    try:
        return etree.fromstring(content, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise BrokenFileError(path, error.lineno, f"This is not well-formed XML: {error.msg}.") from error
