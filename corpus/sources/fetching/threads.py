"""Reads what is at a URL: a page with all its comments, or any kind of file."""

import hashlib
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path, PurePosixPath
from urllib.parse import urldefrag, urlsplit

from coref.thread import Post, Thread, make_thread
from corpus.sources.assembling import build_thread, by_date, shortfall
from corpus.sources.failures import attempt
from corpus.sources.fetching.client import Client
from corpus.sources.fetching.endpoints import ENDPOINTS, MAX_PAGES
from corpus.sources.fetching.request import Response
from corpus.sources.files import SourceFile
from corpus.sources.kinds import Batch, kind_of
from corpus.sources.kinds.saved_page import found_page
from corpus.sources.options import Options
from corpus.sources.pages import Endpoint, Page, read_page
from corpus.sources.results import Found, Provenance, Result, Skipped
from corpus.sources.urls import content_type, slug


def read_url(url: str, options: Options) -> Iterator[Result]:
    client = Client(options.take_turn)
    response = client.get(url)
    with tempfile.TemporaryDirectory(prefix="goldthread-") as scratch:
        file = _save(response, Path(scratch))
        if kind_of(file) == "saved_page":
            yield _read_thread(response, client, options)
        else:
            yield from Batch([file]).read(file, options)


def _save(response: Response, folder: Path) -> SourceFile:
    suffix = "".join(PurePosixPath(urlsplit(response.url).path).suffixes[-2:])
    media_type, _ = content_type(response.headers.get("Content-Type"))
    suffix = {"text/html": ".html", "text/csv": ".csv"}.get(media_type, suffix)
    name = slug(response.url).removesuffix(suffix) + suffix
    (folder / name).write_bytes(response.body)
    return SourceFile(folder / name, name, url=response.url)


def _read_thread(response: Response, client: Client, options: Options) -> Found:
    provenance = Provenance(response.url, hashlib.sha256(response.body).hexdigest(), response.body, datetime.now(UTC))
    page = _read_page(response, options)
    notes = []
    if page.endpoint and _may_have_more(page):
        outcome = attempt(response.url, partial(_ask_endpoint, page, page.endpoint, client))
        if isinstance(outcome, Skipped):
            notes.append(f"The site's {page.endpoint.platform} API gave no comments. {outcome.reason}")
        # A site that uses another comment service still has the API, with few comments or none.
        elif len(outcome[0].comments) >= max(1, len(page.thread.comments)):
            return found_page(outcome[0], provenance, outcome[1])
    thread = _follow_pages(page, response.url, client, options) if page.more_urls else page.thread
    return found_page(thread, provenance, notes)


def _read_page(response: Response, options: Options) -> Page:
    _, encoding = content_type(response.headers.get("Content-Type"))
    selectors = options.selectors_for(response.url)
    return read_page(response.body, url=response.url, name=slug(response.url), encoding=encoding, selectors=selectors)


def _may_have_more(page: Page) -> bool:
    count = len(page.thread.comments)
    is_blog = page.endpoint is not None and page.endpoint.platform == "wordpress"
    return not is_blog or not count or bool(page.more_urls) or (page.printed_count or 0) > count


def _ask_endpoint(page: Page, endpoint: Endpoint, client: Client) -> tuple[Thread, list[str]]:
    article, comments = ENDPOINTS[endpoint.platform](endpoint, client)
    article.id, article.url = page.thread.id, page.thread.url
    if endpoint.platform == "wordpress":  # its API was asked for the comments alone
        shown = page.thread.article
        article.title, article.text, article.quotes = page.thread.title.text, shown.text, shown.quotes
        article.author, article.published = shown.author, shown.published
    return build_thread(article, comments)


def _follow_pages(first: Page, url: str, client: Client, options: Options) -> Thread:
    """Each page of comments may name further ones. Only those on the same host are fetched."""
    comments = {comment.id: comment for comment in first.thread.comments}
    waiting, seen, fault = deque(first.more_urls), {url}, None
    while waiting and not fault:
        other = urldefrag(waiting.popleft()).url
        if other in seen or urlsplit(other).hostname != urlsplit(url).hostname:
            continue
        if len(seen) == MAX_PAGES:
            fault = f"Only the first {MAX_PAGES} pages of comments were fetched."
            break
        seen.add(other)
        page = attempt(other, lambda: _read_page(client.get(other), options))  # noqa: B023 (called at once)
        if isinstance(page, Skipped):
            fault = f"The comments at {other} were not fetched. {page.reason}"
        else:
            _add_comments(comments, page.thread.comments, slug(other))
            waiting += page.more_urls
    incomplete = " ".join(filter(None, [shortfall(first.printed_count, len(comments)), fault]))
    return _with_comments(first.thread, by_date(comments.values()), incomplete or None)


def _add_comments(comments: dict[str, Post], further: Sequence[Post], page: str) -> None:
    """Pages may overlap, and some sites number the comments afresh on each."""
    renamed = {new.id: f"{page}-{new.id}" for new in further if comments.get(new.id, new).text != new.text}
    for new in further:
        id = renamed.get(new.id, new.id)
        comments.setdefault(id, replace(new, id=id, parent=renamed.get(new.parent or "", new.parent)))


def _with_comments(thread: Thread, comments: Iterable[Post], incomplete: str | None) -> Thread:
    ordered = make_thread(thread.id, comments=comments, incomplete=incomplete)
    return replace(thread, posts=(thread.title, thread.article, *ordered.comments), incomplete=ordered.incomplete)
