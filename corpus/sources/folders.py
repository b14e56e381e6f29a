"""Lists the files of folders and zips, in name order."""

import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from coref.errors import GoldthreadError
from corpus.sources.failures import attempt_each
from corpus.sources.files import MEGABYTE, SourceFile, unpacked_limit
from corpus.sources.results import Skipped

MAX_ZIP_FILES = 50_000
MAX_ZIP_SIZE = 16_384 * MEGABYTE
MAX_ZIP_DEPTH = 3

_SYSTEM_FILES = {"__MACOSX", "Thumbs.db", "desktop.ini"}
_BESIDE_EXPORTS = (".map.jsonl", ".report.txt", ".report.json")
# Office documents are zips too.
_DOCUMENT_PARTS = {"[Content_Types].xml", "mimetype"}


def list_files(path: Path, name: str, scratch: Path) -> Iterator[SourceFile | Skipped]:
    """The file itself, or those inside it. Zips are unpacked into `scratch`."""
    return attempt_each(name, _Listing(scratch).files(path, name, chosen=True, depth=0))


class _Listing:
    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        # What the outermost zip may still unpack. The zips inside it draw on the same allowance.
        self._bytes_left = self._files_left = 0

    def files(self, path: Path, name: str, *, chosen: bool, depth: int) -> Iterator[SourceFile | Skipped]:
        if path.is_dir():
            yield from self._folder(path, name, depth, chosen)
        elif not path.is_file():
            raise GoldthreadError("There is no such file or folder. A URL starts with https:// or http://.")
        elif _is_archive(path):
            yield from self._folder(self._unzip(path, depth), name, depth + 1, chosen)
        else:
            yield SourceFile(path, name, chosen)

    def _folder(self, folder: Path, name: str, depth: int, chosen: bool) -> Iterator[SourceFile | Skipped]:
        paths = sorted(filter(_is_content, folder.iterdir()))
        if chosen and not paths:
            raise GoldthreadError("There are no files in it.")
        for path in paths:
            inner = f"{name}/{path.name}"
            yield from attempt_each(inner, self.files(path, inner, chosen=False, depth=depth))

    def _unzip(self, path: Path, depth: int) -> Path:
        if depth >= MAX_ZIP_DEPTH:
            raise GoldthreadError(f"Zips are nested more than {MAX_ZIP_DEPTH} deep.")
        if not depth:
            self._bytes_left, self._files_left = min(MAX_ZIP_SIZE, unpacked_limit(path.stat().st_size)), MAX_ZIP_FILES
        with zipfile.ZipFile(path) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            self._allow(members)
            folder = Path(tempfile.mkdtemp(dir=self._scratch))
            for member in members:
                steps = PurePosixPath(member.filename.replace("\\", "/")).parts
                target = folder.joinpath(*(step.replace(":", "_") for step in steps if step.strip("/.")))
                target.parent.mkdir(parents=True, exist_ok=True)
                while target.exists():  # a zip may hold one name twice
                    target = target.with_name(f"_{target.name}")
                with archive.open(member) as packed, target.open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
        return folder

    def _allow(self, members: list[zipfile.ZipInfo]) -> None:
        """The stated sizes can be trusted: zipfile reads no further than they say."""
        size = sum(member.file_size for member in members)
        if any(member.flag_bits & 1 for member in members):
            raise GoldthreadError("The zip has a password. Unpack it first.")
        if len(members) > self._files_left:
            raise GoldthreadError(f"The zip holds more than {MAX_ZIP_FILES:,} files, which is the limit.")
        if size > self._bytes_left:
            raise GoldthreadError(
                f"The zip would unpack to {size // MEGABYTE:,} MB; the limit for a zip of its size is "
                f"{self._bytes_left // MEGABYTE:,} MB."
            )
        self._bytes_left -= size
        self._files_left -= len(members)


def _is_archive(path: Path) -> bool:
    with path.open("rb") as stream:
        if stream.read(4) not in (b"PK\x03\x04", b"PK\x05\x06"):
            return False
    with zipfile.ZipFile(path) as archive:
        return _DOCUMENT_PARTS.isdisjoint(archive.namelist())


def _is_content(path: Path) -> bool:
    if path.name.startswith((".", "~$")) or path.name.endswith(_BESIDE_EXPORTS) or path.name in _SYSTEM_FILES:
        return False
    if not path.is_dir():
        return True
    # A browser saves a page's pictures, scripts and frames in NAME_files.
    page = path.name.removesuffix("_files")
    is_assets = page != path.name and any(path.with_name(page + suffix).exists() for suffix in (".html", ".htm"))
    return not is_assets and not path.is_symlink()
