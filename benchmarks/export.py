"""Time and memory of exporting a large corpus: `python -m benchmarks.export FILE`.

FILE is an annotated file, such as threads with entities. Its documents are stored as gold again and again.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from coref.document import Document
from coref.formats import read_documents
from coref.report import Report
from coref.tokens import tokenised
from goldthread.services import connected
from tests.server import COMMAND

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
    copies = _copies([tokenised(document) for document in read_documents(args.file, Report())])

    with tempfile.TemporaryDirectory() as folder:
        os.environ["GOLDTHREAD_HOME"] = f"{folder}/home"
        with connected():
            print(f"{'':<22}{'tokens':>10}{'seconds':>9}{'CPU':>7}{'peak MB':>9}   target: under 20 s, flat memory")
            for size, formats in ((_SMALL, _FORMATS[:1]), (_LARGE, _FORMATS)):
                tokens = _fill(copies, size)
                for name in formats:
                    _row(f"export {name}", tokens, "export", "--format", name, "--output", f"{folder}/{name}")
                if args.release:
                    _row("release", tokens, "release", f"v{size}", "--output", f"{folder}/release.zip")


def _copies(documents: list[Document]) -> Iterator[Document]:
    """Each has another last word, or it would be recognised as the document that is there already."""
    for number in count():
        document = documents[number % len(documents)]
        title, article, *comments = document.thread.posts
        posts = (title, replace(article, text=f"{article.text} {number}"), *comments)
        yield replace(document, thread=replace(document.thread, id=f"copy-{number}", url=None, posts=posts))


def _fill(copies: Iterator[Document], size: int) -> int:
    """Store gold until the project has this many tokens, and count its agreement as the worker would have."""
    from django.db import connection

    from annotator.agreement.counting import count_changed
    from tests import stored

    project = stored.project("large")
    tokens = sum(project.documents.values_list("token_count", flat=True))
    while tokens < size:
        tokens += stored.layer(next(copies), "gold", slug=project.slug).document.token_count
    count_changed(project)
    connection.cursor().execute("ANALYZE")
    return tokens


def _row(title: str, tokens: int, *command: str) -> None:
    began = time.perf_counter()
    output = subprocess.check_output(
        [sys.executable, "-c", _MEASURE, *COMMAND, *command, "--project", "large"], text=True
    )
    seconds, (cpu, memory) = time.perf_counter() - began, map(float, output.split())
    print(f"{title:<22}{tokens:>10,}{seconds:>9.1f}{cpu:>7.1f}{memory:>9.0f}", flush=True)


if __name__ == "__main__":
    main()
