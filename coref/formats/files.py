"""Opening input files, saying where one is broken, and JSON lines."""

import gzip
import json
import zlib
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from io import BufferedReader, TextIOWrapper
from pathlib import Path
from typing import TextIO

from coref.errors import GoldthreadError

# Of a JSON line, or a file that is read whole. The longest posts with all their tokens stay below it.
MAX_RECORD_LENGTH = 250_000_000
# Files from Windows that were joined into one have it at the start of later lines too.
BYTE_ORDER_MARK = "\ufeff"


def place(path: Path, line: int | None = None) -> str:
    return str(path) if line is None else f"{path}, line {line}"


class BrokenFileError(GoldthreadError):
    def __init__(self, path: Path, line: int | None, cause: object) -> None:
        super().__init__(f"{place(path, line)}: {cause}")


@contextmanager
def located(path: Path, line: int | None) -> Iterator[None]:
    """Add the file and line to errors that lack them."""
    try:
        yield
    except BrokenFileError:
        raise
    except GoldthreadError as error:
        raise BrokenFileError(path, line, error) from error


def stem(path: Path) -> str:
    return Path(path.name.removesuffix(".gz")).stem


def text_beside(path: Path, *names: str) -> Path:
    """The text that a file of annotations points into: the first of these names, whose suffix may be in capitals."""
    for candidate in map(path.with_name, names):
        for spelled in (candidate, candidate.with_suffix(candidate.suffix.upper())):
            if spelled.is_file():
                return spelled
    raise BrokenFileError(path, None, f"Its text is missing. Put {names[0]} beside it.")


@contextmanager
def open_bytes(path: Path) -> Iterator[BufferedReader | gzip.GzipFile]:
    """Gzipped or not."""
    try:
        with path.open("rb") as file:
            yield gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise BrokenFileError(path, None, f"The gzip file is damaged or cut short ({error}).") from error


@contextmanager
def open_text(path: Path, *, newline: str | None = None, errors: str = "strict") -> Iterator[TextIO]:
    """UTF-8, or the UTF-16 that a byte order mark names. Nothing is guessed."""
    with open_bytes(path) as raw:
        start = raw.peek(2)[:2]
        if b"\0" in start:
            raise BrokenFileError(path, None, "It is not text, or is UTF-16 with no byte order mark. Save it as UTF-8.")
        wide = start in (BOM_UTF16_LE, BOM_UTF16_BE)
        try:
            with TextIOWrapper(raw, "utf-16" if wide else "utf-8-sig", errors, newline) as file:
                yield file
        except UnicodeDecodeError as error:
            with open_text(path, errors="replace") as file:
                line = next((n for n, text in enumerate(file, 1) if "\ufffd" in text), None)
            hint = f"it has the byte {error.object[error.start]:#04x}, as Latin-1 or Windows-1252 do. Save it as UTF-8"
            cause = "The UTF-16 is damaged or cut short." if wide else f"The file is not in UTF-8: {hint}."
            raise BrokenFileError(path, line, cause) from error


def read_text(path: Path, *, newline: str | None = None) -> str:
    with open_text(path, newline=newline) as file:
        return _limited(file.read(MAX_RECORD_LENGTH), path, None)


def json_records(path: Path) -> Iterator[tuple[int, object]]:
    """Each record with its line number: one a line, or else one indented object, or one array of them."""
    with open_text(path) as file:
        first = True
        for number, line in enumerate(iter(partial(file.readline, MAX_RECORD_LENGTH), ""), 1):
            line = line.removeprefix(BYTE_ORDER_MARK)
            if not line or line.isspace():
                continue
            if first and (line.lstrip().startswith("[") or line.strip() == "{"):
                line += file.read(MAX_RECORD_LENGTH)
            value = _parse(_limited(line, path, number), path, number)
            yield from ((number, record) for record in (value if first and isinstance(value, list) else [value]))
            first = False


def json_line(value: object) -> str:
    line = json.dumps(value, ensure_ascii=False)
    for separator in "\x85\u2028\u2029":  # str.splitlines() would cut the line at these
        line = line.replace(separator, f"\\u{ord(separator):04x}")
    return line + "\n"


def _parse(text: str, path: Path, line: int) -> object:
    try:
        return json.loads(text.rstrip(), parse_float=_number)
    except json.JSONDecodeError as error:
        cause = f"This is not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}."
        raise BrokenFileError(path, line + error.lineno - 1, cause) from error
    except (RecursionError, ValueError) as error:
        raise BrokenFileError(path, line, "The JSON is nested too deeply, or has too long a number.") from error


def _number(written: str) -> float:
    """pandas writes the whole numbers of a column that has gaps as `3.0`."""
    return int(written[:-2]) if written.endswith(".0") else float(written)


def _limited(text: str, path: Path, line: int | None) -> str:
    if len(text) >= MAX_RECORD_LENGTH:
        raise BrokenFileError(path, line, f"One document may have at most {MAX_RECORD_LENGTH:,} characters of markup.")
    return text
