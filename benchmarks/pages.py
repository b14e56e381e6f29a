"""Reading pages beside trafilatura: python -m benchmarks.pages FOLDER, a folder of .html or .html.gz files."""

import argparse
import gzip
import time
from collections.abc import Callable
from pathlib import Path

import trafilatura

from corpus.sources.pages import read_page

ROUNDS = 3
READERS: dict[str, Callable[[bytes], object]] = {
    "trafilatura: article, metadata, comments as one string": lambda data: trafilatura.extract(
        data, with_metadata=True
    ),
    "trafilatura: article, comments as one string": trafilatura.extract,
    "Goldthread: article, metadata, threaded comments": lambda data: read_page(data, name="page"),
}


def cpu_time(read: Callable[[bytes], object], data: bytes) -> float:
    start = time.process_time()
    read(data)
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    paths = sorted(parser.parse_args().folder.glob("*.html*"))
    pages = [gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes() for path in paths]
    if not pages:
        parser.error("the folder has no .html or .html.gz files")

    for read in READERS.values():
        read(pages[0])  # loads word lists
    # Readers take turns on each page, and a page comes round again only after all the others, when caches have let go.
    totals = dict.fromkeys(READERS, 0.0)
    for data in pages * ROUNDS:
        for name, read in READERS.items():
            totals[name] += cpu_time(read, data)

    ours = list(totals.values())[-1]
    print(f"{f'{len(pages)} pages, CPU time':58}{'ms a page':>10}{'ours / this':>13}")
    for name, total in totals.items():
        print(f"{name:58}{1000 * total / ROUNDS / len(pages):10.1f}{ours / total:13.2f}")


if __name__ == "__main__":
    main()
