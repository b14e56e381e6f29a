"""What one row of a table says about its comment and its article."""

import re
from collections.abc import Mapping

from coref.thread import Range
from corpus.sources.assembling import DELETED, SPAM, UNAPPROVED, Article, Comment
from corpus.sources.markup import html_to_text
from corpus.sources.urls import is_url

# What programs write into a cell that has no value.
_NOTHING = {"", "-", "#n/a", "<na>", "\\n", "n/a", "na", "nan", "nat", "none", "null"}
_STATUSES = {
    **dict.fromkeys(("spam", "likelyspam"), SPAM),
    **dict.fromkeys(("deleted", "removed", "trash"), DELETED),
    **dict.fromkeys(("0", "false", "no", "draft", "hold", "pending", "rejected", "unapproved"), UNAPPROVED),
}
_TRUE = ("1", "1.0", "true", "yes", "y", "x")
# pandas writes 7.0 in a column that has gaps, and Reddit puts a prefix before a parent's id but not before its own.
_DRESSED_ID = re.compile(r"(\d+)[.,]0+|t[13]_(\w+)")
_HTML = re.compile(r"\A<(?:p|div|blockquote)[ >].*>\Z|<br ?/?>|</a>", re.DOTALL)
_TEXT_FIELDS = ("text", "article", "title")


def read_fields(cells: list[str], columns: Mapping[str, int]) -> dict[str, str]:
    """The fields that have a value in this row."""
    found = {field: cells[index] for field, index in columns.items() if index < len(cells) and cells[index]}
    for field in ("id", "parent", "thread"):
        if id := _DRESSED_ID.fullmatch(found.get(field, "")):
            found[field] = id[1] or id[2]
    if "url" in found:
        found["url"] = found["url"].partition("#")[0]  # a comment's own link is its article's, and a fragment
    return {field: cell for field, cell in found.items() if field in _TEXT_FIELDS or not _is_nothing(field, cell)}


def read_comment(fields: Mapping[str, str]) -> Comment:
    """Its date is still as the cell has it."""
    return Comment(
        fields.get("id"),
        *_text(fields.get("text", "")),
        parent=fields.get("parent"),
        author=fields.get("author"),
        published=fields.get("published"),
        left_out=_why_left_out(fields),
    )


def fill_article(article: Article, id: str, fields: Mapping[str, str]) -> None:
    """Each of the article's fields comes from the first row that has it."""
    article.id = id
    if not article.text:
        article.text, article.quotes = _text(fields.get("article", ""))
    url = fields.get("url", "")
    article.title = article.title or fields.get("title", "")
    article.url = article.url or (url if is_url(url) else None)
    article.author = article.author or fields.get("article_author")
    article.published = article.published or fields.get("article_published")


def _why_left_out(fields: Mapping[str, str]) -> str | None:
    if fields.get("deleted", "").lower() in _TRUE or fields.get("text") in ("[deleted]", "[removed]"):
        return DELETED
    return SPAM if fields.get("spam", "").lower() in _TRUE else _STATUSES.get(fields.get("status", "").lower())


def _is_nothing(field: str, cell: str) -> bool:
    # Nan and Na are also people's names.
    return cell.lower() in _NOTHING and not (field.endswith("author") and cell in ("Nan", "Na"))


def _text(cell: str) -> tuple[str, tuple[Range, ...]]:
    return html_to_text(cell) if "<" in cell and _HTML.search(cell) else (cell, ())
