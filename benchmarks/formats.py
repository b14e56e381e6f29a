"""CorefUD beside udapi, and the export of a million tokens in each format.

python -m benchmarks.formats DATA, where DATA has formats/corefud/GUM_*.conllu and threads/a.jsonl.
"""

import argparse
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from coref.document import Document
from coref.formats import WRITABLE, read_documents, write_documents
from coref.report import Report
from coref.tokens import tokenised

COPIES = 30
ROUNDS = 3
GOLDTHREAD = "from goldthread.cli import main; main()"
# Until its entities are asked for, udapi leaves the brackets as text.
UDAPI = "import sys, udapi; d = udapi.Document(sys.argv[1]); assert d.coref_entities; d.store_conllu(sys.argv[2])"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    with TemporaryDirectory() as temporary:
        _beside_udapi(data, Path(temporary))
        print(f"\n{'Export':<12}{'1M tokens, CPU s':>18}{'peak MB at 100k':>17}{'peak MB at 1M':>15}")
        for format in WRITABLE:
            (_, small), (seconds, large) = (
                _apart(_export, data, Path(temporary, f"{format}-{tokens}"), format, tokens)
                for tokens in (10**5, 10**6)
            )
            print(f"{format:<12}{seconds:>18.1f}{small:>17.0f}{large:>15.0f}")


def _beside_udapi(data: Path, folder: Path) -> None:
    """On GUM's own files, whose lemmas and features only udapi keeps, and on our export, which both keep whole."""
    gum, ours = folder / "gum.conllu", folder / "ours.conllu"
    gum.write_bytes(b"".join(path.read_bytes() for path in sorted(data.glob("formats/corefud/GUM_*.conllu"))) * COPIES)
    write_documents(read_documents(gum, Report()), ours, "corefud", Report())
    out, udapy = folder / "out.conllu", Path(sys.executable).with_name("udapy")
    print(f"{'CorefUD in and out, CPU s':<26}{'Goldthread':>11}{'udapi script':>16}{'udapy command':>16}")
    for title, path in (("GUM as published", gum), ("GUM as we export it", ours)):
        commands = (
            ("-c", GOLDTHREAD, "convert", path, out),
            ("-c", UDAPI, path, out),
            # The command never collects garbage, which makes it faster than a script.
            (udapy, "-q", "read.Conllu", f"files={path}", "corefud.Load", "write.Conllu", f"files={out}"),
        )
        rounds = [[_cpu_seconds(folder, *command) for command in commands] for _ in range(ROUNDS)]
        own, *peers = map(min, zip(*rounds, strict=True))
        print(f"{title:<26}{own:>11.2f}" + "".join(f"{peer:>9.2f} ({peer / own:.1f}x)" for peer in peers))


def _apart(job: Callable[..., tuple[float, float]], *arguments: object) -> tuple[float, float]:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(job, *arguments).result()


def _cpu_seconds(folder: Path, *arguments: object) -> float:
    """Of a whole Python process, start-up included. From the second round on, all sides have compiled modules."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder)}
    before = os.times()
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True, env=environment)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def _export(data: Path, target: Path, format: str, tokens: int) -> tuple[float, float]:
    """The threads have no tokens yet, so the time includes tokenising them."""
    threads = list(read_documents(data / "threads" / "a.jsonl", Report()))
    size = sum(len(s.tokens) for each in threads for found in (tokenised(each).sentences or {}).values() for s in found)

    def documents() -> Iterator[Document]:
        for copy in range(-(-tokens // size)):
            yield from (replace(each, thread=replace(each.thread, id=f"{each.thread.id}-{copy}")) for each in threads)

    start = time.process_time()
    write_documents(documents(), target, format, Report(), token_map=True)
    return time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


if __name__ == "__main__":
    main()
