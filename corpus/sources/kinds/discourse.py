"""A Discourse topic, as /t/ID.json gives it. Its first post is the article."""

import re
from collections.abc import Iterator
from typing import Any

from corpus.sources.assembling import DELETED, NOT_A_COMMENT, PRIVATE, Article, Comment, assemble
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
    stream = topic["post_stream"]
    posts = {post["post_number"]: _comment(post) for post in stream["posts"]}
    first = posts.pop(1, Comment(None))
    article = Article(
        str(topic["id"]),
        topic.get("title", ""),
        *(("", ()) if first.left_out else (first.text, first.quotes)),
        author=first.author,
        published=first.published,
        stated_count=(len(stream.get("stream", ())) or topic.get("posts_count") or 1) - 1,
        left_out="It is a private message." if topic.get("archetype") == "private_message" else None,
    )
    return article, [posts[number] for number in sorted(posts)]


def _comment(post: dict[str, Any]) -> Comment:
    parent = post.get("reply_to_post_number")
    return Comment(
        str(post["post_number"]),
        *html_to_text(_ADDITIONS.sub("", post.get("cooked") or "")),
        parent=None if parent in (None, 1) else str(parent),
        author=post.get("username"),
        published=read_date(post.get("created_at") or ""),
        left_out=_why_left_out(post),
    )


def _why_left_out(post: dict[str, Any]) -> str | None:
    if post.get("deleted_at") or post.get("user_deleted"):
        return DELETED
    if post.get("hidden") or post.get("post_type") == _WHISPER:
        return PRIVATE
    return NOT_A_COMMENT if post.get("post_type") == _SMALL_ACTION else None
