"""Large export files of each kind, and timing a command on one."""

import csv
import gzip
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from openpyxl import Workbook

_COMMENT_WORDS = 50
_DATE = "2024-03-14T09:30:00Z"
_HEADER = ["thread_id", "comment_id", "parent_id", "author", "date", "text"]


class Row(NamedTuple):
    thread: int
    id: int
    parent: int
    author: str
    date: str
    text: str


class Comments(NamedTuple):
    """Each is a run of 50 of these words. Every other one is a reply."""

    words: Sequence[str]
    total: int
    thread_size: int = 100

    def rows(self, *, interleaved: bool) -> Iterator[Row]:
        choose = random.Random(0).randrange
        threads = self.total // self.thread_size
        for number in range(threads * self.thread_size):
            thread, place = divmod(number, threads)[::-1] if interleaved else divmod(number, self.thread_size)
            id, start = (thread + 1) * self.thread_size + place, choose(len(self.words) - _COMMENT_WORDS)
            text = " ".join(self.words[start : start + _COMMENT_WORDS])
            yield Row(thread + 1, id, id - 1 if place % 2 else 0, f"reader{number % 997}", _DATE, text)

    def threads(self) -> Iterator[tuple[int, Iterator[Row]]]:
        return groupby(self.rows(interleaved=False), lambda row: row.thread)


class Run(NamedTuple):
    found: int  # of what was to be counted in its output
    seconds: float
    cpu_seconds: float  # with the children that it waited for
    megabytes: float


def english_words(data: Path) -> list[str]:
    """Those of the novel in the data folder, less any that would be markup."""
    text = gzip.decompress(next((data / "long-text").glob("*.txt.gz")).read_bytes()).decode()
    return [word for word in text.split() if not set(word) & set("&<>[]")]


def run_command(arguments: Sequence[object], counted: bytes, environment: Mapping[str, str] | None = None) -> Run:
    start = time.perf_counter()
    command = [str(Path(sys.executable).with_name("goldthread")), *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment) as process:
        found = sum(line.count(counted) for line in process.stdout or ())
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"This failed: {' '.join(command)}")
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return Run(found, time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes)


def _text_writer(pieces: Callable[[Comments], Iterator[str]]) -> Callable[[Path, Comments], None]:
    def write(path: Path, comments: Comments) -> None:
        with path.open("w", encoding="utf-8") as file:
            file.writelines(pieces(comments))

    return write


def _wordpress(comments: Comments) -> Iterator[str]:
    yield '<rss xmlns:wp="http://wordpress.org/export/1.2/"><channel>'
    for thread, rows in comments.threads():
        yield f"<item><title>Bridge</title><wp:post_id>{thread}</wp:post_id><wp:post_type>post</wp:post_type>"
        for row in rows:
            fields = zip(("id", "parent", "author", "date", "content", "approved"), (*row[1:], 1), strict=True)
            yield f"<wp:comment>{''.join(f'<wp:comment_{k}>{v}</wp:comment_{k}>' for k, v in fields)}</wp:comment>\n"
        yield "</item>"
    yield "</channel></rss>"


def _disqus(comments: Comments) -> Iterator[str]:
    yield '<disqus xmlns="http://disqus.com" xmlns:dsq="http://disqus.com/disqus-internals">'
    for row in comments.rows(interleaved=True):
        yield f'<post dsq:id="{row.id}"><message><![CDATA[<p>{row.text}</p>]]></message><thread dsq:id="{row.thread}"/>'
        yield f"<createdAt>{row.date}</createdAt><author><name>{row.author}</name></author>"
        yield f'<parent dsq:id="{row.parent}"/></post>\n' if row.parent else "</post>\n"
    yield "</disqus>"


def _pushshift(comments: Comments) -> Iterator[str]:
    for row in comments.rows(interleaved=True):
        link = f"t3_{row.thread}"
        record = {"id": row.id, "link_id": link, "parent_id": f"t1_{row.parent}" if row.parent else link}
        yield json.dumps(record | {"author": row.author, "created_utc": 1710408600, "body": row.text}) + "\n"


def _thread_json(comments: Comments) -> Iterator[str]:
    for thread, rows in comments.threads():
        posts = [row._asdict() | {"parent": row.parent or None, "published": row.date} for row in rows]
        yield json.dumps({"id": thread, "title": "Bridge", "text": "", "comments": posts}) + "\n"


def _csv(path: Path, comments: Comments) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(_HEADER)
        writer.writerows(comments.rows(interleaved=True))


def _excel(path: Path, comments: Comments) -> None:
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    sheet.append(_HEADER)
    for row in comments.rows(interleaved=True):
        sheet.append(tuple(row))
    workbook.save(path)


WRITERS = {
    "wordpress.xml": _text_writer(_wordpress),
    "disqus.xml": _text_writer(_disqus),
    "pushshift.ndjson": _text_writer(_pushshift),
    "threads.jsonl": _text_writer(_thread_json),
    "comments.csv": _csv,
    "comments.xlsx": _excel,
}
