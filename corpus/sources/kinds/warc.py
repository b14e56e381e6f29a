"""A web archive (WARC). Each HTML page in it is read as a saved page."""

from collections.abc import Iterator
from typing import IO

from warcio.archiveiterator import ArchiveIterator
from warcio.exceptions import ArchiveLoadFailed
from warcio.recordloader import ArcWarcRecord

from coref.errors import GoldthreadError
from corpus.sources.files import MAX_PAGE_SIZE, MEGABYTE, SourceFile
from corpus.sources.kinds.saved_page import defer_page
from corpus.sources.options import Options
from corpus.sources.results import Result, Skipped
from corpus.sources.urls import content_type, slug


def read(file: SourceFile, options: Options) -> Iterator[Result]:
    others = 0
    with file.open() as stream:
        for record in _records(stream):
            if record.rec_type in ("response", "resource"):
                page = _page(record, file, options)
                others += page is None
                yield from filter(None, [page])
    if others:
        yield Skipped(file.name, f"Records that are redirects, errors or not HTML: {others:,}.", failed=False)


def _records(stream: IO[bytes]) -> Iterator[ArcWarcRecord]:
    damaged = GoldthreadError("The archive is damaged: a record does not start as WARC requires.")
    try:
        for record in ArchiveIterator(stream):
            if record.length is None:
                raise damaged
            yield record
    except (ArchiveLoadFailed, AttributeError) as error:  # the second is warcio's answer to a response with no URL
        raise damaged from error


def _page(record: ArcWarcRecord, file: SourceFile, options: Options) -> Result | None:
    http = record.http_headers
    media_type, encoding = content_type((http or record.rec_headers).get_header("Content-Type"))
    if media_type not in ("text/html", "application/xhtml+xml") or (http and http.get_statuscode() != "200"):
        return None
    url = record.rec_headers.get_header("WARC-Target-URI", "").strip("<>")
    data = record.content_stream().read(MAX_PAGE_SIZE + 1)
    if len(data) > MAX_PAGE_SIZE:
        return Skipped(f"{file.name}: {url}", f"The page is larger than {MAX_PAGE_SIZE // MEGABYTE} MB, the limit.")
    record.raw_stream.read(MEGABYTE)
    if record.raw_stream.limit or record.rec_headers.get_header("WARC-Truncated"):
        return Skipped(f"{file.name}: {url}", "The archive holds only the beginning of this page.")
    return defer_page(data, slug(url), file.provenance, options, url, encoding)
