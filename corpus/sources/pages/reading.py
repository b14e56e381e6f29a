"""From a page's bytes to its thread."""

import trafilatura
from bs4 import BeautifulSoup

from coref.thread import Post, make_thread
from corpus.sources.markup import html_to_text
from corpus.sources.pages.page import Page, Selectors


def read_page(
    data: bytes, *, url: str | None = None, name: str, encoding: str | None = None, selectors: Selectors | None = None
) -> Page:
    soup = BeautifulSoup(data, "lxml", from_encoding=encoding)
    comments = []
    for item in soup.select("li[id^=comment-]"):
        body, author = item.select_one(".comment-content"), item.select_one(".fn")
        parent = item.find_parent("li", id=True)
        text, quotes = html_to_text(str(body or ""))
        comments.append(
            Post(
                str(item["id"]).removeprefix("comment-"),
                text,
                author.get_text() if author else None,
                parent=str(parent["id"]).removeprefix("comment-") if parent else None,
                quotes=quotes,
            )
        )
    text = trafilatura.extract(data, include_comments=False) or ""
    title = soup.title.get_text() if soup.title else ""
    return Page(make_thread(name, title=title, text=text, url=url, comments=comments))
