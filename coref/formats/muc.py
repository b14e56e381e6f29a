"""MUC-6 and MUC-7 SGML: COREF tags in the text, each with an ID, and a REF to an earlier one."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from coref.document import Document, Mention, Span
from coref.formats.files import BrokenFileError, located, open_text, place, stem
from coref.formats.flat import Chains, connected, flat_chains, flat_document, flat_text
from coref.formats.losses import DISCONTINUOUS, leave_out
from coref.formats.markup import Sgml, Tag, escape
from coref.report import LOST_MENTION, Report
from coref.thread import ARTICLE, Range

HOLDS = {"heads", "status attributes"}

_DOCUMENT_END = re.compile(r"(?<=</DOC>)", re.IGNORECASE)


def name(document: Document) -> str:
    return " ".join(document.thread.id.split())


def write(documents: Iterable[Document], report: Report) -> Iterator[str]:
    for document in documents:
        text, starts = flat_text(document.thread)
        yield f"<DOC>\n<DOCNO>{escape(name(document))}</DOCNO>\n<TXT>\n"
        at = 0
        for offset, tag in _tags(document, starts, report):
            yield escape(text[at:offset]) + tag
            at = offset
        yield f"{escape(text[at:])}\n</TXT>\n</DOC>\n"


def _tags(document: Document, starts: dict[str, int], report: Report) -> Iterator[tuple[int, str]]:
    """With their offsets, in the order in which they are written."""
    thread, texts = document.thread.id, document.texts()
    placed = [
        (ranges, n, mention) for n, (_, chain) in enumerate(flat_chains(document, starts)) for ranges, mention in chain
    ]
    ends: list[int] = []
    previous: dict[int, int] = {}
    for id, (ranges, chain, mention) in enumerate(sorted(placed, key=lambda p: (p[0][0][0], -p[0][-1][1])), 1):
        (start, end), text = ranges[0], texts[mention.span.post]
        while ends and ends[-1] <= start:
            yield ends.pop(), "</COREF>"
        if len(ranges) > 1 or (ends and end > ends[-1]):
            why = DISCONTINUOUS if len(ranges) > 1 else "crosses another mention, and tags must nest"
            leave_out(thread, text, mention, why, report)
            continue
        link = f' TYPE="IDENT" REF="{previous[chain]}"' if chain in previous else ""
        yield start, f'<COREF ID="{id}"{link}{_details(mention, text, thread, report)}>'
        previous[chain] = id
        ends.append(end)
    yield from ((end, "</COREF>") for end in reversed(ends))


def _details(mention: Mention, text: str, thread: str, report: Report) -> str:
    details, span = "", mention.span
    if mention.head:
        minimal = " ".join(text[slice(*mention.head)].split())
        quoted = escape(minimal).replace('"', "&quot;").replace("\\", "&#92;")
        details = f' MIN="{quoted}"'
        if _find_minimal(minimal, text, span.ranges[0]) != mention.head:
            message = f"MIN is only a string, and “{minimal}” does not single out the head of “{span.words(text)}”."
            report.add("head changed", message, thread, span=span)
    if (status := mention.attributes.get("status")) == "optional":
        return f'{details} STATUS="OPT"'
    if status:
        report.add("status attributes left out", f"The only status is optional, not {status!r}.", thread, span=span)
    return details


def _find_minimal(minimal: str, text: str, within: Range) -> Range | None:
    """Whole words come before parts of words, and the string before the alternatives that `|` may separate in it."""
    start = text.find(minimal, *within)
    end = start + len(minimal)
    if minimal and start >= 0 and not re.search(r"\w", text[start - 1 : start] + text[end : end + 1]):
        return start, end  # nearly always, and it saves compiling a pattern
    for choice in filter(str.strip, (minimal, *minimal.split("|"))):
        words = r"\s+".join(map(re.escape, choice.split()))
        for pattern in (rf"(?<!\w){words}(?!\w)", words):
            if found := re.compile(pattern).search(text, *within):
                return found.span()
    return None


def read(path: Path, report: Report) -> Iterator[Document]:
    for number, (line, markup) in enumerate(_blocks(path), 1):
        sgml = Sgml(markup.strip(), line + markup[: len(markup) - len(markup.lstrip())].count("\n"))
        if sgml.metadata or sgml.text.strip():
            id = (sgml.metadata.get("DOCNO") or sgml.metadata.get("DOCID") or "").strip()
            with located(path, line):
                yield _document(sgml, id or stem(path) + f"-{number}" * (number > 1), path, report)


def _blocks(path: Path) -> Iterator[tuple[int, str]]:
    first = 1
    held: list[str] = []
    with open_text(path) as file:
        for number, line in enumerate(file, 1):
            *endings, rest = _DOCUMENT_END.split(line)
            for ending in endings:
                yield first, "".join([*held, ending])
                first, held = number, []
            held.append(rest)
    yield first, "".join(held)


def _document(sgml: Sgml, id: str, path: Path, report: Report) -> Document:
    marked = _marked(sgml, path)
    links = []
    for own, (tag, _) in marked.items():
        kind = tag.attributes.get("TYPE", "IDENT")
        for target in tag.attributes.get("REF", "").split():
            if target in marked and kind.upper() == "IDENT":
                links.append((own, target))
            else:
                why = f"has the type {kind}, not IDENT" if target in marked else "leads to no COREF of this document"
                report.add("link left out", f'REF="{target}" {why}.', id, place(path, tag.line))
    chain_of, chains = connected(links), Chains(path, id, report)
    for own, (tag, end) in marked.items():
        if end == tag.offset:
            report.add(LOST_MENTION, f"COREF {own} has no text.", id, place(path, tag.line))
            continue
        minimal, status = tag.attributes.get("MIN", ""), tag.attributes.get("STATUS") or tag.attributes.get("STAT", "")
        head = _find_minimal(minimal, sgml.text, (tag.offset, end))
        if minimal and not head:
            report.add("heads left out", f'MIN="{minimal}" is not in its mention.', id, place(path, tag.line))
        attributes = {"status": "optional"} if status.upper() == "OPT" else {}
        chains.add(chain_of(own), Mention(Span(ARTICLE, ((tag.offset, end),)), head, attributes), tag.line)
    return flat_document(id, sgml.text, chains.entities())


def _marked(sgml: Sgml, path: Path) -> dict[str, tuple[Tag, int]]:
    """Each COREF's opening tag and its end, by ID."""
    marked: dict[str, tuple[Tag, int]] = {}
    opened: list[Tag] = []
    for tag in sgml.tags:
        if tag.name != "COREF":
            continue
        if not tag.closes:
            opened.append(tag)
            continue
        if not opened:
            raise BrokenFileError(path, tag.line, "A COREF closes, but none is open.")
        opening = opened.pop()
        if not (id := opening.attributes.get("ID", "").strip()) or id in marked:
            cause = f"Two COREF tags have the ID {id}." if id else "A COREF has no ID."
            raise BrokenFileError(path, opening.line, cause)
        marked[id] = opening, tag.offset
    if opened:
        raise BrokenFileError(path, opened[0].line, "A COREF opens here and is never closed.")
    return marked
