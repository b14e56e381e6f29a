"""`goldthread score` against scorch with its conversion step, whole commands, at 1, 10 and 100 times the input.

python -m benchmarks.scorer FOLDER      (FOLDER has one *.key.conll.gz and one *.response.conll.gz)
"""

import argparse
import gzip
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from coref.metrics.tables import aligned

BIN = Path(sys.executable).parent
SIDES = ("key", "response")


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1, 10, 100])
    args = parser.parse_args()
    rows = [["Size", "Goldthread s", "scorch s", "Speed-up", "by CPU time", "Goldthread MB", "scorch MB"]]
    for size in args.sizes:
        with tempfile.TemporaryDirectory() as temporary:
            ours, theirs = _compare(args.folder, Path(temporary), size)
        seconds = (ours.wall, theirs.wall, theirs.wall / ours.wall, theirs.cpu / ours.cpu)
        rows.append([f"{size}x", *(f"{n:.2f}" for n in seconds), f"{ours.megabytes:.0f}", f"{theirs.megabytes:.0f}"])
    print(aligned(rows), end="")


def _compare(source: Path, work: Path, size: int) -> tuple[Cost, Cost]:
    for side in SIDES:
        text = gzip.decompress(next(source.glob(f"*.{side}.conll.gz")).read_bytes()).decode()
        with (work / f"{side}.conll").open("w", encoding="utf-8") as file:
            file.writelines(text.replace("#begin document (", f"#begin document ({n:03}_") for n in range(size))
        (work / side).mkdir()
    ours = [[str(BIN / "goldthread"), "score", "key.conll", "response.conll"]]
    theirs = [[sys.executable, "-m", "scorch.conll", f"{side}.conll", side] for side in SIDES]
    theirs.append([str(BIN / "scorch"), *SIDES])
    runs = [(_measure(ours, work), _measure(theirs, work)) for _ in range(5 if size == 1 else 1)]
    return min(run[0] for run in runs), min(run[1] for run in runs)


def _measure(commands: list[list[str]], folder: Path) -> Cost:
    start, usages = time.perf_counter(), []
    for command in commands:
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{' '.join(command)} failed.")
        usages.append(usage)
    peak = max(usage.ru_maxrss for usage in usages) / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(time.perf_counter() - start, sum(usage.ru_utime + usage.ru_stime for usage in usages), peak)


if __name__ == "__main__":
    main()
