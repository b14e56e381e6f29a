"""Reads JSON dumps in which a record is one article or comment, and a thread may span several files."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from coref.errors import GoldthreadError
from corpus.sources.assembling import assemble, by_date
from corpus.sources.failures import attempt, attempt_each
from corpus.sources.files import SourceFile
from corpus.sources.grouping import Grouping
from corpus.sources.json_records import read_records
from corpus.sources.results import Result, Skipped

MAX_BAD_RECORDS = 1_000

AddRecord = Callable[[Grouping, dict[str, Any], int], None]


def read_dumps(files: Sequence[SourceFile], add: AddRecord, *, trace_threads: bool = False) -> Iterator[Result]:
    """What could not be read may belong to any thread, so then each one says that it may be incomplete."""
    with Grouping() as grouping:
        failures = [
            failure
            for number, file in enumerate(files)
            for failure in attempt_each(file.name, _add_file(grouping, file, number, add))
        ]
        yield from failures
        if trace_threads:
            grouping.trace_threads()
        for article, comments, number in grouping.groups():
            if failures:
                article.incomplete = f"Part of {failures[0].source} could not be read, so comments may be missing."
            # Dumps overlap, and the later copy of a comment may be edited or deleted.
            first_copies = {comment.id: comment for comment in reversed(comments)}
            once = [comment for comment in comments if first_copies[comment.id] is comment]
            top = [one._replace(parent=None) if one.parent == article.id else one for one in once]
            yield assemble(article, by_date(top), files[number].provenance)


def _add_file(grouping: Grouping, file: SourceFile, number: int, add: AddRecord) -> Iterator[Skipped]:
    bad_records = 0
    with file.open_text() as stream:
        for line, value, fault in read_records(stream):
            if value is not None:
                failure = attempt(file.name, lambda: add(grouping, value, number))  # noqa: B023 (called at once)
                fault = f"Line {line}: {failure.reason}" if failure else ""
            if fault:
                yield Skipped(file.name, fault)
                bad_records += 1
                if bad_records == MAX_BAD_RECORDS:
                    raise GoldthreadError(f"After {MAX_BAD_RECORDS:,} bad records, the rest was not read.")
