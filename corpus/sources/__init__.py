"""Reads URLs, files, folders and zips as threads. Plain Python: storing them is the caller's job."""

from corpus.sources.batch import read_sources, read_without_following
from corpus.sources.options import COLUMN_FIELDS, Options, add_option_arguments, options_from_arguments
from corpus.sources.results import Found, Link, Provenance, Skipped, TableQuestion
from corpus.sources.urls import is_url, parse_links

__all__ = [
    "COLUMN_FIELDS",
    "Found",
    "Link",
    "Options",
    "Provenance",
    "Skipped",
    "TableQuestion",
    "add_option_arguments",
    "is_url",
    "options_from_arguments",
    "parse_links",
    "read_sources",
    "read_without_following",
]
