"""Zips whose bytes depend on nothing but their files' names and contents."""

import shutil
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_UNIX = 3


def files_in(folder: Path) -> dict[str, Path]:
    """By their paths from the folder, in order."""
    return dict(sorted((path.relative_to(folder).as_posix(), path) for path in folder.rglob("*") if path.is_file()))


def write_zip(folder: Path, target: Path | IO[bytes]) -> None:
    with ZipFile(target, "w") as archive:
        for name, path in files_in(folder).items():
            entry = ZipInfo(name)
            entry.compress_type, entry.create_system, entry.external_attr = ZIP_DEFLATED, _UNIX, 0o100644 << 16
            entry.file_size = path.stat().st_size  # so that a large one gets ZIP64
            with path.open("rb") as source, archive.open(entry, "w") as packed:
                shutil.copyfileobj(source, packed)
