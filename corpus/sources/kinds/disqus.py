"""Disqus's export. It lists the threads, without their articles, and then all comments in one run."""

from collections.abc import Iterator

from lxml import etree

from corpus.sources.assembling import DELETED, SPAM, UNAPPROVED, Article, Comment, assemble, by_date
from corpus.sources.dates import read_date
from corpus.sources.files import SourceFile
from corpus.sources.grouping import Grouping
from corpus.sources.markup import html_to_text
from corpus.sources.options import Options
from corpus.sources.results import Result, Skipped
from corpus.sources.xml_records import fields, local_name, read_elements

_FLAGS = {("isSpam", "true"): SPAM, ("isDeleted", "true"): DELETED, ("isApproved", "false"): UNAPPROVED}


def read(file: SourceFile, options: Options) -> Iterator[Result]:
    bare = 0
    with Grouping() as grouping:
        for element in read_elements(file, "thread", "post", depth=1):
            if local_name(element) == "thread":
                grouping.add_article(_article(element))
            else:
                grouping.add_comment(_id(element.find("{*}thread")) or file.stem, _comment(element))
        for article, comments, _ in grouping.groups():
            if comments or article.text:
                yield assemble(article, by_date(comments), file.provenance)
            else:
                bare += 1
    if bare:  # Disqus opens a thread for every page that was ever viewed
        yield Skipped(file.name, f"Threads with neither comments nor an article: {bare:,}.", failed=False)


def _article(element: etree._Element) -> Article:
    """The thread's author and date are not the article's: they are the forum's owner and the first visit."""
    thread = fields(element)
    return Article(
        _id(element) or thread["id"],
        thread.get("title", ""),
        *html_to_text(thread.get("message", "")),
        url=thread.get("link"),
        left_out="The thread was deleted." if thread.get("isDeleted") == "true" else None,
    )


def _comment(element: etree._Element) -> Comment:
    post = fields(element)
    return Comment(
        _id(element),
        *html_to_text(post.get("message", "")),
        parent=_id(element.find("{*}parent")),
        author=element.findtext("{*}author/{*}name") or element.findtext("{*}author/{*}username"),
        published=read_date(post.get("createdAt", "")),
        left_out=next((reason for (flag, value), reason in _FLAGS.items() if post.get(flag) == value), None),
    )


def _id(element: etree._Element | None) -> str | None:
    return None if element is None else element.get("{http://disqus.com/disqus-internals}id")
