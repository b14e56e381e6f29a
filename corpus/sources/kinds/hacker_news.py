"""A Hacker News story with its tree of comments, as the Algolia API's /items gives it."""

from collections.abc import Iterator
from typing import Any

from coref.json_fields import Fields
from corpus.sources.assembling import DELETED, Article, Comment, assemble, date_of_epoch, stated_number
from corpus.sources.files import SourceFile
from corpus.sources.markup import html_to_text, typed_quotes
from corpus.sources.options import Options
from corpus.sources.results import Result

_GONE = ("[dead]", "[deleted]", "[flagged]")


def read(file: SourceFile, options: Options) -> Iterator[Result]:
    for story in file.objects():
        yield assemble(*read_tree(story), file.provenance)


def read_tree(story: dict[str, Any]) -> tuple[Article, list[Comment]]:
    comments = []
    waiting: list[tuple[Fields, str | None]] = [(child, None) for child in _replies(Fields(story))]
    while waiting:
        item, parent = waiting.pop()
        comments.append(read_comment(item, parent))
        waiting += [(child, comments[-1].id) for child in _replies(item)]
    return read_story(Fields(story)), comments


def read_story(item: Fields) -> Article:
    """Both here and in `read_comment`, an item may have the Algolia API's fields or the official API's."""
    post = read_comment(item, None)
    return Article(
        item.required_name("id"),
        item.name("title") or "",
        post.text,
        post.quotes,
        post.author,
        post.published,
        url=f"https://news.ycombinator.com/item?id={post.id}",
        stated_count=stated_number(item.value.get("descendants")),
        left_out="The story was deleted or killed." if _is_gone(item) else None,
    )


def read_comment(item: Fields, parent: str | None) -> Comment:
    text, _ = html_to_text(item.name("text") or "")
    author = item.name("author") or item.name("by")
    return Comment(
        item.required_name("id"),
        text,
        typed_quotes(text),  # the site has no markup for quoting
        parent,
        author,
        date_of_epoch(item.value.get("created_at_i") or item.value.get("time")),
        DELETED if _is_gone(item) or text in _GONE or not (author or text) else None,
    )


def _is_gone(item: Fields) -> bool:
    return bool(item.value.get("deleted") or item.value.get("dead"))


def _replies(item: Fields) -> Iterator[Fields]:
    """Last first."""
    return map(Fields, reversed(item.items("children")))
