"""Time each page, endpoint and command on a corpus of 500 documents and on one of 5,000, and saves under load.

python -m benchmarks.site [pages] [saves] [commands]

The first run builds the two corpora, which take 6 to 9 GB, and later runs use them again.
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.site import commands, pages
from benchmarks.site.corpora import Corpora, process_on
from benchmarks.site.study import LARGE, USUAL
from coref.metrics.tables import aligned
from coref.resolvers import DEFAULT_RESOLVER, RESOLVERS

_DEMO = Path(__file__).parents[2] / "annotator" / "demo"


def main() -> None:
    parts = {"pages": _pages, "saves": _saves, "commands": _commands}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(parts)} (default: all)")
    parser.add_argument("--threads", type=Path, default=_DEMO, help="a folder with two layers, a.jsonl and b.jsonl")
    parser.add_argument("--folder", type=Path, default=Path(tempfile.gettempdir(), "goldthread-site"))
    parser.add_argument("--only", default="", metavar="TEXT", help="the pages whose line has this in it")
    parser.add_argument("--all", action="store_true", help="list each page, and run each command on both corpora")
    parser.add_argument("--repeats", type=int, default=20, help="of each page, at most; below 20, p95 is the slowest")
    parser.add_argument("--seconds", type=int, default=20, help="of saving, idle and again during the import")
    parser.add_argument("--resolver", choices=RESOLVERS, default=DEFAULT_RESOLVER, help="of that import")
    args = parser.parse_args()
    if unknown := set(args.parts) - parts.keys():
        parser.error(f"there is no part {unknown.pop()!r}")
    if args.repeats < 1:
        parser.error("--repeats must be at least 1")
    for part in args.parts or parts:
        parts[part](Corpora(args.folder.resolve(), args.threads.resolve()), args)


def _pages(corpora: Corpora, args: argparse.Namespace) -> None:
    with process_on(corpora.home(USUAL)) as usual, process_on(corpora.home(LARGE)) as large:
        timed, untimed = pages.measure(usual, large, args.only, args.repeats)
    for table in pages.tables(timed, everything=args.all):
        print(aligned(table))
    print(*untimed, sep="\n", flush=True)


def _saves(corpora: Corpora, args: argparse.Namespace) -> None:
    with corpora.copy(USUAL) as home, process_on(home) as call:
        print(aligned(call("saves:measure", corpora.threads, args.seconds, args.resolver)), flush=True)


def _commands(corpora: Corpora, args: argparse.Namespace) -> None:
    for size in (USUAL, LARGE):
        with corpora.copy(size) as home:
            rows = commands.measure(home, size, corpora.threads, whole_corpus=args.all or size == USUAL)
        print(aligned(rows), flush=True)


if __name__ == "__main__":
    main()
