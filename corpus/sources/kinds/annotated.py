"""Files that come with entities. `coref.formats` reads them."""

from collections.abc import Iterator
from pathlib import Path

from coref.document import Document
from coref.errors import GoldthreadError
from coref.formats import read_documents, recognise
from coref.report import Report
from corpus.sources.files import SourceFile
from corpus.sources.options import Options
from corpus.sources.results import Found, Result

_TEXT_BESIDE = {".ann": ".txt", ".apf.xml": ".sgm"}


def recognises(file: SourceFile) -> bool:
    if file.record and not (file.has_keys("sentences") or file.has_keys("tokens")):
        return False
    return recognise(file.path) is not None


def text_beside(path: Path) -> Path | None:
    """The file that holds the text which this one annotates. The two are one document."""
    for annotations, text in _TEXT_BESIDE.items():
        if path.name.endswith(annotations):
            return path.with_name(path.name.removesuffix(annotations) + text)
    return None


def read(file: SourceFile, options: Options) -> Iterator[Result]:
    report = Report()
    try:
        for document in read_documents(file.path, report):
            yield found_annotated(document, report, file)
            report.entries.clear()
    except GoldthreadError as error:  # it names the file by its path, which may be in a temporary folder
        raise GoldthreadError(_without_folder(str(error), file)) from error


def found_annotated(document: Document, report: Report, file: SourceFile) -> Found:
    """With one note for each kind of entry in the report."""
    first = {entry.kind: entry for entry in reversed(report.entries)}
    notes = (f"{kind.capitalize()} ({count:,}). The first: {first[kind]}" for kind, count in report.counts().items())
    return Found(document, file.provenance, True, tuple(_without_folder(note, file) for note in notes))


def _without_folder(message: str, file: SourceFile) -> str:
    return message.replace(str(file.path), file.path.name)
