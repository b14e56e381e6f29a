"""The data folders that the benchmark runs on. They are kept, and built again only when what makes them has changed."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from pkgutil import resolve_name
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.site.study import SEEDS
from goldthread.services import connected

_HERE = Path(__file__).parent
_RECIPE = [
    *sorted(_HERE.parents[1].glob("*/migrations/0*.py")),
    *(_HERE / f"{name}.py" for name in ("study", "texts", "seeding", "multiplying")),
]
_connection = ExitStack()


@dataclass(frozen=True)
class Corpora:
    folder: Path
    threads: Path

    def home(self, documents: int) -> Path:
        """Leave it as it is: change only a `copy`."""
        home, recipe = self.folder / str(documents), self.folder / f"{documents}.recipe"
        files = [*_RECIPE, *sorted(self.threads.glob("[ab].jsonl"))]
        digest = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
        if not (recipe.exists() and recipe.read_text() == digest):
            recipe.unlink(missing_ok=True)
            self._build(home, documents)
            recipe.write_text(digest)
        return home

    @contextmanager
    def copy(self, documents: int) -> Iterator[Path]:
        home = self.home(documents)
        with TemporaryDirectory(dir=self.folder) as scratch:
            yield _copy(home, Path(scratch, "home"))

    def _build(self, home: Path, documents: int) -> None:
        seeds = None if documents == SEEDS else self.home(SEEDS)
        print(f"Building {documents:,} documents in {home}…", file=sys.stderr)
        shutil.rmtree(home, ignore_errors=True)
        if seeds:
            _copy(seeds, home)
        with process_on(home) as call:
            call("multiplying:multiply", documents) if seeds else call("seeding:seed", self.threads)


def environment(home: Path) -> dict[str, str]:
    return os.environ | {"GOLDTHREAD_HOME": str(home), "DATABASE_URL": "", "CELERY_BROKER_URL": ""}


@contextmanager
def process_on(home: Path) -> Iterator[Callable[..., Any]]:
    """Yields a function that calls "module:function" of this package in a process that uses this data folder.

    Django can be set up only once in a process.
    """
    with ProcessPoolExecutor(1, get_context("spawn"), _connect, (home,)) as pool:
        try:
            yield lambda function, *arguments: pool.submit(_call, function, *arguments).result()
        finally:
            pool.submit(_disconnect)


def _connect(home: Path) -> None:
    os.environ.update(environment(home))
    _connection.enter_context(connected())


def _call(function: str, *arguments: object) -> Any:
    return resolve_name(f"{__package__}.{function}")(*arguments)


def _disconnect() -> None:
    _connection.close()


def _copy(home: Path, to: Path) -> Path:
    subprocess.run(["cp", "-a", home, to], check=True)  # shutil would not keep the database's owner
    return to
