"""Reading CoNLL-2012 and its dialects. `goldthread score` waits for this, so it works on whole columns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from coref.document import Document, Entity, Mention, Sentence
from coref.formats.columns import blocks, tab_columns
from coref.formats.conll2012_brackets import BLANK, is_chain_cell, match_brackets
from coref.formats.files import BrokenFileError, located, place, stem
from coref.formats.flat import SPEAKER_CHANGES, Chains, TokenText, flat_document
from coref.formats.names import parse_header, part_id
from coref.report import Report

_MARK = re.compile(r"\s*#\s*(?:begin document ?(.*)|end document)", re.IGNORECASE)
_GUM_LABEL = re.compile(r"([a-z]+)-\d+(?:-(.+))?")
_NO_TREE = BLANK | {"(TOP*", "*)", "(TOP*)"}


class _Columns(NamedTuple):
    word: int | None
    standard: bool  # the shared task's order


def read(path: Path, report: Report, *, keep_repeats: bool = False) -> Iterator[Document]:
    ids: dict[str, int] = {}
    for part in _parts(path, report, keep_repeats):
        if part.id in ids:
            message = "An earlier document has the same name and part. The reference scorer would use only the last."
            report.add("repeated document", message, part.id, place(path, part.line))
            ids[part.id] += 1
            part.id += f"-{ids[part.id]}"
        ids[part.id] = 1
        with located(path, part.line):
            yield part.document()


def _parts(path: Path, report: Report, for_scoring: bool) -> Iterator["_Part"]:
    part: _Part | None = None
    for lines, block in blocks(path):
        for piece, numbers in _split_at_marks(block, lines) if "#" in block else [(block, lines)]:
            if isinstance(piece, str):
                part = part or _Part(path, numbers[0], None, report, for_scoring)
                part.add(piece, numbers)
                continue
            if part:
                yield part.ended(numbers[0], marked=piece[1] is None)
            part = None if piece[1] is None else _Part(path, numbers[0], piece[1], report, for_scoring)
    if part:
        yield part.ended(lines[-1], marked=False)


def _split_at_marks(block: str, lines: range) -> Iterator[tuple[str | re.Match[str], Sequence[int]]]:
    """Begin and end lines, and the rows between them, with their line numbers. Comments are dropped."""
    rows: dict[int, str] = {}
    for number, row in zip(lines, block.split("\n"), strict=False):
        if mark := _MARK.match(row):
            if rows:
                yield "".join(rows.values()), list(rows)
            yield mark, [number]
            rows = {}
        elif not row.startswith("#") or row.count("\t") > 1:  # a document's name may start with #
            rows[number] = row + "\n"
    if rows:
        yield "".join(rows.values()), list(rows)


class _Part:
    """One block from "begin document" to "end document"."""

    def __init__(self, path: Path, line: int, header: str | None, report: Report, for_scoring: bool) -> None:
        self.for_scoring = for_scoring  # only words and chains are read, repeats included
        self.path, self.line, self.header, self.report = path, line, header, report
        self.name, part = parse_header(header or "")
        self.id = part_id(self.name or stem(path), part)
        self.text = TokenText()
        self.sentences: list[Sentence] = []
        self.columns: _Columns | None = None
        self.cells: list[str] = []  # each token's last column
        self.lines: list[Sequence[int]] = []  # by sentence
        self.unread = self.speaker_changes = False

    def add(self, rows: str, lines: Sequence[int]) -> None:
        """A sentence."""
        table, cells = self._table(rows, lines)
        word, standard = self.columns or _Columns(None, False)
        words = ["_"] * len(cells) if word is None else table[word]
        if "" in words:
            words = [found or "_" for found in words]
        self.cells += cells
        self.lines.append(lines)
        tokens = self.text.add(words)
        width = len(table)
        if self.for_scoring or not standard:
            self.unread |= width > 4 and not self.for_scoring
            self.sentences.append(Sentence(tokens))
            return
        tags = table[4] if width > 5 and not BLANK.issuperset(table[4]) else ()
        speaker = None
        names: Sequence[str] = ()
        if width > 11:
            speaker = None if table[9][0] in BLANK else table[9][0]
            self.speaker_changes |= table[9].count(table[9][0]) < len(tokens)
            names = () if BLANK.issuperset(table[10]) else _named_entities(table[10])
            self.unread = self.unread or not (_NO_TREE.issuperset(table[5]) and BLANK.issuperset(table[6]))
        self.sentences.append(Sentence(tokens, speaker, tags, names=names))

    def _table(self, rows: str, lines: Sequence[int]) -> tuple[list[list[str]], list[str]]:
        """The sentence's columns, and its coreference cells."""
        width = rows.count("\t", 0, rows.index("\n")) + 1
        if width > 1 and (table := tab_columns(rows, width)):
            self.columns = self.columns or _find_columns(table, self.name)
            if any(table[-1]) and width > (self.columns.word or 0) + 1:
                return table, table[-1]
        return self._ragged_table(rows[:-1].split("\n"), lines)

    def _ragged_table(self, rows: list[str], lines: Sequence[int]) -> tuple[list[list[str]], list[str]]:
        """For rows that are aligned with spaces, or end in empty cells."""
        split = [row.strip(" \n").split("\t") if "\t" in row.strip() else row.split() for row in rows]
        if [] in split:
            raise BrokenFileError(self.path, lines[split.index([])], "The row has only invisible characters.")
        table = list(map(list, zip(*split, strict=False)))
        self.columns = self.columns or _find_columns(table, self.name)
        word = -1 if self.columns.word is None else self.columns.word
        cells, filled = [], max(len(row) - row.count("") for row in split)
        for row, line in zip(split, lines, strict=True):
            if len(row) <= word + self.columns.standard:
                cause = (
                    f"The row has {len(row)} columns, but the word is in column {word + 1} and the chains follow it."
                )
                raise BrokenFileError(self.path, line, cause)
            if len(row) < filled - 1:  # an editor may have trimmed an empty last cell
                raise BrokenFileError(self.path, line, f"The row has {len(row)} columns, where others have {filled}.")
            last = next((cell for cell in reversed(row[word + 1 :]) if cell.strip()), "")
            cells.append(last if row[-1].strip() or re.fullmatch(r"[\d()|]*[()][\d()|]*", last) else "")
        return table, cells

    def ended(self, line: int, *, marked: bool) -> "_Part":
        if not marked and self.header is not None:
            message = 'There is no "#end document" line, so the document may be cut short.'
            self.report.add("unfinished document", message, self.id, place(self.path, line))
        if self.speaker_changes:
            self.report.add("speakers changed", SPEAKER_CHANGES, self.id, place(self.path, self.line))
        if self.unread:
            message = "Columns such as parse trees, lemmas, senses and semantic roles are not read."
            self.report.add("columns left out", message, self.id, place(self.path, self.line))
        return self

    def document(self) -> Document:
        found = match_brackets(self.cells, self.text.tokens, self.path, self._line)
        if self.for_scoring:
            entities = [Entity(id, tuple(mentions)) for id, mentions in found.items()]
        else:
            entities = self._without_repeats(found)
        return replace(flat_document(self.id, str(self.text), entities, self.sentences), conll_header=self.header)

    def _line(self, token: int) -> int:
        return list(chain.from_iterable(self.lines))[token]

    def _without_repeats(self, found: dict[str, list[Mention]]) -> list[Entity]:
        chains, lines = Chains(self.path, self.id, self.report), chain.from_iterable(self.lines)
        line_of = {end: line for (_, end), line in zip(self.text.tokens, lines, strict=True)}
        for id, mentions in found.items():
            for mention in mentions:
                chains.add(id, mention, line_of[mention.span.end])
        return chains.entities(dict(map(_gum_details, filter(None, map(_GUM_LABEL.fullmatch, found)))))


def _find_columns(table: list[list[str]], name: str) -> _Columns:
    def numbers(n: int) -> bool:
        return all(map(str.isdigit, table[n]))

    width = len(table)
    if width > 1 and not any(table[-1]) and all(map(is_chain_cell, table[-2])):  # each row ends in a tab
        width -= 1
    if width >= 5 and (not numbers(0) or (numbers(1) and numbers(2))):
        return _Columns(3, standard=True)
    if width >= 2 and numbers(0) and not (width == 4 and numbers(1)):
        return _Columns(1 if width > 2 or not all(map(is_chain_cell, table[1])) else None, standard=False)
    if width == 1 or set(table[width - 2]) == {name}:
        return _Columns(None, standard=False)
    return _Columns(width - 2, standard=False)


def _named_entities(cells: list[str]) -> tuple[str, ...]:
    labels, inside = [], "O"
    for cell in cells:
        if cell.startswith("("):
            kind = re.split(r"[*()]", cell)[1]
            labels.append(f"B-{kind}")
            inside = f"I-{kind}"
        else:
            labels.append(inside)
        if cell.endswith(")"):
            inside = "O"
    return tuple(labels)


def _gum_details(label: re.Match[str]) -> tuple[str, dict[str, str]]:
    from urllib.parse import unquote

    return label[0], {"type": label[1], "name": label[2] and unquote(label[2]).replace("_", " ")}
