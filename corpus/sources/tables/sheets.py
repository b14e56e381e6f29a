"""The rows of a CSV file, an Excel workbook or a flat JSON list, as text, with the header found."""

import csv
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, suppress
from datetime import date, datetime, time
from functools import partial
from itertools import chain, islice
from typing import IO, NamedTuple

from coref.errors import GoldthreadError
from coref.thread import MAX_POST_LENGTH
from corpus.sources.files import MEGABYTE, SourceFile, unpacked_limit
from corpus.sources.tables.columns import count_known

MAX_COLUMNS = 1_000

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 30  # rows
_EXCEL_ROWS = 1 << 20  # all that a sheet can have; a false row number would have openpyxl count up to it
_MAX_LINE_LENGTH = 4 * MAX_POST_LENGTH

csv.field_size_limit(MAX_POST_LENGTH)


class Row(NamedTuple):
    number: int
    cells: list[str]


class Sheet(NamedTuple):
    name: str  # empty, unless it is one of several
    header: list[str]
    rows: Iterator[Row]  # those below the header that are not empty


def read_sheets(file: SourceFile, chosen: Mapping[str, str]) -> Iterator[Sheet]:
    """`chosen` is the user's mapping, whose names help to find the header."""
    if is_workbook(file):
        for name, rows in _workbook(file):
            yield _sheet(name, rows, chosen)
    elif file.record:
        header = list(dict.fromkeys(chain.from_iterable(islice(file.objects(), 1_000))))
        records = ([_text(record.get(key)) for key in header] for record in file.objects())
        yield Sheet("", header, map(Row._make, enumerate(records, 1)))
    else:
        separator = max(_SEPARATORS, key=lambda one: _header_score(_first_rows(file.head, one), chosen))
        with file.open_text(newline="") as stream:
            yield _sheet("", _csv_rows(stream, separator), chosen)


def is_workbook(file: SourceFile) -> bool:
    if not file.start.startswith(b"PK") or file.is_compressed:
        return False
    with zipfile.ZipFile(file.path) as archive:
        return "xl/workbook.xml" in archive.namelist()


def has_header(head: str) -> bool:
    """Whether a text starts as a table of comments does, whatever its file is called."""
    rows = (row for separator in _SEPARATORS for row in _first_rows(head, separator)[:5])
    return any(count_known(row, {}) >= min(3, len(row)) > 1 for row in rows)


def _sheet(name: str, rows: Iterable[Row], chosen: Mapping[str, str]) -> Sheet:
    """Titles and notes may stand above the header."""
    filled = (row for row in rows if any(row.cells))
    top = list(islice(filled, _HEADER_WITHIN))
    if not top:
        return Sheet(name, [], filled)
    index = max(range(len(top)), key=lambda index: _likeness(top[index].cells, chosen))
    if len(top[index].cells) > MAX_COLUMNS:
        raise GoldthreadError(f"The table has more than {MAX_COLUMNS:,} columns, which is the limit.")
    return Sheet(name, top[index].cells, chain(top[index + 1 :], filled))


def _likeness(cells: list[str], chosen: Mapping[str, str]) -> tuple[int, int]:
    """Of a row to a header: by the names that we know, then by its width. One name alone may be a title."""
    known, width = count_known(cells, chosen), sum(map(bool, cells))
    return known if known > 1 or width == 1 == len(cells) else 0, width


def _header_score(rows: list[list[str]], chosen: Mapping[str, str]) -> tuple[int, int]:
    """With no names to go by, the separator is the one that cuts most rows into the same number of cells."""
    widths = sorted(map(len, rows)) or [0]
    return max((count_known(row, chosen) for row in rows), default=0), widths[len(widths) // 2]


def _first_rows(head: str, separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(csv.Error):
        reader = csv.reader(head.splitlines(keepends=True), delimiter=separator, skipinitialspace=True)
        rows.extend(islice(filter(any, reader), _HEADER_WITHIN))
    return rows


def _csv_rows(stream: IO[str], separator: str) -> Iterator[Row]:
    is_cut = False

    def lines() -> Iterator[str]:
        nonlocal is_cut
        for line in iter(partial(stream.readline, _MAX_LINE_LENGTH), ""):
            if len(line) == _MAX_LINE_LENGTH:
                raise csv.Error
            yield line
        is_cut = True  # if a row still comes, the file ended inside it

    number = 0
    try:
        for number, cells in enumerate(csv.reader(lines(), delimiter=separator, skipinitialspace=True), 1):
            if is_cut:
                raise GoldthreadError(f"Row {number} opens a quotation mark that is never closed.")
            yield Row(number, [cell.strip() for cell in cells])
    except csv.Error as error:
        raise GoldthreadError(
            f"Row {number + 1} has a cell of more than {MAX_POST_LENGTH:,} characters. Is a quotation mark left open?"
        ) from error


def _workbook(file: SourceFile) -> Iterator[tuple[str, Iterator[Row]]]:
    from openpyxl import load_workbook  # slow to load, and every file is tested against this module

    with zipfile.ZipFile(file.path) as archive:
        size = sum(member.file_size for member in archive.infolist())
    if size > unpacked_limit(file.path.stat().st_size):
        raise GoldthreadError(f"The workbook would unpack to {size // MEGABYTE:,} MB, as a zip bomb does.")
    with file.open() as stream, closing(load_workbook(stream, read_only=True, data_only=True)) as workbook:
        sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
        for sheet in sheets:
            sheet.reset_dimensions()  # some programs write a wrong size, which would cut the table short
            rows = islice(sheet.iter_rows(values_only=True), _EXCEL_ROWS)
            cells = ([_text(value) for value in row[: MAX_COLUMNS + 1]] for row in rows)
            yield sheet.title if len(sheets) > 1 else "", map(Row._make, enumerate(cells, 1))


def _text(value: object) -> str:
    match value:
        case None | list() | dict():
            return ""
        case float() if value.is_integer():
            return str(int(value))
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case date():
            return value.isoformat()
    return str(value).replace("_x000D_", "").strip()  # how Excel stores a carriage return
