"""A text file that lists links."""

from collections.abc import Iterator

from coref.errors import GoldthreadError
from corpus.sources.files import SourceFile
from corpus.sources.options import Options
from corpus.sources.results import Link, Result
from corpus.sources.tables.sheets import has_header
from corpus.sources.urls import parse_links

_HEADINGS = ("url", "urls", "link", "links")


def recognises(file: SourceFile) -> bool:
    """Most of its first lines are links. One that is mistyped is then an error, and does not make it an article."""
    lines = [line for line in _body(file.head).splitlines() if line.strip() and not line.startswith("#")][:20]
    return 2 * sum(map(_is_links, lines)) > len(lines) and not has_header(file.head)


def read(file: SourceFile, options: Options) -> Iterator[Result]:
    return map(Link, parse_links(_body(file.read_text())))


def _body(text: str) -> str:
    first, line_end, rest = text.partition("\n")
    return line_end + rest if first.strip(' \r":').lower() in _HEADINGS else text


def _is_links(line: str) -> bool:
    try:
        return ("/" in line or "www." in line) and bool(parse_links(line))
    except GoldthreadError:
        return False
