"""A thread: an article and its comments, as posts in reading order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from coref.errors import GoldthreadError

# Start and exclusive end, in Unicode code points.
Range = tuple[int, int]

TITLE = "title"
ARTICLE = "article"

MAX_COMMENTS = 200_000
MAX_POST_LENGTH = 5_000_000
MAX_ID_LENGTH = 500


@dataclass(frozen=True, slots=True)
class Post:
    id: str
    text: str
    author: str | None = None
    published: str | None = None  # ISO 8601, as exact as the source is
    parent: str | None = None  # a comment's id, or None for a reply to the article
    quotes: tuple[Range, ...] = ()
    deleted: bool = False  # it only holds the place of its replies

    @property
    def is_comment(self) -> bool:
        return self.id not in (TITLE, ARTICLE)


@dataclass(frozen=True, slots=True)
class Thread:
    """Build one with `make_thread`. The title and the article are always there, if only with empty text."""

    id: str
    posts: tuple[Post, ...]  # title, article, then the comments depth first
    url: str | None = None
    incomplete: str | None = None  # what is known to be missing, as a sentence for the user

    @property
    def title(self) -> Post:
        return self.posts[0]

    @property
    def article(self) -> Post:
        return self.posts[1]

    @property
    def comments(self) -> tuple[Post, ...]:
        return self.posts[2:]


def make_thread(
    id: str,
    *,
    title: str = "",
    text: str = "",
    author: str | None = None,
    published: str | None = None,
    quotes: tuple[Range, ...] = (),
    url: str | None = None,
    comments: Iterable[Post] = (),
    incomplete: str | None = None,
) -> Thread:
    """Check the comments and put them in reading order. One whose parent is absent replies to the article."""
    comments = list(comments)
    head = (Post(TITLE, title, author, published), Post(ARTICLE, text, author, published, quotes=quotes))
    _check(id, [*head, *comments])

    known = {comment.id for comment in comments} | {None}
    orphans = sum(comment.parent not in known and comment.parent not in (ARTICLE, TITLE) for comment in comments)
    if orphans and not incomplete:
        incomplete = f"{orphans} of the comments reply to one that is not in the source."
    placed = [comment if comment.parent in known else replace(comment, parent=None) for comment in comments]

    ordered = tuple(_depth_first(placed))
    if len(ordered) < len(placed):
        lost = min({comment.id for comment in placed} - {comment.id for comment in ordered})
        raise GoldthreadError(f"In thread {id!r}, the parents of comment {lost!r} run in a circle.")
    return Thread(id, head + ordered, url, incomplete)


def depths(thread: Thread) -> dict[str, int]:
    """How deep each post is nested: 0 for the title, the article and replies to it."""
    depth: dict[str, int] = {}
    for post in thread.posts:
        depth[post.id] = 0 if post.parent is None else depth[post.parent] + 1
    return depth


def _check(thread_id: str, posts: list[Post]) -> None:
    if len(posts) - 2 > MAX_COMMENTS:
        raise GoldthreadError(f"Thread {thread_id!r} has {len(posts) - 2:,} comments; the limit is {MAX_COMMENTS:,}.")
    seen: set[str] = set()
    for post in posts:
        if not 0 < len(post.id) <= MAX_ID_LENGTH:
            raise GoldthreadError(f"In thread {thread_id!r}, a comment's id must have 1 to {MAX_ID_LENGTH} characters.")
        if post.id in seen:
            raise GoldthreadError(f"In thread {thread_id!r}, two posts have the id {post.id!r}.")
        if len(post.text) > MAX_POST_LENGTH:
            raise GoldthreadError(
                f"In thread {thread_id!r}, post {post.id!r} has {len(post.text):,} characters; "
                f"the limit is {MAX_POST_LENGTH:,}."
            )
        seen.add(post.id)


def _depth_first(comments: list[Post]) -> Iterator[Post]:
    replies: defaultdict[str | None, list[Post]] = defaultdict(list)
    for comment in comments:
        replies[comment.parent].append(comment)
    waiting = replies[None][::-1]
    while waiting:
        comment = waiting.pop()
        yield comment
        waiting.extend(reversed(replies.get(comment.id, ())))
