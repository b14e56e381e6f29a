"""Time `goldthread scrape` on large files of each kind, and a batch of pages on one core and on all.

python -m benchmarks.sources FOLDER      (FOLDER/pages holds saved pages; the large files are generated)
"""

import argparse
import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from openpyxl import Workbook

_THREAD_SIZE = 100
_WORDS = "the council she said that bridge was never going to open on time and they knew it all along Café".split()  # noqa: SIM905
_DATE = "2024-03-14T09:30:00Z"
_HEADER = ["thread_id", "comment_id", "parent_id", "author", "date", "text"]


class Row(NamedTuple):
    thread: int
    id: int
    parent: int
    author: str
    date: str
    text: str


class Run(NamedTuple):
    comments: int
    seconds: float
    cpu_seconds: float
    megabytes: float


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--comments", type=int, default=100_000)
    parser.add_argument("--kind", choices=_WRITERS, action="append")
    args = parser.parse_args()
    print(f"{'file':<18}{'comments':>10}{'seconds':>9}{'CPU s':>7}{'peak MB':>9}{'at a tenth':>12}")
    with tempfile.TemporaryDirectory() as scratch:
        for name in args.kind or _WRITERS:
            runs = []
            for count in (args.comments // 10, args.comments):
                _WRITERS[name](Path(scratch, name), count)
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
    start = time.perf_counter()
    command = [str(Path(sys.executable).with_name("goldthread")), "scrape", *map(str, paths)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        comments = sum(line.count(b'"parent": ') for line in process.stdout or ())
        _, _, usage = os.wait4(process.pid, 0)
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return Run(comments, time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes)


def _rows(count: int, *, interleaved: bool) -> Iterator[Row]:
    """Comments of 50 words. Every other one is a reply."""
    choose = random.Random(0).choices
    threads = count // _THREAD_SIZE
    for number in range(threads * _THREAD_SIZE):
        thread, place = divmod(number, threads)[::-1] if interleaved else divmod(number, _THREAD_SIZE)
        id = (thread + 1) * 1000 + place
        text = " ".join(choose(_WORDS, k=50))
        yield Row(thread + 1, id, id - 1 if place % 2 else 0, f"reader{number % 997}", _DATE, text)


def _threads(count: int) -> Iterator[tuple[Row, ...]]:
    return zip(*[_rows(count, interleaved=False)] * _THREAD_SIZE, strict=True)


def _text_writer(pieces: Callable[[int], Iterator[str]]) -> Callable[[Path, int], None]:
    def write(path: Path, count: int) -> None:
        with path.open("w", encoding="utf-8") as file:
            file.writelines(pieces(count))

    return write


def _wordpress(count: int) -> Iterator[str]:
    yield '<rss xmlns:wp="http://wordpress.org/export/1.2/"><channel>'
    for rows in _threads(count):
        yield f"<item><title>Bridge</title><wp:post_id>{rows[0].thread}</wp:post_id><wp:post_type>post</wp:post_type>"
        for row in rows:
            fields = zip(("id", "parent", "author", "date", "content", "approved"), (*row[1:], 1), strict=True)
            yield f"<wp:comment>{''.join(f'<wp:comment_{k}>{v}</wp:comment_{k}>' for k, v in fields)}</wp:comment>\n"
        yield "</item>"
    yield "</channel></rss>"


def _disqus(count: int) -> Iterator[str]:
    yield '<disqus xmlns="http://disqus.com" xmlns:dsq="http://disqus.com/disqus-internals">'
    for row in _rows(count, interleaved=True):
        yield f'<post dsq:id="{row.id}"><message><![CDATA[<p>{row.text}</p>]]></message><thread dsq:id="{row.thread}"/>'
        yield f"<createdAt>{row.date}</createdAt><author><name>{row.author}</name></author>"
        yield f'<parent dsq:id="{row.parent}"/></post>\n' if row.parent else "</post>\n"
    yield "</disqus>"


def _pushshift(count: int) -> Iterator[str]:
    for row in _rows(count, interleaved=True):
        link = f"t3_{row.thread}"
        record = {"id": row.id, "link_id": link, "parent_id": f"t1_{row.parent}" if row.parent else link}
        yield json.dumps(record | {"author": row.author, "created_utc": 1710408600, "body": row.text}) + "\n"


def _thread_json(count: int) -> Iterator[str]:
    for rows in _threads(count):
        comments = [row._asdict() | {"parent": row.parent or None, "published": row.date} for row in rows]
        yield json.dumps({"id": rows[0].thread, "title": "Bridge", "text": "", "comments": comments}) + "\n"


def _csv(path: Path, count: int) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(_HEADER)
        writer.writerows(_rows(count, interleaved=True))


def _excel(path: Path, count: int) -> None:
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    sheet.append(_HEADER)
    for row in _rows(count, interleaved=True):
        sheet.append(tuple(row))
    workbook.save(path)


_WRITERS = {
    "wordpress.xml": _text_writer(_wordpress),
    "disqus.xml": _text_writer(_disqus),
    "pushshift.ndjson": _text_writer(_pushshift),
    "threads.jsonl": _text_writer(_thread_json),
    "comments.csv": _csv,
    "comments.xlsx": _excel,
}

if __name__ == "__main__":
    main()
