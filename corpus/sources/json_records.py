"""Streams the objects of a JSON file: one object, an array of them, or one a line."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from coref.errors import GoldthreadError

MAX_RECORD_LENGTH = 128 << 20

_MAX_BAD_IN_A_ROW = 100
_CHUNK = 1 << 18
_BETWEEN_RECORDS = re.compile(r"[\s,\[\]\ufeff]*")
_DECODER = json.JSONDecoder(strict=False)  # people type line breaks into strings


class Record(NamedTuple):
    line: int
    value: dict[str, Any] | None
    fault: str = ""  # why there is no value


def read_records(stream: IO[str]) -> Iterator[Record]:
    """A bad line costs only its own record. Any other fault ends the file with an error."""
    window = _Window(stream)
    bad_in_a_row = 0
    while window.move_to_record():
        line = window.line
        try:
            value = window.decode()
        except json.JSONDecodeError as error:
            where = line if window.is_one_a_line else line + error.doc.count("\n", window.position, error.pos)
            fault = f"Line {where} is not valid JSON: {error.msg.removesuffix(' at').removesuffix(' starting')}."
            bad_in_a_row += 1
            if bad_in_a_row > _MAX_BAD_IN_A_ROW or not window.is_one_a_line:
                raise GoldthreadError(f"{fault} Nothing after it was read.") from error
            window.drop_line()
            yield Record(line, None, fault)
        except ValueError as error:
            if isinstance(error, UnicodeError):
                raise
            raise GoldthreadError(f"The JSON at line {line} has a number with thousands of digits.") from error
        except RecursionError as error:
            raise GoldthreadError(f"The JSON at line {line} is nested too deeply.") from error
        else:
            bad_in_a_row = 0
            is_object = isinstance(value, dict)
            yield Record(line, value) if is_object else Record(line, None, f"Line {line} is not a JSON object.")
    if window.open_arrays:
        raise GoldthreadError("The JSON ends inside an array: the file is cut short.")


class _Window:
    """The part of the file that is in memory, which grows until it holds a whole record."""

    def __init__(self, stream: IO[str]) -> None:
        self._stream = stream
        self._text = ""
        self.position = 0
        self.line = 1
        self.open_arrays = 0

    @property
    def is_one_a_line(self) -> bool:
        """Whether the line here is followed by another record or by nothing, and not by more of the same."""
        end = self._text.find("\n", self.position)
        following = self._text[end : end + 200].lstrip("\n")[:1] if end >= 0 else ""
        return not self.open_arrays and following in ("", "{", "[")

    def move_to_record(self) -> bool:
        while True:
            between = _BETWEEN_RECORDS.match(self._text, self.position)
            assert between
            self.open_arrays += between[0].count("[") - between[0].count("]")
            if self.open_arrays > 3:
                raise GoldthreadError(f"The JSON at line {self.line} is nested too deeply.")
            self._move(between.end())
            if self.position < len(self._text):
                return True
            if not self._grow():
                return False

    def decode(self) -> Any:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self.position)
            except json.JSONDecodeError as error:
                is_cut = error.msg.startswith("Unterminated") or error.pos > len(self._text) - 256
                if not (is_cut and self._grow()):
                    raise
            else:
                self._move(end)
                return value

    def drop_line(self) -> None:
        while (end := self._text.find("\n", self.position)) < 0 and self._grow():
            pass
        self._move(len(self._text) if end < 0 else end)

    def _move(self, position: int) -> None:
        self.line += self._text.count("\n", self.position, position)
        self.position = position

    def _grow(self) -> bool:
        held = len(self._text) - self.position
        if held >= MAX_RECORD_LENGTH:
            raise GoldthreadError(f"The JSON at line {self.line} is over {MAX_RECORD_LENGTH >> 20} MB in one object.")
        more = self._stream.read(max(_CHUNK, min(3 * held, MAX_RECORD_LENGTH - held)))
        if more:
            self._text, self.position = self._text[self.position :] + more, 0
        return bool(more)
