"""A Reddit thread as its API gives it: a listing with the submission, then one with the tree of comments."""

import re
from collections.abc import Iterator
from html import unescape

import pyromark

from coref.json_fields import Fields
from coref.thread import Range
from corpus.sources.assembling import DELETED, Article, Comment, assemble, date_of_epoch, stated_number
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
        thread = bare_id(thing.required_name("id") if kind == "t3" else thing.name("link_id") or "")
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


def read_submission(submission: Fields) -> Article:
    permalink = submission.text("permalink")
    return Article(
        bare_id(submission.required_name("id")),
        unescape(submission.name("title") or ""),
        *_text(submission, "selftext"),
        author=submission.name("author"),
        published=date_of_epoch(submission.value.get("created_utc")),
        url=permalink and f"https://www.reddit.com{permalink}",
        stated_count=stated_number(submission.value.get("num_comments")),
    )


def read_comment(comment: Fields) -> Comment:
    parent = comment.name("parent_id") or ""
    return Comment(
        bare_id(comment.required_name("id")),
        *_text(comment, "body"),
        parent=None if parent.startswith("t3_") else bare_id(parent) or None,
        author=comment.name("author"),
        published=date_of_epoch(comment.value.get("created_utc")),
        left_out=DELETED if is_gone(comment.name("body") or "") else None,
    )


def bare_id(name: str) -> str:
    return name.removeprefix("t1_").removeprefix("t3_")


def is_gone(body: str) -> bool:
    return _GONE.fullmatch(body) is not None


def markdown_to_text(markdown: str) -> tuple[str, tuple[Range, ...]]:
    """Reddit escapes &, < and > in what was typed, and never reads a typed tag as HTML."""
    typed = markdown.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").replace("&#x200B;", "")
    storable = typed.replace("<", _LESS_THAN).encode(errors="replace").decode()
    return html_to_text(pyromark.html(storable, options=_MARKDOWN).replace(_LESS_THAN, "&lt;"))


def _text(thing: Fields, field: str) -> tuple[str, tuple[Range, ...]]:
    markdown, html = thing.name(field) or "", thing.text(f"{field}_html")
    if is_gone(markdown):
        return "", ()
    if html:  # escaped, unless it was asked for with raw_json=1
        return html_to_text(html if html.startswith("<") else unescape(html))
    return markdown_to_text(markdown)


def _things(file: SourceFile) -> Iterator[tuple[str | None, Fields]]:
    for listing in file.objects():
        waiting = _children(Fields(listing))
        while waiting:
            child = Fields(waiting.pop())
            thing = child.required_child("data")
            yield child.text("kind"), thing
            if thing.value.get("replies"):  # with none, it is ""
                waiting += _children(thing.required_child("replies"))


def _children(listing: Fields) -> list[object]:
    """Last first."""
    return listing.required_child("data").items("children")[::-1]
