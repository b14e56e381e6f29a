"""A Hacker News story with its tree of comments, as the Algolia API's /items gives it."""

from collections.abc import Iterator
from typing import Any

from corpus.sources.assembling import DELETED, Article, Comment, assemble, date_of_epoch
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
    waiting: list[tuple[dict[str, Any], str | None]] = [(child, None) for child in reversed(story["children"] or ())]
    while waiting:
        item, parent = waiting.pop()
        comments.append(read_comment(item, parent))
        waiting += [(child, str(item["id"])) for child in reversed(item.get("children") or ())]
    return read_story(story), comments


def read_story(item: dict[str, Any]) -> Article:
    """Both here and in `read_comment`, an item may have the Algolia API's fields or the official API's."""
    post = read_comment(item, None)
    return Article(
        str(item["id"]),
        item.get("title") or "",
        post.text,
        post.quotes,
        post.author,
        post.published,
        url=f"https://news.ycombinator.com/item?id={item['id']}",
        stated_count=item.get("descendants"),
        left_out="The story was deleted or killed." if item.get("deleted") or item.get("dead") else None,
    )


def read_comment(item: dict[str, Any], parent: str | None) -> Comment:
    text, _ = html_to_text(item.get("text") or "")
    author = item.get("author") or item.get("by")
    return Comment(
        str(item["id"]),
        text,
        typed_quotes(text),  # the site has no markup for quoting
        parent,
        author,
        date_of_epoch(item.get("created_at_i") or item.get("time")),
        DELETED if item.get("deleted") or item.get("dead") or text in _GONE or not (author or text) else None,
    )
