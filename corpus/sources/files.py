"""One file to be read: its bytes unpacked, its text decoded, and what its beginning says about its kind."""

import codecs
import gzip
import hashlib
import io
import re
import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, TYPE_CHECKING, Any

from coref.errors import GoldthreadError
from corpus.sources.encodings import find_encoding
from corpus.sources.json_records import read_records
from corpus.sources.results import Provenance

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

MEGABYTE = 1 << 20
MAX_PAGE_SIZE = 32 * MEGABYTE

_HEAD_SIZE = 1 << 16
_SAMPLE_LINES = 100
_GZIP, _ZSTD = b"\x1f\x8b", b"\x28\xb5\x2f\xfd"
_ZSTD_OPTIONS: dict[int, int] = {zstd.DecompressionParameter.window_log_max: 31}  # the window of Pushshift's dumps
_BINARY = re.compile("[\x00-\x08\x0e-\x1a]")
_ROOT = re.compile(r"(?:\s+|<\?.*?>|<!--.*?-->|<!DOCTYPE[^>\[]*(?:\[.*?\]\s*)?>)*+<([\w:.-]+)", re.I | re.S)


def unpacked_limit(packed_size: int) -> int:
    """Text shrinks 5 to 20 times when it is compressed, and a bomb 1,000 times or more."""
    return max(256 * MEGABYTE, 200 * packed_size)


@dataclass(eq=False)
class SourceFile:
    path: Path
    name: str  # as reports show it
    chosen: bool = True  # by the user, as against found in a folder or zip
    url: str | None = None  # where it was fetched from

    @cached_property
    def provenance(self) -> Provenance:
        with self.path.open("rb") as stream:
            return Provenance(self.url or self.name, hashlib.file_digest(stream, "sha256").hexdigest())

    @property
    def unpacked_name(self) -> PurePosixPath:
        name = PurePosixPath(self.name)
        return name.with_suffix("") if name.suffix.lower() in (".gz", ".zst") else name

    @property
    def suffix(self) -> str:
        return self.unpacked_name.suffix.lower()

    @property
    def stem(self) -> str:
        return self.unpacked_name.stem

    @cached_property
    def is_compressed(self) -> bool:
        with self.path.open("rb") as stream:
            return stream.read(4).startswith((_GZIP, _ZSTD))

    def open(self) -> IO[bytes]:
        return io.BufferedReader(_Unpacking(self.path), _HEAD_SIZE) if self.is_compressed else self.path.open("rb")

    def open_text(self, newline: str | None = None) -> IO[str]:
        if self.is_compressed:
            self._refuse_bomb()
        return io.TextIOWrapper(self.open(), self.encoding, newline=newline)

    def _refuse_bomb(self) -> None:
        """Unpacking alone reaches the limit in a second, where reading the records on the way would take minutes."""
        with self.open() as stream:
            for _ in range(unpacked_limit(0) // MEGABYTE + 1):
                stream.read(MEGABYTE)

    def read_bytes(self) -> bytes:
        """All of a file that cannot be streamed: a page, a feed or a plain text."""
        with self.open() as stream:
            data = stream.read(MAX_PAGE_SIZE + 1)
        if len(data) > MAX_PAGE_SIZE:
            raise GoldthreadError(f"It is larger than {MAX_PAGE_SIZE // MEGABYTE} MB, the limit for its kind.")
        return data

    def read_text(self) -> str:
        return self.read_bytes().decode(self.encoding)

    def objects(self) -> Iterator[dict[str, Any]]:
        """The objects of a JSON file in which any fault spoils the rest."""
        with self.open_text() as stream:
            for record in read_records(stream):
                if record.value is None:
                    raise GoldthreadError(record.fault)
                yield record.value

    @cached_property
    def start(self) -> bytes:
        with self.open() as stream:
            return stream.read(_HEAD_SIZE)

    @cached_property
    def encoding(self) -> str:
        if self._is_utf16:
            return "utf-16"
        return find_encoding(self._sample(), self.head)

    def _sample(self) -> bytes:
        """The first lines that are not plain ASCII, however far into the file they are."""
        lines: list[bytes] = []
        with self.open() as stream:
            while len(lines) < _SAMPLE_LINES and (chunk := stream.read(MEGABYTE) + stream.readline(_HEAD_SIZE)):
                if not chunk.isascii():
                    lines += (line for line in chunk.splitlines(keepends=True) if not line.isascii())
        return b"".join(lines[:_SAMPLE_LINES])[:MEGABYTE]

    @cached_property
    def head(self) -> str:
        """The first characters, good enough to tell the kind. It is empty for a binary file."""
        text = self.start.decode("utf-16" if self._is_utf16 else "utf-8-sig", "replace")
        return "" if len(_BINARY.findall(text, 0, 1024)) > 8 else text.lstrip()

    @property
    def _is_utf16(self) -> bool:
        return self.start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))

    @cached_property
    def root(self) -> str:
        """The name of the first element, in lower case, if the file starts as XML or HTML does."""
        match = _ROOT.match(self.head)
        return match[1].lower() if match else ""

    @cached_property
    def record(self) -> dict[str, Any]:
        """The first object of a JSON file, or an empty one."""
        if not re.match(r'(?:\[\s*)*\{\s*["}]', self.head) and self.suffix not in (".json", ".jsonl", ".ndjson"):
            return {}
        with self.open_text() as stream:
            first = list(islice(read_records(stream), 2))
        for record in first:
            if record.value is not None:
                return record.value
        if first:
            raise GoldthreadError(first[0].fault)
        return {}

    def has_keys(self, *keys: str) -> bool:
        return all(key in self.record for key in keys)

    def forget_beginning(self) -> None:
        """A batch of many files would otherwise hold the start of each."""
        for name in ("start", "head", "record"):
            vars(self).pop(name, None)


class _Unpacking(io.RawIOBase):
    def __init__(self, path: Path) -> None:
        self._size = 0
        self._packed = path.open("rb")
        self._unpacked: io.BufferedIOBase = (
            gzip.GzipFile(fileobj=self._packed)
            if self._packed.peek(2).startswith(_GZIP)
            else zstd.ZstdFile(self._packed, options=_ZSTD_OPTIONS)
        )

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        try:
            size = self._unpacked.readinto(buffer)
        except (EOFError, zlib.error, gzip.BadGzipFile, zstd.ZstdError) as error:
            raise GoldthreadError(f"The compressed data is damaged or cut short: {error}.") from error
        self._size += size
        if self._size > unpacked_limit(self._packed.tell()):
            raise GoldthreadError("It unpacks to more than 200 times its size, as a compression bomb does.")
        return size

    def close(self) -> None:
        self._unpacked.close()
        self._packed.close()
        super().close()
