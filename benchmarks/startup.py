"""How long Goldthread takes to start, and what it holds when idle: `python -m benchmarks.startup`."""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import requests

from tests.server import COMMAND, Server

_MEGABYTE = 1024 * 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fresh-clone", action="store_true", help="also time scripts/run in a new clone")
    fresh_clone = parser.parse_args().fresh_clone

    rows = [("goldthread --help", "0.5 s", f"{statistics.median(_seconds(_help) for _ in range(5)):.2f} s")]
    began = time.perf_counter()
    with Server() as server:
        rows.append(("start on a new data folder", "", f"{time.perf_counter() - began:.1f} s"))
        starts = []
        for _ in range(3):
            server.stop()
            starts.append(_seconds(server.start))
        rows.append(("later start", "5 s", f"{statistics.median(starts):.1f} s"))
        with ThreadPoolExecutor(16) as visitors:  # Each web thread opens its database connection on first use.
            list(visitors.map(requests.get, [server.url, f"{server.url}/healthz"] * 100))
        rows += _memory_rows(server.processes())
    if fresh_clone:
        rows.append(("first start, with installing", "180 s", f"{_first_start_seconds():.0f} s"))
    for row in [("", "target", "measured"), *rows]:
        print("{:<30}{:>8}{:>10}".format(*row))


def _memory_rows(processes: list[psutil.Process]) -> Iterator[tuple[str, str, str]]:
    """RSS counts a shared page once for each process, so its sum is an upper bound. PSS (Linux only) counts it once."""
    for measure in ("pss", "rss") if sys.platform == "linux" else ("rss",):
        sizes = (process.memory_full_info() if measure == "pss" else process.memory_info() for process in processes)
        total = sum(getattr(size, measure) for size in sizes)
        yield f"idle memory, sum of {measure.upper()}", "600 MB", f"{total / _MEGABYTE:.0f} MB"


def _help() -> None:
    subprocess.run([*COMMAND, "--help"], check=True, stdout=subprocess.DEVNULL)


def _first_start_seconds() -> float:
    with tempfile.TemporaryDirectory() as clone:
        subprocess.run(["git", "clone", "--quiet", Path(__file__).parents[1], clone], check=True)
        server = Server(PIP_NO_CACHE_DIR="1")
        server.command = [f"{clone}/scripts/run"]
        began = time.perf_counter()
        with server:
            return time.perf_counter() - began


def _seconds(action: Callable[[], None]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


if __name__ == "__main__":
    main()
