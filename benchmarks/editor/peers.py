"""Label Studio and Potato, timed by drivers that are kept outside this repository and run as they are."""

import json
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

from benchmarks.editor.texts import for_peers
from coref.document import Document
from tests.chromium import system_chromium

LABEL_STUDIO = "Label Studio"
POTATO = "Potato"
START_SECONDS = 300
# A driver's line of JSON. `shown` and `link` are in milliseconds; `shown` is absent if the driver gave up.
Run = dict[str, Any]


class Peers:
    def __init__(self, drivers: Path, venvs: Path) -> None:
        """`venvs` holds the virtual environments label-studio and potato."""
        self.drivers, self.venvs = drivers.resolve(), venvs.resolve()

    def time(self, short: Document, long: Document, *, slow: bool) -> dict[tuple[str, str], list[Run]]:
        """By tool and document. Only one peer runs at a time. Potato gets the long document only if `slow`."""
        with tempfile.TemporaryDirectory(prefix="goldthread-peers-") as scratch:
            work = Path(scratch)
            (work / "docs").mkdir()
            for document in (short, long):
                (work / "docs" / f"{document.thread.id}.json").write_text(json.dumps(for_peers(document)))
            runs = self._label_studio(work, short.thread.id, long.thread.id)
            for name, count in [(short.thread.id, 3), (long.thread.id, 1)][: 1 + slow]:
                runs[POTATO, name] = self._potato(work, name, count)
        return runs

    def _label_studio(self, work: Path, short: str, long: str) -> dict[tuple[str, str], list[Run]]:
        with self._serving("ls_serve.sh", work, self.venvs / "label-studio", work / "label-studio") as url:
            self._drive("ls_load.py", url, work / "docs", work / "state.json")

            def run(name: str, edits: int) -> Run:
                return json.loads(self._drive("ls_bench.py", url, work / "state.json", name, work, edits))

            return {(LABEL_STUDIO, short): [run(short, n) for n in (0, 0, 3)], (LABEL_STUDIO, long): [run(long, 0)]}

    def _potato(self, work: Path, name: str, count: int) -> list[Run]:
        document = work / "docs" / f"{name}.json"
        with self._serving("potato_serve.sh", work, self.venvs / "potato", work / f"potato-{name}", document) as url:
            return [json.loads(self._drive("potato_bench.py", url, document, work, 0)) for _ in range(count)]

    def _drive(self, driver: str, url: str, *arguments: object) -> str:
        command = [sys.executable, self.drivers / driver, url, system_chromium(), *arguments]
        result = subprocess.run(list(map(str, command)), capture_output=True, text=True)
        # One that runs out of time fails too, but prints what it has.
        if result.returncode and not result.stdout:
            raise RuntimeError(f"{driver} failed:\n{result.stderr}")
        return result.stdout

    @contextmanager
    def _serving(self, driver: str, work: Path, *arguments: Path) -> Iterator[str]:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        log = work / f"{driver}.log"
        with log.open("w") as output:
            process = psutil.Popen([self.drivers / driver, *arguments, str(port)], stdout=output, stderr=output)
        try:
            deadline = time.monotonic() + START_SECONDS
            while not _is_listening(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"{driver} did not start:\n{log.read_text()}")
                time.sleep(0.5)
            yield f"http://127.0.0.1:{port}"
        finally:
            with suppress(psutil.NoSuchProcess):
                for each in [*process.children(recursive=True), process]:
                    each.kill()
            process.wait()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
