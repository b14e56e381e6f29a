"""ACE 2005's pilot format: NAME.apf.xml points into NAME.sgm, counting the characters outside tags, ends inclusive."""

import html
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

from coref.characters import same_words
from coref.document import Document, Mention, Span
from coref.formats.files import BrokenFileError, place, read_text, text_beside
from coref.formats.flat import Chains, flat_chains, flat_document, flat_text
from coref.formats.losses import DISCONTINUOUS, leave_out
from coref.formats.markup import Sgml, escape, parse_xml
from coref.formats.names import file_name
from coref.report import Report
from coref.thread import ARTICLE, Range

HOLDS = {"heads", "entity types", "form attributes", "metonymy attributes"}

name = file_name

_UNKNOWN = "UNKNOWN"  # for a required type that nobody marked: any of ACE's own values would be a made-up label
_ACE_TYPES = {"person": "PER", "organization": "ORG", "place": "LOC"}
_CODES = {"name": "NAM", "nominal": "NOM", "pronoun": "PRO"}
_FORMS = {code: form for form, code in _CODES.items()} | {form.upper(): form for form in _CODES}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def files(document: Document, report: Report) -> dict[str, str]:
    source = _Source(document)
    id, missing = _attribute(document.thread.id), Counter[str]()
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<source_file URI="{name(document)}.sgm" SOURCE="weblog" TYPE="text" AUTHOR="Goldthread" ENCODING="UTF-8">',
        f'<document DOCID="{id}">',
    ]
    texts = document.texts()
    for number, (entity, chain) in enumerate(flat_chains(document, source.starts), 1):
        mentions = []
        for count, (ranges, mention) in enumerate(chain, 1):
            if len(ranges) > 1:
                leave_out(document.thread.id, texts[mention.span.post], mention, DISCONTINUOUS, report)
                continue
            mentions += _mention_lines(f"{id}-E{number}-{count}", mention, source)
            missing.update({"heads": not mention.head, "mention types": "form" not in mention.attributes})
        if mentions:
            missing["entity types"] += not entity.type
            kind = _attribute(_ACE_TYPES.get(entity.type or "", entity.type or _UNKNOWN))
            lines += [f'<entity ID="{id}-E{number}" TYPE="{kind}" CLASS="SPC">', *mentions, "</entity>"]
    if +missing:
        counts = ", ".join(f"{count:,} {what}" for what, count in (+missing).items())
        message = f"APF requires what was not marked: {counts}. Such a head is its extent, and a type is {_UNKNOWN}."
        report.add("placeholders written", message, document.thread.id)
    return {".sgm": source.markup, ".apf.xml": "\n".join([*lines, "</document>", "</source_file>", ""])}


class _Source:
    """The .sgm file. An offset counts `&amp;` as five characters, as in ACE's own data."""

    def __init__(self, document: Document) -> None:
        self.text, self.starts = flat_text(document.thread)
        head = f'<DOC>\n<DOCID>{escape(name(document))}</DOCID>\n<DOCTYPE SOURCE="weblog">WEB TEXT</DOCTYPE>\n'
        head += "<BODY>\n<TEXT>\n"
        self.markup = f"{head}{escape(self.text)}\n</TEXT>\n</BODY>\n</DOC>\n"
        self._escaped = [found.start() for found in re.finditer("[&<>]", self.text)]
        longer = (len(escape(self.text[offset])) - 1 for offset in self._escaped)
        self._shifts = list(accumulate(longer, initial=len(re.sub("<[^>]*>", "", head))))

    def charseq(self, post: str, within: Range) -> str:
        start, end = (self.starts[post] + offset for offset in within)
        first, stop = (offset + self._shifts[bisect_left(self._escaped, offset)] for offset in (start, end))
        words = _NOT_IN_XML.sub(" ", escape(escape(self.text[start:end])))
        return f'<charseq START="{first}" END="{stop - 1}">{words}</charseq>'


def _attribute(value: str) -> str:
    return html.escape(_NOT_IN_XML.sub(" ", value))


def _mention_lines(id: str, mention: Mention, source: _Source) -> list[str]:
    post, extent = mention.span.post, mention.span.ranges[0]
    form = mention.attributes.get("form", _UNKNOWN)
    metonymy = ' METONYMY_MENTION="TRUE"' if mention.attributes.get("metonymy") else ""
    return [
        f'  <entity_mention ID="{id}" TYPE="{_attribute(_CODES.get(form, form))}"{metonymy}>',
        f"    <extent>{source.charseq(post, extent)}</extent>",
        f"    <head>{source.charseq(post, mention.head or extent)}</head>",
        "  </entity_mention>",
    ]


def read(path: Path, report: Report) -> Iterator[Document]:
    root = parse_xml(path)
    source = _source_path(path, root.get("URI", ""))
    markup = read_text(source, newline="")
    for element in root.iter("document"):
        id = element.get("DOCID") or source.stem
        try:
            yield _document(element, id, Sgml(markup), path, report)
        except BrokenFileError:
            if "\r\n" not in markup:
                raise
            yield _document(element, id, Sgml(markup.replace("\r\n", "\n")), path, report)  # saved again on Windows


def _source_path(path: Path, uri: str) -> Path:
    """Always beside the annotations, wherever the URI points."""
    base = re.sub(r"(\.apf)?\.xml(\.gz)?$", "", path.name, flags=re.IGNORECASE)
    named = re.split(r"[/\\]", uri)[-1]
    others = [named] if named.lower().endswith((".sgm", ".sgml", ".txt")) else []
    return text_beside(path, f"{base}.sgm", *others, f"{base}.sgml", f"{base}.txt")


def _document(element: Any, id: str, sgml: Sgml, path: Path, report: Report) -> Document:
    found, details = [], {}
    for number, entity in enumerate(element.iter("entity"), 1):
        kind = entity.get("TYPE") or (entity.findtext("entity_type") or "").strip()
        details[f"E{number}"] = {"type": kind if kind not in ("", _UNKNOWN) else None}
        found += [(f"E{number}", _mention(each, sgml, path), each.sourceline) for each in entity.iter("entity_mention")]
    chains = Chains(path, id, report)
    for chain, mention, line in found:
        chains.add(chain, mention, line)

    others = Counter(f"{child.tag} elements" for child in element.iterchildren("*") if child.tag != "entity")
    others["subtypes"] = sum(bool(entity.get("SUBTYPE")) for entity in element.iter("entity"))
    others["classes other than SPC"] = sum(entity.get("CLASS", "SPC") != "SPC" for entity in element.iter("entity"))
    for detail in ("LDCTYPE", "LDCATR", "ROLE"):
        others[f"{detail} attributes"] = len(element.findall(f"entity/entity_mention[@{detail}]"))
    others["name elements"] = len(element.findall("entity/entity_attributes/name"))
    if +others:
        message = "Not read: " + ", ".join(f"{count:,} {what}" for what, count in (+others).items()) + "."
        report.add("annotations left out", message, id, place(path))
    return flat_document(id, sgml.text, chains.entities(details))


def _mention(element: Any, sgml: Sgml, path: Path) -> Mention:
    extent, head = (_range(element.find(f"{part}/charseq"), sgml, path) for part in ("extent", "head"))
    if not extent:
        raise BrokenFileError(path, element.sourceline, "The mention has no extent with a charseq.")
    code = element.get("TYPE", _UNKNOWN)
    attributes = {} if code == _UNKNOWN else {"form": _FORMS.get(code.upper(), code)}
    if element.get("METONYMY_MENTION", "").upper() == "TRUE":
        attributes["metonymy"] = "yes"
    return Mention(Span(ARTICLE, (extent,)), None if code == _UNKNOWN and head == extent else head, attributes)


def _range(charseq: Any, sgml: Sgml, path: Path) -> Range | None:
    if charseq is None:
        return None
    first, last = (charseq.get(edge.upper()) or (charseq.findtext(edge) or "").strip() for edge in ("start", "end"))
    if not re.fullmatch(r"\d{1,9} \d{1,9}", f"{first} {last}"):
        raise BrokenFileError(path, charseq.sourceline, "A charseq needs a START and an END that are numbers.")
    start, end = sgml.locate(int(first)), sgml.locate(int(last) + 1)
    words, quoted = _NOT_IN_XML.sub(" ", sgml.text[start:end]), (charseq.text or "").strip()
    if start >= end or (quoted and not (same_words(words, quoted) or same_words(words, html.unescape(quoted)))):
        cause = f"Characters {first} to {last} of the text are {sgml.text[start:end][:80]!r}, not {charseq.text!r:.80}."
        raise BrokenFileError(path, charseq.sourceline, cause)
    return start, end
