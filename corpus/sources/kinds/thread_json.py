"""Thread JSON: one thread, an array of them, or one a line. A thread with `entities` is an annotated one."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from coref.errors import GoldthreadError
from coref.formats.goldthread import document_from_json
from coref.normalising import normalise
from coref.report import Report
from coref.thread import Thread
from coref.thread_json import thread_from_json
from corpus.sources.assembling import found
from corpus.sources.failures import attempt
from corpus.sources.files import SourceFile
from corpus.sources.json_records import read_records
from corpus.sources.kinds.annotated import found_annotated
from corpus.sources.options import Options
from corpus.sources.results import Found, Result, Skipped
from corpus.sources.tables.columns import names_field
from corpus.sources.typed_dates import TypedDates

_ISO = re.compile(r"\d{4}(?:-\d\d(?:-\d\d(?:T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?)?)?)?")


def recognises(file: SourceFile) -> bool:
    """An object that names a parent or a thread is one comment of a flat list, and not a thread."""
    if isinstance(file.record.get("comments"), list):
        return True
    is_comment = any(names_field(key, "parent") or names_field(key, "thread") for key in file.record)
    is_thread = file.has_keys("id", "text") or file.has_keys("title", "text")
    return is_thread and not is_comment and not file.has_keys("clusters")


def read(file: SourceFile, options: Options) -> Iterator[Result]:
    with file.open_text() as stream:
        for line, value, fault in read_records(stream):
            if value is None:
                yield Skipped(file.name, fault)
            else:
                yield attempt(f"{file.name}, line {line}", partial(_read, value, file, options))


def _read(value: dict[str, Any], file: SourceFile, options: Options) -> Found:
    if isinstance(value.get("entities"), list):
        report = Report()
        return found_annotated(normalise(document_from_json(value, report)), report, file)
    dates = TypedDates(options.date_order)
    return found(_with_iso_dates(thread_from_json(value), dates), file.provenance, dates.take_notes())


def _with_iso_dates(thread: Thread, dates: TypedDates) -> Thread:
    typed = {post.published: post.id for post in thread.posts if post.published and not _ISO.fullmatch(post.published)}
    if not typed:
        return thread
    for published, post in typed.items():
        dates.notice(published, f"post {post!r}")
    if dates.doubt:
        raise GoldthreadError(dates.doubt)
    iso: dict[str | None, str | None] = {published: dates.read(published) for published in typed}
    posts = (replace(post, published=iso.get(post.published, post.published)) for post in thread.posts)
    return replace(thread, posts=tuple(posts))
