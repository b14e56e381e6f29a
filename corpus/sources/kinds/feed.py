"""An RSS or Atom feed, which names the pages to fetch."""

import io
from collections.abc import Iterator
from urllib.parse import urldefrag, urljoin

import feedparser

from coref.errors import GoldthreadError
from corpus.sources.files import SourceFile
from corpus.sources.options import Options
from corpus.sources.results import Link, Result
from corpus.sources.urls import MAX_LINKS, is_url
from corpus.sources.xml_records import refuse_entities


def read(file: SourceFile, options: Options) -> Iterator[Result]:
    refuse_entities(file)
    stream = io.BytesIO(file.read_bytes())  # feedparser would open a string that looks like a URL or a path
    try:
        feed = feedparser.parse(stream, sanitize_html=False, resolve_relative_uris=False)
    except (OverflowError, ValueError) as error:
        raise GoldthreadError("The feed has a reference such as &#55296; that stands for no character.") from error
    named = filter(None, (entry.get("feedburner_origlink") or entry.get("link") for entry in feed.entries))
    urls = list(dict.fromkeys(filter(is_url, (_absolute(url, file) for url in named))))
    if not urls:
        raise GoldthreadError("The feed has no entries with links.")
    if len(urls) > MAX_LINKS:
        raise GoldthreadError(f"The feed has more than {MAX_LINKS:,} links, which is the limit.")
    return map(Link, urls)


def _absolute(link: str, feed: SourceFile) -> str:
    """A malformed one is left as it is, to fail by itself when it is fetched."""
    try:
        return urldefrag(urljoin(feed.url or "", link)).url
    except ValueError:
        return link
