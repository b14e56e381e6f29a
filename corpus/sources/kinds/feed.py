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
    # A stream, because feedparser would open a string that looks like a URL or a path.
    feed = feedparser.parse(io.BytesIO(file.read_bytes()), sanitize_html=False, resolve_relative_uris=False)
    named = filter(None, (entry.get("feedburner_origlink") or entry.get("link") for entry in feed.entries))
    urls = list(dict.fromkeys(filter(is_url, (urldefrag(urljoin(file.url or "", url)).url for url in named))))
    if not urls:
        raise GoldthreadError("The feed has no entries with links.")
    if len(urls) > MAX_LINKS:
        raise GoldthreadError(f"The feed has more than {MAX_LINKS:,} links, which is the limit.")
    return map(Link, urls)
