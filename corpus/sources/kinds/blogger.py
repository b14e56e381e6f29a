"""Blogger's Atom export: the classic one, and Google Takeout's feed.atom."""

import re
from collections.abc import Iterator

from lxml import etree

from corpus.sources.assembling import DELETED, SPAM, UNAPPROVED, Article, Comment, assemble, by_date
from corpus.sources.dates import read_date
from corpus.sources.files import SourceFile
from corpus.sources.grouping import Grouping
from corpus.sources.markup import html_to_text
from corpus.sources.options import Options
from corpus.sources.results import Result
from corpus.sources.xml_records import fields, read_elements

_KIND = "{*}category[@scheme='http://schemas.google.com/g/2005#kind']"
_REMOVED = "{*}extendedProperty[@name='blogger.contentRemoved']"


def read(file: SourceFile, options: Options) -> Iterator[Result]:
    with Grouping() as grouping:
        for element in read_elements(file, "entry", depth=1):
            entry = fields(element)
            kind = entry.get("type", "").lower() or _attribute(element, _KIND, "term").rpartition("#")[2]
            if kind in ("post", "page"):
                grouping.add_article(_article(element, entry))
            elif kind == "comment":
                post = entry.get("parent") or _attribute(element, "{*}in-reply-to", "ref")
                grouping.add_comment(_number(post) or file.stem, _comment(element, entry))
        for article, comments, _ in grouping.groups():
            yield assemble(article, by_date(comments), file.provenance)


def _article(element: etree._Element, entry: dict[str, str]) -> Article:
    is_public = element.findtext("{*}control/{*}draft") != "yes" and entry.get("status", "LIVE") == "LIVE"
    return Article(
        _number(entry["id"]) or entry["id"],
        entry.get("title", ""),
        *html_to_text(entry.get("content", "")),
        author=element.findtext("{*}author/{*}name"),
        published=read_date(entry.get("published", "")),
        url=_attribute(element, "{*}link[@rel='alternate']", "href"),
        stated_count=int(entry.get("total") or 0),
        left_out=None if is_public else "It is a draft, or otherwise not published.",
    )


def _comment(element: etree._Element, entry: dict[str, str]) -> Comment:
    status = entry.get("status", "LIVE")
    if _attribute(element, _REMOVED, "value") == "true" or entry.get("trashed"):
        left_out: str | None = DELETED
    else:
        left_out = None if status == "LIVE" else SPAM if "SPAM" in status else UNAPPROVED
    return Comment(
        _number(entry["id"]),
        *html_to_text(entry.get("content", "")),
        parent=_number(entry.get("inReplyTo") or _attribute(element, "{*}link[@rel='related']", "href")),
        author=element.findtext("{*}author/{*}name"),
        published=read_date(entry.get("published", "")),
        left_out=left_out,
    )


def _attribute(element: etree._Element, path: str, name: str) -> str:
    child = element.find(path)
    return "" if child is None else child.get(name, "")


def _number(reference: str) -> str | None:
    """An entry is named by a tag or by a feed's URL, and both end in its number."""
    match = re.search(r"[-/](\d+)$", reference)
    return match[1] if match else None
