"""A plain text, which becomes an article with no title and no comments."""

from collections.abc import Iterator

from coref.normalising import normalise_text
from coref.thread import make_thread
from corpus.sources.assembling import found
from corpus.sources.files import SourceFile
from corpus.sources.options import Options
from corpus.sources.results import Result


def read(file: SourceFile, options: Options) -> Iterator[Result]:
    text = "\n".join(line.rstrip() for line in normalise_text(file.read_text()).split("\n")).strip()
    yield found(make_thread(file.stem, text=text, url=file.url), file.provenance)
