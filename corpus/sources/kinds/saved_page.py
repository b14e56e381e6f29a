"""A web page that was saved to a file."""

from collections.abc import Iterable, Iterator
from functools import partial

from coref.errors import GoldthreadError
from coref.thread import Thread
from corpus.sources.assembling import found
from corpus.sources.files import SourceFile
from corpus.sources.options import Options
from corpus.sources.pages import read_page
from corpus.sources.results import Deferred, Found, Provenance, Result


def read(file: SourceFile, options: Options) -> Iterator[Result]:
    yield defer_page(file.read_bytes(), file.stem, file.provenance, options)


def defer_page(
    data: bytes,
    name: str,
    provenance: Provenance,
    options: Options,
    url: str | None = None,
    encoding: str | None = None,
) -> Deferred:
    source = f"{provenance.source}: {url}" if url else provenance.source
    # Only the selectors go to the other process: the rest of the options need not be picklable.
    return Deferred(source, partial(_read, data, name, provenance, Options(selectors=options.selectors), url, encoding))


def found_page(thread: Thread, provenance: Provenance, notes: Iterable[str] = ()) -> Found:
    if not any(post.text for post in thread.posts):
        raise GoldthreadError("No article or comment was found in the page. It may build its text by script.")
    return found(thread, provenance, notes if thread.article.text else ["No article was found in the page.", *notes])


def _read(
    data: bytes, name: str, provenance: Provenance, options: Options, url: str | None, encoding: str | None
) -> Found:
    read = partial(read_page, data, url=url, name=name, encoding=encoding)
    thread = read(selectors=options.selectors_for(url)).thread
    # A saved page tells its own address only once it has been read.
    if url is None and (selectors := options.selectors_for(thread.url)):
        thread = read(selectors=selectors).thread
    return found_page(thread, provenance)
