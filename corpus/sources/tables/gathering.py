"""Sorts one sheet's rows into threads, or says what the user must be asked first."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain, islice

from coref.errors import GoldthreadError
from corpus.sources.assembling import Article
from corpus.sources.files import SourceFile
from corpus.sources.grouping import Grouping
from corpus.sources.results import Skipped, TableQuestion
from corpus.sources.tables.columns import is_private, is_sure, match_columns
from corpus.sources.tables.rows import fill_article, read_comment, read_fields
from corpus.sources.tables.sheets import Row, Sheet, is_workbook
from corpus.sources.typed_dates import TypedDates
from corpus.sources.urls import is_url, slug

_SAMPLE_ROWS = 5
_SAMPLE_LENGTH = 300
_THREAD_KEYS = ("thread", "url", "title", "article")  # the first of these that a table has tells its threads apart


class Table:
    def __init__(self, sheet: Sheet, file: SourceFile, chosen: Mapping[str, str]) -> None:
        self.source = f"{file.name}, sheet {sheet.name}" if sheet.name else file.name
        self.sample = list(islice(sheet.rows, _SAMPLE_ROWS))
        self._columns, self.doubts = match_columns(sheet.header, chosen, sheet.name or file.stem)
        self.has_text = "text" in self._columns or "article" in self._columns
        self._file, self._sheet, self._chosen = file.name, sheet, chosen
        self._may_overflow = is_workbook(file)  # with notes beside the table
        self._own_id = "-".join(filter(None, [file.stem, sheet.name]))
        self._key = next((field for field in _THREAD_KEYS if field in self._columns), "")

    def gather(self, grouping: Grouping, dates: TypedDates) -> Skipped | None:
        """A row that names no thread belongs to that of the row above, as below a merged cell."""
        if self.doubts:
            return self.ask(" ".join(self.doubts))
        rows = texts = 0
        threads_before = grouping.count_articles()
        article = Article("")
        for row in chain(self.sample, self._sheet.rows):
            if row.cells == self._sheet.header:  # files that were joined end to end
                continue
            self._check_width(row)
            fields = read_fields(row.cells, self._columns)
            if (id := self._thread_id(fields) or article.id or self._own_id) != article.id:
                article = grouping.article(id) or Article("")
            before = replace(article)
            fill_article(article, id, fields)
            if article != before:
                grouping.add_article(article)
            if "text" in fields or "id" in fields:
                grouping.add_comment(id, read_comment(fields))
            for field in fields.keys() & {"published", "article_published"}:
                dates.notice(fields[field], f"row {row.number}")
            rows += 1
            texts += "text" in fields
        if "text" in self._columns and "article" not in self._columns:
            return self._check_reading(rows, texts, grouping.count_articles() - threads_before)
        return None

    def ask(self, doubt: str, *, about_dates: bool = False) -> Skipped:
        header = self._sheet.header
        rows = [row.cells + [""] * len(header) for row in self.sample]
        shown = [i for i, name in enumerate(header) if name and not is_private(name, [row[i] for row in rows])]
        question = TableQuestion(
            tuple(header[index] for index in shown),
            tuple(tuple(row[index][:_SAMPLE_LENGTH] for index in shown) for row in rows),
            {field: header[index] for field, index in self._columns.items() if index in shown},
            about_dates,
            self._file,
        )
        names = ", ".join(name[:40] for name in question.columns[:40])
        reason = doubt if about_dates else f"{doubt} Choose the columns (--column FIELD=HEADER) from: {names}."
        return Skipped(self.source, reason, question=question)

    def _check_reading(self, rows: int, texts: int, threads: int) -> Skipped | None:
        """Columns may have the right names and yet hold something else: each comment's own link, or articles."""
        if not texts:
            return self.ask(f"The column {self._header('text')!r} is empty.")
        if threads < max(rows, 3) or self._key in self._chosen:
            return None
        if is_sure(self._header(self._key), self._key) and is_sure(self._header("text"), "text"):
            return None
        return self.ask(
            f"{self._header(self._key)!r} is different in every row. If each row is an article, choose its text as the "
            f"field article. If each is a comment on an article of its own, choose {self._header(self._key)!r} as the "
            f"field {self._key}. Otherwise choose no column for {self._key}."
        )

    def _header(self, field: str) -> str:
        return self._sheet.header[self._columns[field]]

    def _check_width(self, row: Row) -> None:
        if not self._may_overflow and any(row.cells[len(self._sheet.header) :]):
            raise GoldthreadError(
                f"Row {row.number} has more cells than the header. A text that holds the separator needs quotation "
                "marks around it."
            )

    def _thread_id(self, fields: Mapping[str, str]) -> str | None:
        """A URL or a title is shortened to a slug, with a checksum that keeps similar ones apart."""
        key = fields.get(self._key)
        if key is None or (self._key == "thread" and not is_url(key)):
            return key
        words = ("".join(filter(str.isalnum, word)) for word in key[:60].lower().split())
        name = slug(key) if is_url(key) else "-".join(filter(None, words))
        return f"{name}-{hashlib.sha256(key.encode(errors='replace')).hexdigest()[:6]}"
