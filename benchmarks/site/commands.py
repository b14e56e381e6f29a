"""Each command, as a process of its own. The seconds include its start."""

import shlex
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.large_files import run_command
from benchmarks.site.corpora import environment
from benchmarks.site.imports import write_import
from benchmarks.site.study import ANNOTATORS, MANAGER, SEEDS, SLUG, Stage, longest, stage_of
from goldthread.commands import COMMANDS
from tests.server import Server

_IMPORTED = 100
_GOLD_SHARE = sum(stage_of(seed) == Stage.GOLD for seed in range(SEEDS)) / SEEDS
_NOT_TIMED = {
    "worker": "runs until it is stopped",
    "train": "see benchmarks.resolvers",
    "restore-text": "needs the sources of a text-free release",
}


def measure(home: Path, documents: int, threads: Path, *, whole_corpus: bool) -> list[list[str]]:
    """On a folder that may be changed. Without `whole_corpus`, the slow ones that read all of it are left out."""
    with TemporaryDirectory(dir=home.parent) as name:
        scratch, project, gold = Path(name), f"--project {SLUG}", round(documents * _GOLD_SHARE)
        source = write_import(scratch, threads, _IMPORTED)
        # Each with the documents that it works through, where that is more than one.
        lines = {
            f"login-link {ANNOTATORS[0]}": 0,
            f"api-token {MANAGER}": 0,
            f"agreement {project}": documents,
            f"erase {project} --document {longest(Stage.ANNOTATED)} --comment c2 --yes": 0,
            f"import {source} {project}": _IMPORTED,
        }
        if whole_corpus:
            lines |= {
                f"export {project} --output {scratch}/gold.conll": gold,
                f"convert {scratch}/gold.conll {scratch}/gold.conllu": gold,
                f"score {scratch}/gold.conll {scratch}/gold.conllu": gold,
                f"scrape {source}": _IMPORTED,
                f"resolve {threads}/a.jsonl {scratch}/resolved.jsonl --resolver rules": 0,
                f"evaluate {project} --layer {ANNOTATORS[0]}": gold // 3,  # the share that they annotated
                f"release v2 {project} --format conll2012 --output {scratch}/v2.zip": gold,
                f"backup {scratch}/backup": documents,
            }
        start = time.perf_counter()
        with Server(home):
            rows = [["serve", f"{time.perf_counter() - start:.1f}", "", ""]]
            rows += (_row(line, count, home) for line, count in lines.items() if line.startswith("login-link"))
        rows += (_row(line, count, home) for line, count in lines.items() if not line.startswith("login-link"))
        if whole_corpus:
            rows.append(_row(f"restore {scratch}/backup", documents, scratch / "restored"))
            rows += ([f"{name} ({_NOT_TIMED.get(name, 'MISSING')})", "", "", ""] for name in _missing(rows))
    return [[f"Command, on {documents:,} documents", "Seconds", "ms a document", "Peak MB"], *rows]


def _row(line: str, documents: int, home: Path) -> list[str]:
    arguments = shlex.split(line)
    run = run_command(arguments, b"\n", environment(home))
    each = f"{1000 * run.seconds / documents:.1f}" if documents else ""
    return [arguments[0], f"{run.seconds:.1f}", each, f"{run.megabytes:.0f}"]


def _missing(rows: list[list[str]]) -> list[str]:
    return sorted(COMMANDS.keys() - {row[0] for row in rows})
