"""Comment ids that name a commenter, as `jane_doe-17` and `https://example.org/@jane/17` do."""

from collections.abc import Mapping
from dataclasses import replace

from coref.document import Document, Entity, Mention, Span
from coref.privacy.pseudonyms import pseudonym
from coref.privacy.words import words
from coref.speakers import is_anonymous
from coref.thread import Thread

_SHORTEST_NAME = 3
_LONGEST_NAME = 8  # words
_LENGTH = 16  # two comments must never get the same


def private_ids(thread: Thread, secret: bytes) -> dict[str, str]:
    """A stable pseudonym for each id that has the name of one of the thread's authors in it."""
    names = {"".join(words(post.author or "")) for post in thread.posts if not is_anonymous(post.author)}
    names = {name for name in names if len(name) >= _SHORTEST_NAME and not name.isdigit()}

    def has_name(id: str) -> bool:
        found = words(id)
        runs = (found[first : first + length + 1] for first in range(len(found)) for length in range(_LONGEST_NAME))
        return not names.isdisjoint(map("".join, runs))

    return {post.id: pseudonym(secret, "comment", post.id, _LENGTH) for post in thread.comments if has_name(post.id)}


def with_ids(document: Document, ids: Mapping[str, str]) -> Document:
    """The document with these new ids for its comments, wherever they are referred to."""
    if not ids:
        return document

    def new(id: str) -> str:
        return ids.get(id, id)

    def span(old: Span) -> Span:
        return Span(new(old.post), old.ranges)

    def mention(old: Mention) -> Mention:
        return replace(old, span=span(old.span), apposition=old.apposition and span(old.apposition))

    def entity(old: Entity) -> Entity:
        return replace(old, mentions=tuple(map(mention, old.mentions)), speaker=old.speaker and new(old.speaker))

    posts = tuple(replace(p, id=new(p.id), parent=p.parent and new(p.parent)) for p in document.thread.posts)
    return replace(
        document,
        thread=replace(document.thread, posts=posts),
        entities=tuple(map(entity, document.entities)),
        sentences=document.sentences and {new(post): found for post, found in document.sentences.items()},
    )
