"""Who speaks in each post of a thread."""

from coref.thread import Post, Thread

ARTICLE_AUTHOR = "article author"

# Names that platforms give to everyone who has none, so they say nothing about who is who.
_SHARED_NAMES = frozenset(
    {"anonymous", "anon", "anonymous coward", "anonym", "anonyme", "anónimo", "anonimo", "anoniem"}
    | {"guest", "gast", "invité", "visitor", "unknown", "deleted", "removed", "deleted user", "ghost"}
)


def is_anonymous(author: str | None) -> bool:
    name = (author or "").casefold().removesuffix("(not verified)").strip(" []()")
    return not name or name in _SHARED_NAMES


def speakers(thread: Thread) -> dict[str, str]:
    """Each post's speaker, by post id. Two posts have the same speaker exactly when the names here are equal."""
    return {post.id: _speaker(post) for post in thread.posts}


def _speaker(post: Post) -> str:
    if post.author and not is_anonymous(post.author):
        return post.author
    return f"{post.author or 'Anonymous'} ({post.id})" if post.is_comment else ARTICLE_AUTHOR
