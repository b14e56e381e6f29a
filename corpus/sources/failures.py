"""Turns whatever a bad source raises into a result, so that it never stops a batch."""

import logging
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from coref.errors import GoldthreadError
from corpus.sources.results import Skipped

T = TypeVar("T")


def attempt(source: str, read: Callable[[], T]) -> T | Skipped:
    try:
        return read()
    except Exception as error:
        return failure(source, error)


def attempt_each(source: str, results: Iterable[T]) -> Iterator[T | Skipped]:
    try:
        yield from results
    except Exception as error:
        yield failure(source, error)


def failure(source: str, error: Exception) -> Skipped:
    return Skipped(source, _cause(error))


def _cause(error: Exception) -> str:
    match error:
        case GoldthreadError():
            return str(error)
        case UnicodeDecodeError():
            return f"It mixes character encodings: some bytes are not {error.encoding}. Save it again as UTF-8."
        case EOFError() | zlib.error() | zipfile.BadZipFile():
            return f"The zip is damaged or cut short: {error}."
        case OSError():
            return f"{error.strerror or error}."
        case RecursionError():
            return "It is nested too deeply."
        case KeyError():
            return f"A record has no {error} field."
    logging.getLogger(__name__).debug("A source could not be read", exc_info=error)
    return f"It is not laid out as its kind of file should be ({type(error).__name__}: {error})."
