"""The file: a zip of a manifest and of each table's rows, in the text format of PostgreSQL's COPY."""

import io
import json
import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from coref.errors import GoldthreadError

BUFFER_BYTES = 1024**2
_MANIFEST = "goldthread-backup.json"
_FORMAT = 1


@dataclass(frozen=True)
class Manifest:
    release: str
    made: str
    secret_key: str
    migrations: list[str]  # such as "corpus.0001_initial"
    columns: dict[str, list[str]]  # by table
    last_ids: dict[str, int]  # by "table.column"


@dataclass(frozen=True)
class BackupFile:
    manifest: Manifest
    _zip: ZipFile

    def rows_to_read(self, table: str) -> IO[bytes]:
        return self._zip.open(_member(table))

    def rows_to_write(self, table: str) -> IO[bytes]:
        member = self._zip.open(_member(table), "w", force_zip64=True)
        return io.BufferedWriter(member, BUFFER_BYTES)


@contextmanager
def created(path: Path, manifest: Manifest) -> Iterator[BackupFile]:
    """Only its owner can read it. It takes its name once it is whole and on disk, so a failure harms no older one."""
    path = path.resolve()
    if path.exists() and not path.is_file():
        raise GoldthreadError(f"{path} is not a file. Give the backup a name, such as goldthread.zip.")
    draft = None
    try:
        descriptor, draft = tempfile.mkstemp(prefix=f".{path.name}.", dir=path.parent)
        with os.fdopen(descriptor, "wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                archive.writestr(_MANIFEST, json.dumps({"format": _FORMAT, **asdict(manifest)}, indent=1))
                yield BackupFile(manifest, archive)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    except OSError as error:
        raise GoldthreadError(f"Cannot write the backup {path}: {error.strerror}.") from error
    finally:
        if draft:
            Path(draft).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    os.fsync(folder)  # or a power cut could undo the renaming
    os.close(folder)


@contextmanager
def opened(path: Path) -> Iterator[BackupFile]:
    """Reads it all once, so that damage is found before anything is changed."""
    if not path.is_file():
        raise GoldthreadError(f"There is no file {path}.")
    with path.open("rb") as file:
        try:
            archive = ZipFile(file)
            manifest = _read_manifest(archive)
            if archive.testzip() or {_member(table) for table in manifest.columns} - set(archive.namelist()):
                raise BadZipFile
        except (BadZipFile, zlib.error, EOFError, OSError, KeyError, TypeError, ValueError, RuntimeError) as error:
            file.seek(0)
            is_ours = _MANIFEST.encode() in file.read(100)  # A zip opens with its first member's name.
            fault = "is damaged or cut short. Use another copy" if is_ours else "is not a Goldthread backup"
            raise GoldthreadError(f"{path} {fault}. Nothing was changed.") from error
        yield BackupFile(manifest, archive)


def from_a_newer_release(release: object) -> GoldthreadError:
    return GoldthreadError(
        f"The backup was made by a newer Goldthread ({release}). Upgrade, and restore it then. Nothing was changed."
    )


def _read_manifest(archive: ZipFile) -> Manifest:
    with archive.open(_MANIFEST) as member:
        fields = dict(json.loads(member.read(BUFFER_BYTES)))
    if fields.pop("format") > _FORMAT:
        raise from_a_newer_release(fields.get("release"))
    return Manifest(**fields)


def _member(table: str) -> str:
    return f"tables/{table}.tsv"
