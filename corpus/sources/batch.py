"""Reads a batch of sources, lazily and in the order given."""

import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from corpus.sources.cores import finish_in_order
from corpus.sources.failures import attempt_each
from corpus.sources.files import SourceFile
from corpus.sources.folders import list_files
from corpus.sources.kinds import Batch
from corpus.sources.options import Options
from corpus.sources.results import Deferred, Found, Link, Result, Skipped
from corpus.sources.urls import is_url

_DEFAULTS = Options()


def read_sources(sources: Iterable[str | Path], options: Options = _DEFAULTS) -> Iterator[Found | Skipped]:
    """Each thread of each source. A bad file or thread is `Skipped`, and the rest go on.

    A string that is not a URL is taken for a path, so pass what a web user typed through `parse_links`.
    """
    for result in finish_in_order(_follow(_read(sources, options), options)):
        assert not isinstance(result, Link)
        yield result


def read_without_following(
    sources: Iterable[str | Path], options: Options = _DEFAULTS
) -> Iterator[Found | Skipped | Link]:
    """As `read_sources`, but a feed or a list of links gives its URLs, for a caller that makes one job of each."""
    return finish_in_order(_read(sources, options))


def refuse_if_too_deep(link: Link, depth: int) -> Skipped | None:
    """A list may name feeds, whose entries are pages. It goes no deeper, so that no site can lead us on for ever.

    `depth` is how many links were followed to the source that names this one.
    """
    reason = "It is named by a feed within a feed, and those are not followed."
    return Skipped(link.url, reason, failed=False) if depth >= 2 else None


def _follow(results: Iterable[Result], options: Options, depth: int = 0) -> Iterator[Found | Skipped | Deferred]:
    for result in results:
        if not isinstance(result, Link):
            yield result
        elif refusal := refuse_if_too_deep(result, depth):
            yield refusal
        else:
            yield from _follow(_read([result.url], options), options, depth + 1)


def _read(sources: Iterable[str | Path], options: Options) -> Iterator[Result]:
    with tempfile.TemporaryDirectory(prefix="goldthread-") as scratch:
        entries: list[str | SourceFile | Skipped] = []
        for source in sources:
            if isinstance(source, str) and is_url(source):
                entries.append(source)
            else:
                entries += list_files(Path(source), Path(source).absolute().name, Path(scratch))
        batch = Batch([entry for entry in entries if isinstance(entry, SourceFile)])
        for entry in entries:
            if isinstance(entry, str):
                yield from attempt_each(entry, _read_url(entry, options))
            elif isinstance(entry, SourceFile):
                yield from attempt_each(entry.name, batch.read(entry, options))
            else:
                yield entry


def _read_url(url: str, options: Options) -> Iterator[Result]:
    # Loaded late: a batch of export files should not wait for the page reader and the HTTP client.
    from corpus.sources.fetching.threads import read_url

    yield from read_url(url, options)
