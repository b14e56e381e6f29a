"""Files with a token on each row and a blank line between sentences, read a sentence at a time for speed."""

import re
from collections.abc import Iterator
from pathlib import Path

from coref.formats.files import BYTE_ORDER_MARK, MAX_RECORD_LENGTH, BrokenFileError, open_text
from coref.formats.spreadsheets import as_typed, is_from_spreadsheet

_BLANK_LINES = re.compile(r"\n[ \t\n]*\n")
_CHUNK_LENGTH = 1 << 16


def blocks(path: Path) -> Iterator[tuple[range, str]]:
    """The runs of lines between blank ones, each with its lines' numbers and a final line break."""
    line, rest = 1, "\n"  # `rest` starts with the line break before line number `line`
    with open_text(path) as file:
        padded = is_from_spreadsheet(file.readline(_CHUNK_LENGTH))
        file.seek(0)
        while True:
            chunk = file.read(max(_CHUNK_LENGTH, len(rest)))
            if padded:
                chunk = as_typed(chunk + file.readline(MAX_RECORD_LENGTH))
            text, at = rest + (chunk or "\n\n"), 1
            if BYTE_ORDER_MARK in text:
                text = text.replace(f"\n{BYTE_ORDER_MARK}", "\n")
            for blank in _BLANK_LINES.finditer(text):
                block = text[at : blank.start() + 1]
                lines = range(line, line + block.count("\n"))
                if block:
                    yield lines, block
                line, at = lines.stop + blank[0].count("\n") - 1, blank.end()
            if not chunk:
                return
            if len(rest := text[at - 1 :]) > MAX_RECORD_LENGTH:
                raise BrokenFileError(path, line, f"No blank line follows within {MAX_RECORD_LENGTH:,} characters.")


def tab_columns(rows: str, width: int) -> list[list[str]] | None:
    """The columns of a block, if each of its rows has `width` cells between tabs."""
    marked = rows.replace("\n", "\t\n\t")  # each line break becomes a cell, which shows where rows end
    cells, count, step = marked.split("\t"), (len(marked) - len(rows)) // 2, width + 1
    if len(cells) != step * count + 1 or cells[width::step].count("\n") != count:
        return None
    return [cells[column:-1:step] for column in range(width)]
