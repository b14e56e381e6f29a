"""A table of the mentions in comments whose entity is also in the title or the article. It is only written."""

import csv
from collections.abc import Iterable, Iterator
from io import StringIO

from coref.document import Document, Span
from coref.formats.losses import EVERYTHING
from coref.formats.spreadsheets import as_text_cell
from coref.report import Report

HOLDS = EVERYTHING  # it is an extract, so leaving the rest out is no loss

_COLUMNS = ("document", "comment", "parent", "author", "mention", "start", "end", "entity", "entity_name")


def name(document: Document) -> str:
    return document.thread.id


def write(documents: Iterable[Document], report: Report) -> Iterator[str]:
    # Excel reads a file without the byte order mark in the system's own encoding.
    yield "\ufeff" + _csv([(*_COLUMNS, "entity_type", "article_mention")])
    for document in documents:
        yield _csv(row for _, row in sorted(_rows(document), key=lambda placed: placed[0]))


def _rows(document: Document) -> Iterator[tuple[tuple, tuple[object, ...]]]:
    posts = {post.id: post for post in document.thread.posts}
    order = {id: n for n, id in enumerate(posts)}

    def position(span: Span) -> tuple[int, object]:
        return order[span.post], span.ranges

    for entity in document.entities:
        spans = sorted((mention.span for mention in entity.mentions), key=position)
        if not spans or posts[spans[0].post].is_comment:
            continue
        first = spans[0].words(posts[spans[0].post].text)
        for span in spans:
            if (post := posts[span.post]).is_comment:
                comment = document.thread.id, post.id, post.parent, post.author
                mention = span.words(post.text), span.start, span.end
                yield position(span), (*comment, *mention, entity.id, entity.name or first, entity.type, first)


def _csv(rows: Iterable[tuple[object, ...]]) -> str:
    text = StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(as_text_cell, row) for row in rows)
    return text.getvalue()
