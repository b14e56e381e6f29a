"""Gathers comments that lie scattered through a file into their threads, on disk, so that memory stays flat."""

import pickle
import sqlite3
from collections.abc import Iterator
from typing import NamedTuple, Self

from coref.thread import MAX_COMMENTS
from corpus.sources.assembling import Article, Comment

_SCHEMA = """
    CREATE TABLE threads (id TEXT PRIMARY KEY, article BLOB, file INTEGER);
    CREATE TABLE comments (thread TEXT, id TEXT, parent TEXT, comment BLOB, file INTEGER);
    CREATE INDEX comments_by_thread ON comments (thread);
"""
_TRACE_THREADS = """
    CREATE INDEX comments_by_parent ON comments (parent);
    CREATE TABLE roots (id TEXT PRIMARY KEY, thread TEXT);
    WITH RECURSIVE below (id, thread) AS (
        SELECT id, parent FROM comments WHERE parent NOT IN (SELECT id FROM comments)
        UNION SELECT comments.id, below.thread FROM comments JOIN below ON comments.parent = below.id
    ) INSERT OR IGNORE INTO roots SELECT * FROM below;
    UPDATE comments SET thread = coalesce((SELECT thread FROM roots WHERE roots.id = comments.id), parent);
"""


class Group(NamedTuple):
    article: Article  # with only an id, if the source has the comments alone
    comments: list[Comment]
    file: int  # which of several joined files it came from


class Grouping:
    def __init__(self) -> None:
        # With no name, SQLite keeps the database in a temporary file that goes when it is closed.
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.executescript(_SCHEMA)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()

    def add_article(self, article: Article, file: int = 0) -> None:
        self._database.execute(
            "INSERT INTO threads VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET article = excluded.article",
            (_storable(article.id), pickle.dumps(article), file),
        )

    def article(self, thread: str) -> Article | None:
        row = self._database.execute("SELECT article FROM threads WHERE id = ?", (_storable(thread),)).fetchone()
        return row and pickle.loads(row[0])

    def count_articles(self) -> int:
        return self._database.execute("SELECT count(*) FROM threads").fetchone()[0]

    def add_comment(self, thread: str, comment: Comment, file: int = 0) -> None:
        row = *map(_storable, (thread, comment.id, comment.parent)), pickle.dumps(tuple(comment)), file
        self._database.execute("INSERT INTO comments VALUES (?, ?, ?, ?, ?)", row)

    def trace_threads(self) -> None:
        """For comments that name only their parent: each goes to the thread at the top of its chain."""
        self._database.executescript(_TRACE_THREADS)

    def groups(self) -> Iterator[Group]:
        """Those with an article in its order, then the rest in the order of their first comments."""
        self._database.execute("INSERT OR IGNORE INTO threads SELECT thread, NULL, file FROM comments ORDER BY rowid")
        for thread, article, file in self._database.execute("SELECT id, article, file FROM threads ORDER BY rowid"):
            # A thread past the limit is refused whole, so there is no need to load all of it.
            rows = self._database.execute(
                "SELECT comment FROM comments WHERE thread = ? ORDER BY rowid LIMIT ?", (thread, 2 * MAX_COMMENTS)
            )
            comments = [Comment(*pickle.loads(comment)) for (comment,) in rows]
            yield Group(pickle.loads(article) if article else Article(thread), comments, file)


def _storable(id: str | None) -> str | None:
    """JSON can spell half of a surrogate pair, and SQLite refuses it."""
    return id and id.encode(errors="backslashreplace").decode()
