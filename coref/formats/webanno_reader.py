"""Reading WebAnno TSV 3: chain layers, or a layer of spans with a layer of coreference relations, as in GUM."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from coref.document import Document, Mention, Sentence, Span
from coref.formats.files import BrokenFileError, open_text, place, stem
from coref.formats.flat import IDENTITY, Chains, connected, flat_document, typed_by_label
from coref.formats.spreadsheets import as_typed, is_from_spreadsheet
from coref.report import LOST_MENTION, Report
from coref.thread import ARTICLE, MAX_POST_LENGTH, Range

_ROW = re.compile(r"(\d+-\d+(\.\d+)?)\t(\d{1,9})-(\d{1,9})\t([^\t]*)\t?(.*)")
_STACKED = re.compile(r"(?:\\.|[^|\\])+")
_NUMBERED = re.compile(r"((?:\\.|[^\\\[])*)(?:\[(\d+)\])?")
_CHAIN_LINK = re.compile(r".*->(\d+)-(\d+)")
_SOURCE = re.compile(r"([\d.-]+)(?:\[(\d+)_(\d+)\])?")
_NOT_IDENTITY = re.compile(r"bridg|split|part|member|subset", re.IGNORECASE)


class _Layer(NamedTuple):
    kind: str  # SP for spans, CH for chains, RL for relations
    name: str
    columns: dict[str, int]  # by feature


class _Unit(NamedTuple):
    """A token, or a part of one."""

    id: str
    range: Range
    cells: list[str]
    line: int


@dataclass
class _Marked:
    start: int
    end: int
    attributes: dict[str, str]
    line: int


def read(path: Path, report: Report) -> Iterator[Document]:
    table, id = _Table(path), stem(path)
    chain_layers = [layer for layer in table.layers if layer.kind == "CH"]
    relations = next((layer for layer in table.layers if layer.kind == "RL" and _is_coreference(layer, table)), None)
    bases = [layer for layer in table.layers if relations and f"BT_{layer.name}" in relations.columns]
    marked, chain_of, used = {}, {}, []
    if chain_layers:
        used = [max(chain_layers, key=lambda layer: "coref" in layer.name.lower())]
        marked = _chain_links(used[0], table)
        chain_of = {key: key.partition("-")[0] for key in marked}
    elif relations and bases:
        used, marked = [bases[0], relations], _spans(bases[0], table)
        root = connected(_relations(relations, table, marked, report))
        chain_of = {key: root(key) for key in marked}
    if others := [layer.name.rpartition(".")[2] for layer in table.layers if layer not in used]:
        report.add("annotations left out", f"These layers are not read: {', '.join(others)}.", id, place(path))

    chains = Chains(path, id, report)
    for key, found in marked.items():
        if found.start < found.end:
            mention = Mention(Span(ARTICLE, ((found.start, found.end),)), attributes=found.attributes)
            chains.add(chain_of[key], mention, found.line)
        else:
            report.add(LOST_MENTION, "The mention has no characters.", id, place(path, found.line))
    sentences = [Sentence(tokens) for tokens in table.sentences if tokens]
    yield flat_document(id, "".join(table.pieces), map(typed_by_label, chains.entities()), sentences)


class _Table:
    """The layers, the rows, and the text that the rows make. White space between sentences is not in the file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.layers: list[_Layer] = []
        self.units: list[_Unit] = []
        self.sentences: list[list[Range]] = [[]]
        self.pieces: list[str] = []
        self._width = self._length = 0
        self._token = 0, 0, ""  # the last one's start and end as the file counts them, and its word
        self._rest = ""  # what the sentence's #Text has after that token
        with open_text(path) as file:
            first = file.readline()
            if not first.startswith("#FORMAT=WebAnno TSV 3"):
                raise BrokenFileError(path, 1, "Only WebAnno TSV 3 is read. Export the project again in that version.")
            for number, line in enumerate(map(as_typed, file) if is_from_spreadsheet(first) else file, 2):
                self._read(line.rstrip("\n"), number)

    def _read(self, line: str, number: int) -> None:
        if header := re.match(r"#T_(SP|CH|RL)=(\S+)", line):
            name, *features = header[2].split("|")
            columns = {feature: self._width + n for n, feature in enumerate(features or [""])}
            self.layers.append(_Layer(header[1], name, columns))
            self._width += len(features or [""])
        elif not line.strip() or line[0] == "#":
            if self.sentences[-1]:
                self.sentences.append([])
                self._rest = ""
            if line.startswith("#Text="):
                self._rest += _unescaped(line[6:]) + "\n"
        elif (row := _ROW.fullmatch(line)) and len(cells := row[6].split("\t")) >= self._width:
            start, end = int(row[3]), int(row[4])
            where = self._part(start, end, number) if row[2] else self._add_token(start, end, row[5], number)
            self.units.append(_Unit(row[1], where, cells, number))
        else:
            cause = f"A row must have an id, offsets, the token and the header's {self._width} columns, between tabs."
            raise BrokenFileError(self.path, number, cause)

    def _add_token(self, start: int, end: int, written: str, line: int) -> Range:
        gap = start - self._token[1]
        word = next((w for w in (_unescaped(written), written) if end - start in (_units(w), len(w))), None)
        if not word or not 0 <= gap <= MAX_POST_LENGTH - self._length:
            cause = f"The offsets {start}-{end} do not fit the token {written[:60]!r}, or do not follow the last ones."
            raise BrokenFileError(self.path, line, cause)
        if self.sentences[-1]:
            space, self._rest = self._rest[:gap], self._rest[gap:]
            space = space if len(space) == gap and space.isspace() else " " * gap
        else:
            space = "\n" * gap if gap > 1 else " " * gap
        self._rest = self._rest[len(word) :]
        self.pieces += [space, word]
        self._token, self._length = (start, end, word), self._length + gap + len(word)
        self.sentences[-1].append((self._length - len(word), self._length))
        return self.sentences[-1][-1]

    def _part(self, start: int, end: int, line: int) -> Range:
        first, last, word = self._token
        if not first <= start <= end <= last:
            raise BrokenFileError(self.path, line, f"The offsets {start}-{end} are not within the token before.")
        units = word.encode("utf-16-le")
        before, through = (len(units[: 2 * (edge - first)].decode("utf-16-le", "ignore")) for edge in (start, end))
        return self._length - len(word) + before, self._length - len(word) + through


def _units(word: str) -> int:
    return len(word.encode("utf-16-le")) // 2


def _unescaped(text: str) -> str:
    letters = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "b": "\b"}
    return re.sub(r"\\([\\\[\]|_;*tnrfb\x00-\x1f]|-(?=>))", lambda found: letters.get(found[1], found[1]), text)


def _values(unit: _Unit, column: int) -> list[str]:
    return [] if unit.cells[column] == "_" else _STACKED.findall(unit.cells[column])


def _numbered(value: str) -> tuple[str | None, str | None]:
    """`person[3]` as its label, which `*` lacks, and its number."""
    match = _NUMBERED.fullmatch(value)
    label, number = match.groups() if match else (value, None)
    return None if label in ("*", "_", "") else _unescaped(label), number


def _extend(marked: dict[str, _Marked], key: str, unit: _Unit) -> _Marked:
    found = marked.setdefault(key, _Marked(*unit.range, {}, unit.line))
    found.start, found.end = min(found.start, unit.range[0]), max(found.end, unit.range[1])
    return found


def _chain_links(layer: _Layer, table: _Table) -> dict[str, _Marked]:
    """By "chain-position"."""
    if not {"referenceType", "referenceRelation"} <= layer.columns.keys():
        raise BrokenFileError(table.path, None, "A chain layer must have referenceType and referenceRelation.")
    marked: dict[str, _Marked] = {}
    for unit in table.units:
        labels = _values(unit, layer.columns["referenceType"])
        for n, value in enumerate(_values(unit, layer.columns["referenceRelation"])):
            if not (link := _CHAIN_LINK.fullmatch(value)):
                raise BrokenFileError(table.path, unit.line, f"A chain link looks like *->1-2, not {value[:60]!r}.")
            found = _extend(marked, f"{link[1]}-{link[2]}", unit)
            if n < len(labels) and (label := _numbered(labels[n])[0]):
                found.attributes["label"] = label
    return marked


def _spans(layer: _Layer, table: _Table) -> dict[str, _Marked]:
    """By their number, or the id of their row where they have none. The first feature is the label."""
    marked: dict[str, _Marked] = {}
    for unit in table.units:
        for n, (feature, column) in enumerate(layer.columns.items()):
            for label, number in map(_numbered, _values(unit, column)):
                if n == 0:
                    _extend(marked, number or unit.id, unit)
                if label and (found := marked.get(number or unit.id)):
                    found.attributes[feature if n else "label"] = label
    return marked


def _is_coreference(layer: _Layer, table: _Table) -> bool:
    labels = (label for unit in table.units for label in _values(unit, min(layer.columns.values())))
    return bool(IDENTITY.search(layer.name.rpartition(".")[2])) or any(map(IDENTITY.search, labels))


def _relations(layer: _Layer, table: _Table, marked: dict[str, _Marked], report: Report) -> Iterator[tuple[str, str]]:
    """A relation is on the row of its target, and gives its source: `3-4[11_1]` is from span 11 at 3-4 to span 1."""
    all_identity = IDENTITY.search(layer.name.rpartition(".")[2])
    for unit in table.units:
        labels = _values(unit, min(layer.columns.values()))
        for n, value in enumerate(_values(unit, max(layer.columns.values()))):
            row, *numbers = match.groups("0") if (match := _SOURCE.fullmatch(value)) else ("", "0", "0")
            source, target = (own if no == "0" else no for own, no in zip((row, unit.id), numbers, strict=True))
            if source not in marked or target not in marked:
                raise BrokenFileError(table.path, unit.line, f"The relation from {value[:60]} does not join two spans.")
            label = labels[n] if n < len(labels) else "*"
            if IDENTITY.search(label) or (all_identity and not _NOT_IDENTITY.search(label)):
                yield source, target
            else:
                message = f"A relation of the type {label} is not identity."
                report.add("link left out", message, stem(table.path), place(table.path, unit.line))
