"""A table with one comment a row: CSV, Excel, or a flat list of JSON objects."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from coref.errors import GoldthreadError
from corpus.sources.assembling import Article, Comment, assemble
from corpus.sources.failures import attempt_each
from corpus.sources.files import SourceFile
from corpus.sources.grouping import Group, Grouping
from corpus.sources.options import Options
from corpus.sources.results import Result, Skipped, TableQuestion
from corpus.sources.tables.columns import is_private, match_columns, names_field
from corpus.sources.tables.dates import TableDates
from corpus.sources.tables.rows import fill_article, read_comment, read_fields
from corpus.sources.tables.sheets import Row, Sheet, has_header, is_workbook, read_sheets
from corpus.sources.urls import is_url, slug

_SAMPLE_ROWS = 5
_SAMPLE_LENGTH = 300
_THREAD_KEYS = ("thread", "url", "title", "article")  # the first of these that a table has tells its threads apart


def recognises(file: SourceFile) -> bool:
    if file.record:
        return any(names_field(key, "text") and isinstance(value, str) for key, value in file.record.items())
    return is_workbook(file) or (bool(file.head) and (file.suffix in (".csv", ".tsv") or has_header(file.head)))


def read(file: SourceFile, options: Options) -> Iterator[Result]:
    """Beside a sheet of comments, a workbook's other sheets are left out. With none, the user is asked about each."""
    others: list[Skipped] = []
    has_comments = False
    for sheet in read_sheets(file, options.columns):
        table = _Table(sheet, file, options)
        if not table.sample:
            others.append(Skipped(table.source, "The table has no rows below its header.", failed=not sheet.name))
        elif "text" in table.columns or "article" in table.columns:
            has_comments = True
            yield from attempt_each(table.source, table.read())
        else:
            others.append(table.ask(" ".join(table.doubts)))
    yield from (replace(other, failed=False, question=None) if has_comments else other for other in others)


class _Table:
    def __init__(self, sheet: Sheet, file: SourceFile, options: Options) -> None:
        self.source = f"{file.name}, sheet {sheet.name}" if sheet.name else file.name
        self.sample = list(islice(sheet.rows, _SAMPLE_ROWS))
        self.columns, self.doubts = match_columns(sheet.header, options.columns)
        self._sheet, self._file = sheet, file
        self._key = next((field for field in _THREAD_KEYS if field in self.columns), None)
        self._dates = TableDates(options.date_order)
        self._is_key_certain = self._key in (None, "thread", *options.columns) or "article" in self.columns

    def read(self) -> Iterator[Result]:
        if self.doubts:
            yield self.ask(" ".join(self.doubts))
            return
        with Grouping() as grouping:
            rows = self._gather(grouping)
            if self._dates.doubt:
                yield self.ask(self._dates.doubt, about_dates=True)
            elif self._key and not self._is_key_certain and grouping.count_articles() == rows > 2:
                header = self._sheet.header[self.columns[self._key]]
                yield self.ask(
                    f"{header!r} is different in every row. If each row is an article, choose the column of the field "
                    f"article. If each is a comment on an article of its own, choose {header!r} as the field "
                    f"{self._key}; if not, choose none."
                )
            else:
                yield from map(self._assemble, grouping.groups())

    def ask(self, doubt: str, *, about_dates: bool = False) -> Skipped:
        header = self._sheet.header
        rows = [row.cells + [""] * len(header) for row in self.sample]
        shown = [i for i, name in enumerate(header) if name and not is_private(name, [row[i] for row in rows])]
        question = TableQuestion(
            tuple(header[index] for index in shown),
            tuple(tuple(row[index][:_SAMPLE_LENGTH] for index in shown) for row in rows),
            {field: header[index] for field, index in self.columns.items() if index in shown},
            about_dates,
        )
        names = ", ".join(name[:40] for name in question.columns[:40])
        remedy = "Choose the order (--date-order dmy or mdy)." if about_dates else None
        remedy = remedy or f"Choose the columns (--column FIELD=HEADER) from: {names}."
        return Skipped(self.source, f"{doubt} {remedy}", question=question)

    def _gather(self, grouping: Grouping) -> int:
        """A row that names no thread belongs to that of the row above, as below a merged cell."""
        count = 0
        article = None
        for row in chain(self.sample, self._sheet.rows):
            if row.cells == self._sheet.header:  # files that were joined end to end
                continue
            self._check_width(row)
            fields = read_fields(row.cells, self.columns)
            id = self._thread_id(fields) or (article.id if article else self._own_id)
            if article is None or article.id != id:
                article = grouping.article(id) or Article(id)
                grouping.add_article(article)
            before = replace(article)
            fill_article(article, fields)
            if article != before:
                grouping.add_article(article)
            if "text" in fields or ("id" in fields and "text" in self.columns):
                grouping.add_comment(id, read_comment(fields))
            for field in fields.keys() & {"published", "article_published"}:
                self._dates.notice(fields[field], row.number)
            count += 1
        return count

    def _check_width(self, row: Row) -> None:
        if any(row.cells[len(self._sheet.header) :]) and not is_workbook(self._file):
            raise GoldthreadError(
                f"Row {row.number} has more cells than the header. A text that holds the separator needs quotation "
                "marks around it."
            )

    @property
    def _own_id(self) -> str:
        return "-".join(filter(None, [self._file.stem, self._sheet.name]))

    def _thread_id(self, fields: dict[str, str]) -> str | None:
        """A URL or a title is shortened to a slug, with a checksum that keeps similar ones apart."""
        key = fields.get(self._key or "")
        if key is None or (self._key == "thread" and not is_url(key)):
            return key
        name = slug(key) if is_url(key) else "-".join("".join(filter(str.isalnum, w)) for w in key[:60].lower().split())
        return f"{name}-{hashlib.sha256(key.encode(errors='replace')).hexdigest()[:6]}"

    def _assemble(self, group: Group) -> Result:
        article, comments, _ = group
        ids = {comment.id for comment in comments}
        top = {"0", "-1", "root", article.id} - ids

        def settle(comment: Comment) -> Comment:
            parent = None if comment.parent in top else comment.parent
            return comment._replace(parent=parent, published=self._dates.read(comment.published))

        settled = list(map(settle, comments))
        unread = [
            old.published for old, new in zip(comments, settled, strict=True) if old.published and not new.published
        ]
        notes = [f"Dates that could not be read: {len(unread):,}, such as {unread[0][:40]!r}."] if unread else []
        article.published = self._dates.read(article.published)
        return assemble(article, settled, self._file.provenance, notes)
