"""Finding PostgreSQL's programs, and running them under an account that they accept."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from coref import downloads
from goldthread.home import unprivileged_account

_OLDEST_VERSION = 15  # The first in which ICU can be a database's locale.
_DOWNLOADED_VERSION = 17
# Debian, Red Hat, and Homebrew on Arm and Intel keep the server's programs off the PATH.
_USUAL_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql@*/bin",
    "usr/local/opt/postgresql@*/bin",
)


@dataclass(frozen=True)
class Programs:
    folder: Path

    def run(self, name: str, *arguments: str, **options: Any) -> subprocess.CompletedProcess[str]:
        if account := unprivileged_account():
            options |= {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}
        return subprocess.run(
            [self.folder / name, *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            cwd="/",
            # PGDATA, PGPORT and the like are meant for the user's other databases.
            env={key: value for key, value in os.environ.items() if not key.startswith("PG")} | {"LC_ALL": "C"},
            **options,
        )

    def major_version(self) -> int | None:
        """None if the server is missing or cannot be run, as where only the client is installed."""
        with suppress(OSError):
            if found := re.search(r"\(PostgreSQL\) (\d+)", self.run("postgres", "--version").stdout):
                return int(found[1])
        return None


def candidates(version: int | None = None) -> Iterator[Programs]:
    """The system's installations of that major version (by default, of any recent one), then conda-forge's."""
    folders = [Path(on_path).resolve().parent] if (on_path := shutil.which("postgres")) else []
    folders += [folder for pattern in _USUAL_FOLDERS for folder in sorted(Path("/").glob(pattern), reverse=True)]
    for programs in map(Programs, dict.fromkeys(folders)):
        found = programs.major_version()
        if found and found >= _OLDEST_VERSION and version in (None, found):
            yield programs
    yield Programs(downloads.programs("postgresql", str(version or _DOWNLOADED_VERSION)))


@contextmanager
def lent(*folders: Path) -> Iterator[tuple[list[str], list[int]]]:
    """Give folders to PostgreSQL's account. Yields the names by which it reaches them, and descriptors to pass on.

    That account may be unable to enter the folders above them, as in /root. On Linux an open descriptor leads
    straight in. Elsewhere the data folder is made passable, and those above it must be so already.
    """
    names, descriptors = [str(folder) for folder in folders], []
    if account := unprivileged_account():
        for folder in folders:
            if folder.stat().st_uid != account.pw_uid:
                for path in [*folder.rglob("*"), folder]:
                    os.lchown(path, account.pw_uid, account.pw_gid)
            if sys.platform != "linux":
                folder.parent.chmod(folder.parent.stat().st_mode | 0o011)
        if sys.platform == "linux":
            descriptors = [os.open(folder, os.O_RDONLY) for folder in folders]
            names = [f"/proc/self/fd/{descriptor}" for descriptor in descriptors]
    try:
        yield names, descriptors
    finally:
        for descriptor in descriptors:
            os.close(descriptor)
