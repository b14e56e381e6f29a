"""A table with one comment a row: CSV, Excel, or a flat list of JSON objects. A workbook's sheets join up."""

from collections.abc import Iterator
from dataclasses import replace

from corpus.sources.assembling import assemble
from corpus.sources.files import SourceFile
from corpus.sources.grouping import Group, Grouping
from corpus.sources.options import Options
from corpus.sources.results import Result, Skipped
from corpus.sources.tables.columns import names_field
from corpus.sources.tables.gathering import Table
from corpus.sources.tables.sheets import has_header, is_workbook, read_sheets
from corpus.sources.typed_dates import TypedDates


def recognises(file: SourceFile) -> bool:
    if file.record:
        return any(names_field(key, "text") and isinstance(value, str) for key, value in file.record.items())
    return is_workbook(file) or (bool(file.head) and (file.suffix in (".csv", ".tsv") or has_header(file.head)))


def read(file: SourceFile, options: Options) -> Iterator[Result]:
    """While there is a question about any sheet of comments, the file gives no thread."""
    dates = TypedDates(options.date_order)
    others: list[Skipped] = []
    has_threads = False
    with Grouping() as grouping:
        for sheet in read_sheets(file, options.columns):
            table = Table(sheet, file, options.columns)
            if not table.sample:
                others.append(Skipped(table.source, "The table has no rows below its header."))
            elif not table.has_text:
                others.append(table.ask(" ".join(table.doubts)))
            elif question := table.gather(grouping, dates):
                yield question
                return
            else:
                has_threads, last = True, table
        if dates.doubt:
            yield last.ask(dates.doubt, about_dates=True)
            return
        yield from (_assemble(group, dates, file) for group in grouping.groups())
    yield from (replace(other, failed=False, question=None) if has_threads else other for other in others)


def _assemble(group: Group, dates: TypedDates, file: SourceFile) -> Result:
    article, comments, _ = group
    top = {"0", "-1", "root", article.id} - {comment.id for comment in comments}
    article.published = dates.read(article.published)
    comments = [
        comment._replace(
            parent=None if comment.parent in top else comment.parent, published=dates.read(comment.published)
        )
        for comment in comments
    ]
    return assemble(article, comments, file.provenance, dates.take_notes())
