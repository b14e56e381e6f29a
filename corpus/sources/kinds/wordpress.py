"""WordPress's export (WXR)."""

import html
import re
from collections import Counter
from collections.abc import Iterator

from lxml import etree

from coref.thread import Range
from corpus.sources.assembling import DELETED, NOT_A_COMMENT, SPAM, UNAPPROVED, Article, Comment, assemble, by_date
from corpus.sources.dates import read_date
from corpus.sources.files import SourceFile
from corpus.sources.markup import html_to_text
from corpus.sources.options import Options
from corpus.sources.results import Result, Skipped
from corpus.sources.urls import slug
from corpus.sources.xml_records import fields, read_elements

_CONTENT = "{http://purl.org/rss/1.0/modules/content/}encoded"
_APPROVAL = {"1": None, "approve": None, "approved": None, "spam": SPAM, "trash": DELETED, "post-trashed": DELETED}
_SHORTCODE = re.compile(r"\[/?(?:audio|caption|embed|gallery|playlist|video|wp_caption)\b[^\[\]]*\]")
_MARKUP_OR_BREAK = re.compile(r"<br ?/?>\n?|<pre\b.*?(?:</pre>|\Z)|<[a-z/!][^<>]*>|(\n\s*\n)|(\n)", re.I | re.S)


def read(file: SourceFile, options: Options) -> Iterator[Result]:
    others: Counter[str] = Counter()
    for item in read_elements(file, "item", depth=2):
        post = fields(item)
        comments = [_comment(fields(element)) for element in item.iterchildren("{*}comment")]
        if post.get("post_type") == "post" or any(not comment.left_out for comment in comments):
            yield assemble(_article(item, post), by_date(comments), file.provenance)
        else:
            others[post.get("post_type") or "untyped"] += 1
    if others:
        counts = ", ".join(f"{count:,} {kind}" for kind, count in others.items())
        yield Skipped(file.name, f"Items that are not posts and have no comments: {counts}.", failed=False)


def _article(item: etree._Element, post: dict[str, str]) -> Article:
    text, quotes = _text(_SHORTCODE.sub("", item.findtext(_CONTENT) or ""))
    return Article(
        post.get("post_id") or slug(post.get("link") or post.get("title", "")),
        title=html_to_text(post.get("title", ""))[0],
        text=text,
        quotes=quotes,
        author=post.get("creator"),
        published=_date(post, "post_date"),
        url=post.get("link"),
        left_out=_why_not_public(post),
    )


def _why_not_public(post: dict[str, str]) -> str | None:
    if (status := post.get("status") or "publish") not in ("publish", "inherit"):
        return f"It is not published: its status is {status}."
    return "It is protected by a password." if post.get("post_password") else None


def _comment(comment: dict[str, str]) -> Comment:
    is_comment = comment.get("comment_type", "") in ("", "comment", "review")
    parent = comment.get("comment_parent")
    return Comment(
        comment.get("comment_id"),
        *_text(comment.get("comment_content", "")),
        parent=None if parent in ("", "0") else parent,
        author=html.unescape(comment.get("comment_author", "")),
        published=_date(comment, "comment_date"),
        left_out=_APPROVAL.get(comment.get("comment_approved", "1"), UNAPPROVED) if is_comment else NOT_A_COMMENT,
    )


def _text(stored: str) -> tuple[str, tuple[Range, ...]]:
    """WordPress stores line breaks as they were typed, and turns them into markup only when it shows them."""
    return html_to_text(_MARKUP_OR_BREAK.sub(lambda m: "<p>" if m[1] else "<br>" if m[2] else m[0], stored))


def _date(record: dict[str, str], name: str) -> str | None:
    universal = record.get(f"{name}_gmt", "")
    if universal and not universal.startswith("0000"):
        return read_date(f"{universal}+00:00")
    return read_date(record.get(name, ""))
