"""From an export's records to a thread, by the rules for what stays out."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, NamedTuple, TypeVar

from coref.document import Document
from coref.errors import GoldthreadError
from coref.normalising import normalise_thread
from coref.thread import ARTICLE, TITLE, Post, Range, Thread, make_thread
from corpus.sources.results import Found, Provenance, Skipped

# Why a comment stays out, as the import report words it.
DELETED = "deleted"
SPAM = "spam"
UNAPPROVED = "not approved"
NOT_A_COMMENT = "pingbacks or system notices"
PRIVATE = "hidden or private"
_EMPTY = "without text"
_REPEATED = "repeated"


@dataclass(slots=True)
class Article:
    id: str  # the thread's
    title: str = ""
    text: str = ""
    quotes: tuple[Range, ...] = ()
    author: str | None = None
    published: str | None = None
    url: str | None = None
    stated_count: int | None = None  # of comments, as the platform counts them
    incomplete: str | None = None
    left_out: str | None = None  # why the whole thread stays out, as a sentence


class Comment(NamedTuple):
    id: str | None  # None where the source has none
    text: str = ""
    quotes: tuple[Range, ...] = ()
    parent: str | None = None
    author: str | None = None
    published: str | None = None
    left_out: str | None = None


Dated = TypeVar("Dated", Comment, Post)


def assemble(
    article: Article, comments: Sequence[Comment], provenance: Provenance, notes: Iterable[str] = ()
) -> Found | Skipped:
    source = f"{provenance.source}: {article.title[:100] or article.id}"
    if article.left_out:
        return Skipped(source, article.left_out, failed=False)
    try:
        thread, left_out = build_thread(article, comments)
    except GoldthreadError as error:
        return Skipped(source, str(error))
    if not any(post.text for post in thread.posts):
        return Skipped(source, " ".join(["It has no text.", *left_out]), failed=False)
    missing = [] if thread.article.text else ["The article's text is not in the source."]
    known = {post.id for post in thread.posts}
    absent = {c.id: c.parent for c in comments if c.id and c.parent and c.parent not in known}
    return replace(found(thread, provenance, [*missing, *left_out, *notes]), absent_parents=absent)


def found(thread: Thread, provenance: Provenance, notes: Iterable[str] = ()) -> Found:
    return Found(Document(normalise_thread(thread)), provenance, notes=tuple(notes))


def build_thread(article: Article, comments: Sequence[Comment]) -> tuple[Thread, list[str]]:
    """The thread, and a note on the comments that stay out."""
    posts, left_out = _sift(comments)
    thread = make_thread(
        article.id,
        title=article.title.strip(),
        text=article.text,
        quotes=article.quotes,
        author=article.author,
        published=article.published,
        url=article.url or None,
        comments=posts,
        incomplete=article.incomplete or shortfall(article.stated_count, len(comments)),
    )
    counts = ", ".join(f"{count:,} {reason}" for reason, count in left_out.items())
    return thread, [f"Comments left out: {counts}."] if counts else []


def stated_number(value: Any) -> int | None:
    """A count that is no number is as good as none."""
    try:
        return int(value)
    except (TypeError, ValueError, OverflowError):
        return None


def shortfall(stated: int | None, count: int) -> str | None:
    if not stated or stated <= count:
        return None
    return (
        f"The source says {stated:,} comment{'s' * (stated != 1)}, {count:,} {'was' if count == 1 else 'were'} found."
    )


def by_date(comments: Iterable[Dated]) -> list[Dated]:
    """Oldest first, for exports whose own order means nothing. Without all the dates, the order stays."""
    comments = list(comments)
    try:
        return sorted(comments, key=_moment)
    except ValueError:
        return comments


def _moment(comment: Comment | Post) -> datetime:
    moment = datetime.fromisoformat(comment.published or "")
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def date_of_epoch(seconds: float | str | None) -> str | None:
    try:
        number = float(seconds or 0)
        whole = int(number / 1000 if number > 1e11 else number)  # milliseconds, as JavaScript counts
        return datetime.fromtimestamp(whole, UTC).isoformat() if whole > 0 else None
    except (TypeError, ValueError, OverflowError, OSError):
        return None


def _sift(comments: Sequence[Comment]) -> tuple[list[Post], Counter[str]]:
    """A comment that stays out keeps its place, with no text or author, only above a reply that stays in."""
    left_out: Counter[str] = Counter()
    posts: list[Post] = []
    seen: set[tuple[str, str]] = set()
    alike: Counter[str] = Counter()
    for comment in comments:
        id = comment.id or _derive_id(comment, alike)
        reason = _REPEATED if (id, comment.text) in seen else comment.left_out or (None if comment.text else _EMPTY)
        seen.add((id, comment.text))
        parent = None if comment.parent == id else comment.parent
        if reason is None:
            posts.append(Post(id, comment.text, comment.author, comment.published, parent, comment.quotes))
            continue
        left_out[reason] += 1
        if reason != _REPEATED:
            posts.append(Post(id, "", None, comment.published, parent, deleted=True))

    parents = {post.id: post.parent for post in posts if post.deleted}
    held: set[str | None] = {None, TITLE, ARTICLE}
    for post in posts:
        parent = None if post.deleted else post.parent
        while parent not in held:
            held.add(parent)
            parent = parents.get(parent or "")
    return [post for post in posts if not post.deleted or post.id in held], left_out


def _derive_id(comment: Comment, alike: Counter[str]) -> str:
    """From the content and never the position, so that importing a longer file adds only what is new."""
    content = "\0".join([comment.author or "", comment.published or "", " ".join(comment.text.split())])
    id = hashlib.sha256(content.encode(errors="replace")).hexdigest()[:12]
    alike[id] += 1
    return id if alike[id] == 1 else f"{id}-{alike[id]}"
