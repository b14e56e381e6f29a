"""A plain text, which becomes an article with no title and no comments."""

from collections.abc import Iterator

from coref.thread import make_thread
from corpus.sources.assembling import found
from corpus.sources.files import SourceFile
from corpus.sources.options import Options
from corpus.sources.results import Result


def read(file: SourceFile, options: Options) -> Iterator[Result]:
    yield found(make_thread(file.stem, text=file.read_text().strip(), url=file.url), file.provenance)
