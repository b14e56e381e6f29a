"""Recognising a file's format, and reading files and folders."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

from coref.document import Document
from coref.errors import GoldthreadError
from coref.formats.files import BrokenFileError, json_records, located, open_text
from coref.formats.spreadsheets import as_typed, is_from_spreadsheet
from coref.formats.table import FORMATS, Format, find_format, format_for_suffix
from coref.normalising import normalise
from coref.report import Report

_HEAD_LENGTH = 64_000
_THREAD_FIELDS = {"id", "url", "title", "author", "published", "text", "quotes", "incomplete"}
_TELLTALES = {
    "corenlp": r'"(corefs|characterOffsetBegin)"\s*:',
    "jsonlines": r'"(doc_key|clusters)"\s*:',
    "goldthread": r'"mentions"\s*:\s*\[\s*\{\s*"post"',
}
# A text, and the annotations that are kept beside it.
_COMPANIONS = {".txt": ".ann", ".sgm": ".apf.xml"}
_BY_PRODUCTS = (".map.jsonl", ".report.txt", ".report.json", ".conf")


def recognise(path: Path | str) -> Format | None:
    """From the content. A folder has the format of its first annotated file. Plain Thread JSON is `goldthread`."""
    path = Path(path)
    if path.is_dir():
        return next(filter(None, map(recognise, _files(path))), None)
    if path.exists() and not path.is_file():
        return None
    try:
        with open_text(path, errors="replace") as file:
            head = file.read(_HEAD_LENGTH)
    except BrokenFileError:
        return None
    if is_from_spreadsheet(head):
        head = as_typed(head)
    if re.match(r'\s*(\[\s*)?\{\s*"', head):
        return _json_format(path, head)
    if path.suffix.lower() == ".ann" and not head.strip():
        return FORMATS["brat"]
    return next((f for f in FORMATS.values() if f.signature and re.search(f.signature, head, re.MULTILINE)), None)


def read_documents(
    path: Path | str, report: Report, format: Format | str | None = None, *, keep_repeats: bool = False
) -> Iterator[Document]:
    """The documents of a file, or of a folder's files in the order of their names, with their text normalised.

    Of mentions with one span the first is kept, and the rest are reported. `keep_repeats` is for scoring: CoNLL-2012
    then keeps them all, numbers its entities as the reference scorer does, and reads only words and chains.
    """
    chosen = find_format(format) if format else None
    if chosen and not chosen.readable:
        raise GoldthreadError(f"The {chosen.name} format can only be written.")
    path, count = Path(path), 0
    for file, found in _recognised(path, chosen, report):
        options = {"keep_repeats": True} if keep_repeats and found.name == "conll2012" else {}
        before = count
        with located(file, None):
            for document in found.module.read(file, report, **options):
                count += 1
                yield normalise(document)
        if count == before:
            report.add("file skipped", "There is no document in it.", place=str(file))
    if not count:
        raise BrokenFileError(path, None, "There is no annotated document in it.")


def _recognised(path: Path, chosen: Format | None, report: Report) -> Iterator[tuple[Path, Format]]:
    if not path.exists():
        raise BrokenFileError(path, None, "There is no such file or folder.")
    if not (path.is_dir() or path.is_file()):
        raise BrokenFileError(path, None, "A pipe cannot be read twice, as recognising it needs. Save it as a file.")
    if not path.is_dir():
        path = _annotations_beside(path) or path
        yield path, chosen or recognise(path) or _named_format(path) or _refuse(path)
        return
    for file in _files(path):
        found = recognise(file) or _named_format(file)
        if found and chosen in (None, found):
            yield file, found
        else:
            wanted = chosen.title if chosen else "an annotated format"
            report.add("file skipped", f"It is not in {wanted}.", place=str(file))


def _files(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        hidden = any(part.startswith((".", "__MACOSX")) for part in path.relative_to(folder).parts)
        if path.is_file() and not (hidden or path.name.endswith(_BY_PRODUCTS) or _annotations_beside(path)):
            yield path


def _annotations_beside(path: Path) -> Path | None:
    suffix = _COMPANIONS.get(path.suffix.lower())
    return path.with_suffix(suffix) if suffix and path.with_suffix(suffix).is_file() else None


def _named_format(path: Path) -> Format | None:
    """For a file that is too broken to recognise, so that its reader can say where."""
    named = FORMATS["brat"] if path.suffix.lower() == ".ann" else format_for_suffix(path)
    return named if named and named.readable else None


def _refuse(path: Path) -> NoReturn:
    import zipfile  # slow to import

    if zipfile.is_zipfile(path):
        raise BrokenFileError(path, None, "It is a zip archive or an office document. Unpack it, or save it as text.")
    with open_text(path) as file:  # another encoding, or a damaged archive, is the more useful thing to say
        if not file.read(_HEAD_LENGTH).strip():
            raise BrokenFileError(path, None, "The file is empty.")
    known = ", ".join(format.title for format in FORMATS.values() if format.readable)
    raise BrokenFileError(path, None, f"This is none of the annotated formats ({known}).")


def _json_format(path: Path, head: str) -> Format | None:
    if not re.search(r'"(text|title|entities|doc_key|sentences|tokens|clusters)"\s*:', head):
        return None
    try:
        first = next(json_records(path))[1]
    except BrokenFileError:  # it must not pass for some other file and be skipped: its reader will say what is wrong
        return next((FORMATS[name] for name, telltale in _TELLTALES.items() if re.search(telltale, head)), None)
    match first:
        case {"sentences": list(), "corefs": dict()}:
            return FORMATS["corenlp"]
        case {"clusters": list()} | {"predicted_clusters": list()} | {"doc_key": _, "sentences": list()}:
            return FORMATS["jsonlines"]
        case {"text": _, "entities": [] | [{"mentions": _}, *_]} | {"text": _, "id": _, "comments": list()}:
            return FORMATS["goldthread"]
        case {"id": _, "text": _, **others} if _THREAD_FIELDS.issuperset(others):
            return FORMATS["goldthread"]
    return None
