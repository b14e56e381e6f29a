"""Time `goldthread scrape` on large files of each kind, and a batch of pages on one core and on all.

python -m benchmarks.sources FOLDER      (FOLDER/pages holds saved pages; the large files are cut from FOLDER/long-text)
"""

import argparse
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks.large_files import WRITERS, Comments, Run, english_words, run_command


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--comments", type=int, default=100_000)
    parser.add_argument("--kind", choices=WRITERS, action="append")
    args = parser.parse_args()
    words = english_words(args.folder)
    print(f"{'file':<18}{'comments':>10}{'seconds':>9}{'CPU s':>7}{'peak MB':>9}{'at a tenth':>12}")
    with tempfile.TemporaryDirectory() as scratch:
        for name in args.kind or WRITERS:
            runs = []
            for count in (args.comments // 10, args.comments):
                WRITERS[name](Path(scratch, name), Comments(words, count))
                runs.append(_scrape([Path(scratch, name)]))
            small, (comments, seconds, cpu, megabytes) = runs
            print(f"{name:<18}{comments:>10,}{seconds:>9.1f}{cpu:>7.1f}{megabytes:>9.0f}{small.megabytes:>12.0f}")
    if not args.kind and hasattr(os, "sched_setaffinity"):
        _compare_cores(sorted((args.folder / "pages").glob("*.html*")) * 3)


def _compare_cores(pages: Sequence[Path]) -> None:
    cores = os.sched_getaffinity(0)
    on_all = _scrape(pages).seconds
    os.sched_setaffinity(0, {min(cores)})
    print(f"\n{len(pages)} pages: {_scrape(pages).seconds:.1f} s on one core, {on_all:.1f} s on {len(cores)}")


def _scrape(paths: Sequence[Path]) -> Run:
    return run_command(["scrape", *paths], b'"parent": ')


if __name__ == "__main__":
    main()
