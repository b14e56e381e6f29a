"""The formats. To add one, add a line here and a module of the same name, which is imported only when it is used.

A readable format's module has `read(path, report)`, which yields documents.
A writable one has `HOLDS`, the features in `losses.py` that it keeps, and `name(document)`, the name in the output.
It writes one file with `write(documents, report)`, which yields text, or a folder with `files(document, report)`,
which returns one document's texts by suffix. `add_settings(folder)`, if it has one, is called last.
"""

import re
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from coref.errors import GoldthreadError


class Format(NamedTuple):
    name: str
    title: str
    suffix: str
    signature: str = ""  # a pattern that the start of its files matches; JSON formats are told by their fields
    folder: bool = False  # one file, or pair of files, a document
    tokens: bool = False  # it is written as tokens
    readable: bool = True
    writable: bool = True

    @property
    def module(self) -> ModuleType:
        return import_module(f"coref.formats.{self.name}")


_CONLLU = r"\A\s*(?:#.*\n\s*)*(?:# global\.Entity =|[01](?:[-.]\d+)?(?:\t[^\t\n]*){9}$)"
_XML_PROLOGUE = r"\A(?:\s*<[?!][^>]*>)*\s*"

FORMATS = {
    format.name: format
    for format in (
        Format("conll2012", "CoNLL-2012", ".conll", r"\A(?:\s*#.*\n)*?\s*#\s*(?i:begin document)", tokens=True),
        Format("corefud", "CorefUD", ".conllu", _CONLLU, tokens=True),
        Format("jsonlines", "jsonlines", ".jsonlines", tokens=True),
        Format("brat", "brat", ".ann", r"\A(?:[TRAEMN#*]\S*\t.*\n|\n)*T\S+\t\S+ \d+ \d+", folder=True),
        Format("webanno", "WebAnno TSV 3", ".tsv", r"\A\s*#FORMAT=WebAnno TSV", folder=True, tokens=True),
        Format("muc", "MUC SGML", ".sgml", r"\A\s*<(?i:DOC>\s*<DOCNO>[^<]*</DOCNO>\s*<TXT>)|<(?i:COREF\s[^>]*ID=)"),
        Format("apf", "ACE APF", ".apf.xml", _XML_PROLOGUE + r"<source_file\s", folder=True),
        Format("goldthread", "Goldthread", ".jsonl"),
        Format("links", "Comment-to-article links (CSV)", ".csv", readable=False),
        Format("corenlp", "CoreNLP's XML or JSON", ".xml", _XML_PROLOGUE + r"<root>\s*<document>", writable=False),
    )
}
WRITABLE = {name: format for name, format in FORMATS.items() if format.writable}


def find_format(format: Format | str) -> Format:
    """By name, in any letter case and with any punctuation: `CoNLL-2012` will do."""
    if isinstance(format, Format):
        return format
    if found := FORMATS.get(re.sub(r"\W", "", format).lower()):
        return found
    raise GoldthreadError(f"There is no format {format!r}. Choose from {', '.join(FORMATS)}.")


def format_for_suffix(path: Path | str) -> Format | None:
    """The format that an output file's extension names. A further `.gz` is ignored."""
    name = Path(path).name.lower().removesuffix(".gz")
    return next((format for format in WRITABLE.values() if not format.folder and name.endswith(format.suffix)), None)
