"""Time and memory of exporting a large corpus: `python -m benchmarks.export FILE`.

FILE is an annotated file, such as threads with entities. Its documents are stored as gold again and again.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from copy import copy
from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING, Any

from coref.formats import read_documents
from coref.parsing import parse
from coref.report import Report
from goldthread.services import connected
from tests.server import COMMAND

if TYPE_CHECKING:
    from annotator.models import Layer

_PROJECT = "large"
_SMALL, _LARGE = 100_000, 1_000_000
_FORMATS = ("conll2012", "corefud", "jsonlines", "goldthread")
# A child would inherit this process's peak memory, so a small one in between starts the command and measures it.
_MEASURE = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--release", action="store_true", help="also time a release in those four formats")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        os.environ["GOLDTHREAD_HOME"] = f"{folder}/home"
        with connected():
            originals = _store(args.file)
            print(f"{'':<22}{'tokens':>10}{'seconds':>9}{'CPU':>7}{'peak MB':>9}   target: under 20 s, flat memory")
            for size, formats in ((_SMALL, _FORMATS[:1]), (_LARGE, _FORMATS)):
                tokens = _fill(originals, size)
                for name in formats:
                    _row(f"export {name}", tokens, "export", "--format", name, "--output", f"{folder}/{name}")
                if args.release:
                    _row("release", tokens, "release", f"v{size}", "--output", f"{folder}/release.zip")


def _store(file: Path) -> list["Layer"]:
    """As gold, with the tags and trees that pre-annotation gives a document."""
    from tests import stored

    return [stored.layer(parse(document), "gold", slug=_PROJECT) for document in read_documents(file, Report())]


def _fill(originals: list["Layer"], size: int) -> int:
    """Copy rows until the project has this many tokens: importing them would take most of the benchmark's time."""
    from django.db import connection

    from annotator.agreement.counting import count_changed

    project = originals[0].document.project
    tokens = sum(project.documents.values_list("token_count", flat=True))
    for layer in cycle(originals):
        if tokens >= size:
            break
        document = _copied([layer.document], name=f"copy-{tokens}")[0]
        _copied(layer.document.posts.all(), document_id=document.pk)
        _copied(layer.records.all(), layer_id=_copied([layer], document_id=document.pk)[0].pk)
        tokens += document.token_count
    connection.cursor().execute("ANALYZE")
    count_changed(project)  # as the worker would have
    return tokens


def _copied(rows: Iterable[Any], **changes: object) -> list[Any]:
    copies = [copy(row) for row in rows]
    for row in copies:
        vars(row).update(changes, id=None)
    return type(copies[0]).objects.bulk_create(copies) if copies else []


def _row(title: str, tokens: int, *command: str) -> None:
    began = time.perf_counter()
    output = subprocess.check_output(
        [sys.executable, "-c", _MEASURE, *COMMAND, *command, "--project", _PROJECT], text=True
    )
    seconds, (cpu, memory) = time.perf_counter() - began, map(float, output.split())
    print(f"{title:<22}{tokens:>10,}{seconds:>9.1f}{cpu:>7.1f}{memory:>9.0f}", flush=True)


if __name__ == "__main__":
    main()
