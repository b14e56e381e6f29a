"""A Discourse topic, as /t/ID.json gives it. Its first post is the article."""

import re
from collections.abc import Iterator
from typing import Any

from coref.json_fields import Fields
from corpus.sources.assembling import DELETED, NOT_A_COMMENT, PRIVATE, Article, Comment, assemble, stated_number
from corpus.sources.dates import read_date
from corpus.sources.files import SourceFile
from corpus.sources.markup import html_to_text
from corpus.sources.options import Options
from corpus.sources.results import Result

_SMALL_ACTION, _WHISPER = 3, 4
# What Discourse adds to a post: a link's preview, and a picture's name and size.
_ADDITIONS = re.compile(r'<aside class="onebox.*?(?:</aside>|\Z)|<div class="meta">.*?(?:</div>|\Z)', re.DOTALL)


def read(file: SourceFile, options: Options) -> Iterator[Result]:
    for topic in file.objects():
        yield assemble(*read_topic(topic), file.provenance)


def read_topic(topic: dict[str, Any]) -> tuple[Article, list[Comment]]:
    fields = Fields(topic)
    stream = fields.required_child("post_stream")
    posts = {_number(post): _comment(post) for post in stream.children("posts")}
    first = posts.pop(1, Comment(None))
    article = Article(
        fields.required_name("id"),
        fields.name("title") or "",
        *(("", ()) if first.left_out else (first.text, first.quotes)),
        author=first.author,
        published=first.published,
        stated_count=(len(stream.items("stream")) or stated_number(topic.get("posts_count")) or 1) - 1,
        left_out="It is a private message." if topic.get("archetype") == "private_message" else None,
    )
    return article, [posts[number] for number in sorted(posts)]


def _number(post: Fields) -> float:
    return post.number("post_number") or post.refuse("post_number", "a number")


def _comment(post: Fields) -> Comment:
    parent = post.number("reply_to_post_number")
    return Comment(
        str(_number(post)),
        *html_to_text(_ADDITIONS.sub("", post.text("cooked") or "")),
        parent=None if parent in (None, 1) else str(parent),
        author=post.name("username"),
        published=read_date(post.text("created_at") or ""),
        left_out=_why_left_out(post.value),
    )


def _why_left_out(post: dict[str, Any]) -> str | None:
    if post.get("deleted_at") or post.get("user_deleted"):
        return DELETED
    if post.get("hidden") or post.get("post_type") == _WHISPER:
        return PRIVATE
    return NOT_A_COMMENT if post.get("post_type") == _SMALL_ACTION else None
