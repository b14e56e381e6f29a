"""Annotated formats, read into and written from the same document values. `table.py` says how to add one."""

from coref.formats.reading import read_documents, recognise
from coref.formats.table import FORMATS, WRITABLE, Format, find_format, format_for_suffix
from coref.formats.writing import map_path, write_documents

__all__ = [
    "FORMATS",
    "WRITABLE",
    "Format",
    "find_format",
    "format_for_suffix",
    "map_path",
    "read_documents",
    "recognise",
    "write_documents",
]
