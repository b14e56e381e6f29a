"""Reading CoNLL-2012 and its dialects. `goldthread score` waits for this, so it works on whole columns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from coref.document import Document, Entity, Mention, Sentence
from coref.formats.columns import blocks, tab_columns
from coref.formats.files import BrokenFileError, located, place, stem
from coref.formats.flat import SPEAKER_CHANGES, Chains, TokenText, flat_document
from coref.formats.names import parse_header, part_id
from coref.report import Report

_MARK = re.compile(r"\s*#\s*(?:begin document ?(.*)|end document)", re.IGNORECASE)
_BRACKET = re.compile(r"(\(?)([^()|*\s]+)(\)?)")
_GUM_LABEL = re.compile(r"([a-z]+)-\d+(?:-(.+))?")
_BLANK = frozenset({"-", "_", "*", ""})
_NO_TREE = _BLANK | {"(TOP*", "*)", "(TOP*)"}


class _Columns(NamedTuple):
    word: int | None
    standard: bool  # the shared task's order


def read(path: Path, report: Report, *, keep_repeats: bool = False) -> Iterator[Document]:
    ids: dict[str, int] = {}
    for part in _parts(path, report):
        if part.id in ids:
            message = "An earlier document has the same name and part. The reference scorer would use only the last."
            report.add("repeated document", message, part.id, place(path, part.line))
            ids[part.id] += 1
            part.id += f"-{ids[part.id]}"
        ids[part.id] = 1
        with located(path, part.line):
            yield part.document(keep_repeats)


def _parts(path: Path, report: Report) -> Iterator["_Part"]:
    part: _Part | None = None
    for line, block in blocks(path):
        lines = range(line, line + block.count("\n"))
        for piece, numbers in _split_at_marks(block, lines) if "#" in block else [(block, lines)]:
            if isinstance(piece, str):
                part = part or _Part(path, numbers[0], None, report)
                part.add(piece, numbers)
                continue
            if part:
                yield part.ended(numbers[0], marked=piece[1] is None)
            part = None if piece[1] is None else _Part(path, numbers[0], piece[1], report)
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

    def __init__(self, path: Path, line: int, header: str | None, report: Report) -> None:
        self.path, self.line, self.header, self.report = path, line, header, report
        self.name, part = parse_header(header or "")
        self.id = part_id(self.name or stem(path), part)
        self.text = TokenText()
        self.sentences: list[Sentence] = []
        self.columns: _Columns | None = None
        self.chains: dict[str, list[int]] = {}  # in the reference scorer's order; the mentions that are still open
        self.opened: dict[int, int] = {}  # the line of each token at which a mention opens
        self.mentions: list[tuple[str, int, int, int]] = []  # chain, first and last token, line
        self.unread = self.speaker_changes = False

    def add(self, rows: str, lines: Sequence[int]) -> None:
        """A sentence."""
        table, cells = self._table(rows, lines)
        word, standard = self.columns or _Columns(None, False)
        words = ["_"] * len(cells) if word is None else table[word]
        if "" in words:
            words = [found or "_" for found in words]
        self._match_brackets(cells, lines)
        tokens = self.text.add(words)
        width = len(table)
        if not standard:
            self.unread |= width > 4
            self.sentences.append(Sentence(tokens))
            return
        tags = table[4] if width > 5 and not _BLANK.issuperset(table[4]) else ()
        speaker = None
        names: Sequence[str] = ()
        if width > 11:
            speaker = None if table[9][0] in _BLANK else table[9][0]
            self.speaker_changes |= table[9].count(table[9][0]) < len(tokens)
            names = () if _BLANK.issuperset(table[10]) else _named_entities(table[10])
            self.unread = self.unread or not (_NO_TREE.issuperset(table[5]) and _BLANK.issuperset(table[6]))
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

    def _match_brackets(self, cells: list[str], lines: Sequence[int]) -> None:
        """As the reference scorer does: one-token mentions, then openings, then closings, whatever their order."""
        chains, mentions, before = self.chains, self.mentions, len(self.text.tokens)
        for n in [n for n, cell in enumerate(cells) if cell not in _BLANK]:
            token, line = before + n, lines[n]
            if not (brackets := _brackets(cells[n])):
                cause = f"The last column should hold chains, such as (1, 1), (2) or -, but it is {cells[n][:60]!r}."
                raise BrokenFileError(self.path, line, cause)
            for chain in brackets[0]:
                chains.setdefault(chain, [])
                mentions.append((chain, token, token, line))
            for chain in brackets[1]:
                chains.setdefault(chain, []).append(token)
                self.opened[token] = line
            for chain in brackets[2]:
                if not chains.get(chain):
                    raise BrokenFileError(self.path, line, f"A mention of chain {chain} closes, but none is open.")
                mentions.append((chain, chains[chain].pop(), token, line))

    def ended(self, line: int, *, marked: bool) -> "_Part":
        for chain, starts in self.chains.items():
            if starts:
                cause = f"A mention of chain {chain} opens here and is never closed."
                raise BrokenFileError(self.path, self.opened[starts[0]], cause)
        if not marked and self.header is not None:
            message = 'There is no "#end document" line, so the document may be cut short.'
            self.report.add("unfinished document", message, self.id, place(self.path, line))
        if self.speaker_changes:
            self.report.add("speakers changed", SPEAKER_CHANGES, self.id, place(self.path, self.line))
        if self.unread:
            message = "Columns such as parse trees, lemmas, senses and semantic roles are not read."
            self.report.add("columns left out", message, self.id, place(self.path, self.line))
        return self

    def document(self, keep_repeats: bool) -> Document:
        span = self.text.span
        if keep_repeats:
            found: dict[str, list[Mention]] = {chain: [] for chain in self.chains}
            for chain, first, last, _ in self.mentions:
                found[chain].append(Mention(span(first, last)))
            entities = [Entity(chain, tuple(mentions)) for chain, mentions in found.items()]
        else:
            chains = Chains(self.path, self.id, self.report)
            for chain, first, last, line in self.mentions:
                chains.add(chain, Mention(span(first, last)), line)
            entities = chains.entities(dict(map(_gum_details, filter(None, map(_GUM_LABEL.fullmatch, self.chains)))))
        return replace(flat_document(self.id, str(self.text), entities, self.sentences), conll_header=self.header)


def _find_columns(table: list[list[str]], name: str) -> _Columns:
    def numbers(n: int) -> bool:
        return all(map(str.isdigit, table[n]))

    width = len(table)
    if width > 1 and not any(table[-1]) and all(map(_is_chain_cell, table[-2])):  # each row ends in a tab
        width -= 1
    if width >= 5 and (not numbers(0) or (numbers(1) and numbers(2))):
        return _Columns(3, standard=True)
    if width >= 2 and numbers(0) and not (width == 4 and numbers(1)):
        return _Columns(1 if width > 2 or not all(map(_is_chain_cell, table[1])) else None, standard=False)
    if width == 1 or set(table[width - 2]) == {name}:
        return _Columns(None, standard=False)
    return _Columns(width - 2, standard=False)


def _is_chain_cell(cell: str) -> bool:
    return cell in _BLANK or _brackets(cell) is not None


@lru_cache(maxsize=20_000)
def _brackets(cell: str) -> tuple[list[str], list[str], list[str]] | None:
    """The chains of a cell's one-token mentions, openings and closings, or None if it holds something else."""
    found: tuple[list[str], list[str], list[str]] = [], [], []
    if cell.strip() in _BLANK:
        return found
    for opens, chain, closes in _BRACKET.findall(cell):
        if not (opens or closes) or not re.search(r"\d", chain):
            return None
        found[0 if opens and closes else 1 if opens else 2].append(chain)
    return None if _BRACKET.sub("", cell).strip("| ") or not any(found) else found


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
