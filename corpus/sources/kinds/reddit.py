"""A Reddit thread as its API gives it: a listing with the submission, then one with the tree of comments."""

import re
from collections.abc import Iterator
from html import unescape
from typing import Any

import pyromark

from coref.thread import Range
from corpus.sources.assembling import DELETED, Article, Comment, assemble, date_of_epoch
from corpus.sources.files import SourceFile
from corpus.sources.markup import html_to_text
from corpus.sources.options import Options
from corpus.sources.results import Result

_GONE = re.compile(r"\s*\[ ?(?:deleted|removed)(?: by [a-z ]+)?\]\s*", re.IGNORECASE)
_MARKDOWN = pyromark.Options.ENABLE_STRIKETHROUGH | pyromark.Options.ENABLE_TABLES
_LESS_THAN = "\ufdd0"  # a noncharacter, so no text holds it


def read(file: SourceFile, options: Options) -> Iterator[Result]:
    article: Article | None = None
    comments: list[Comment] = []
    for kind, thing in _things(file):
        thread = bare_id(thing["id"] if kind == "t3" else thing.get("link_id") or "")
        if article and thread and thread != article.id:
            yield assemble(article, comments, file.provenance)
            article, comments = None, []
        if kind == "t3":
            article = read_submission(thing)
        elif kind == "t1":
            article = article or Article(thread or file.stem)
            comments.append(read_comment(thing))
        elif kind == "more" and article:
            article.incomplete = (
                "Reddit holds more of the comments behind “load more” links, which are not in the file."
            )
    if article:
        if article.incomplete and (article.stated_count or 0) > len(comments):
            article.incomplete += f" It says {article.stated_count:,} comments, {len(comments):,} were found."
        yield assemble(article, comments, file.provenance)


def read_submission(submission: dict[str, Any]) -> Article:
    permalink = submission.get("permalink")
    return Article(
        bare_id(submission["id"]),
        unescape(submission["title"]),
        *_text(submission, "selftext"),
        author=submission.get("author"),
        published=date_of_epoch(submission.get("created_utc")),
        url=permalink and f"https://www.reddit.com{permalink}",
        stated_count=int(submission.get("num_comments") or 0),
    )


def read_comment(comment: dict[str, Any]) -> Comment:
    parent = str(comment.get("parent_id") or "")
    return Comment(
        bare_id(comment["id"]),
        *_text(comment, "body"),
        parent=None if parent.startswith("t3_") else bare_id(parent) or None,
        author=comment.get("author"),
        published=date_of_epoch(comment.get("created_utc")),
        left_out=DELETED if is_gone(comment.get("body") or "") else None,
    )


def bare_id(name: object) -> str:
    return str(name).removeprefix("t1_").removeprefix("t3_")


def is_gone(body: str) -> bool:
    return _GONE.fullmatch(body) is not None


def markdown_to_text(markdown: str) -> tuple[str, tuple[Range, ...]]:
    """Reddit escapes &, < and > in what was typed, and never reads a typed tag as HTML."""
    typed = markdown.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").replace("&#x200B;", "")
    storable = typed.replace("<", _LESS_THAN).encode(errors="replace").decode()
    return html_to_text(pyromark.html(storable, options=_MARKDOWN).replace(_LESS_THAN, "&lt;"))


def _text(thing: dict[str, Any], field: str) -> tuple[str, tuple[Range, ...]]:
    markdown, html = thing.get(field) or "", thing.get(f"{field}_html")
    if is_gone(markdown):
        return "", ()
    if html:  # escaped, unless it was asked for with raw_json=1
        return html_to_text(html if html.startswith("<") else unescape(html))
    return markdown_to_text(markdown)


def _things(file: SourceFile) -> Iterator[tuple[str, dict[str, Any]]]:
    for listing in file.objects():
        waiting = listing["data"]["children"][::-1]
        while waiting:
            child = waiting.pop()
            yield child["kind"], child["data"]
            if replies := child["data"].get("replies"):
                waiting += replies["data"]["children"][::-1]
