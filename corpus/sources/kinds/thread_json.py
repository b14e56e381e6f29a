"""Thread JSON: one thread, an array of them, or one a line. A thread with `entities` is an annotated one."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from coref.formats.goldthread import document_from_json
from coref.normalising import normalise
from coref.report import Report
from coref.thread_json import thread_from_json
from corpus.sources.assembling import found
from corpus.sources.failures import attempt
from corpus.sources.files import SourceFile
from corpus.sources.json_records import read_records
from corpus.sources.kinds.annotated import found_annotated
from corpus.sources.options import Options
from corpus.sources.results import Found, Result, Skipped
from corpus.sources.tables.columns import names_field


def recognises(file: SourceFile) -> bool:
    """An object that names a parent or a thread is one comment of a flat list, and not a thread."""
    if isinstance(file.record.get("comments"), list):
        return True
    is_comment = any(names_field(key, "parent") or names_field(key, "thread") for key in file.record)
    return file.has_keys("id", "text") and not is_comment and not file.has_keys("clusters")


def read(file: SourceFile, options: Options) -> Iterator[Result]:
    with file.open_text() as stream:
        for line, value, fault in read_records(stream):
            if value is None:
                yield Skipped(file.name, fault)
            else:
                yield attempt(f"{file.name}, line {line}", partial(_read, value, file))


def _read(value: dict[str, Any], file: SourceFile) -> Found:
    if not isinstance(value.get("entities"), list):
        return found(thread_from_json(value), file.provenance)
    report = Report()
    return found_annotated(normalise(document_from_json(value, report)), report, file)
