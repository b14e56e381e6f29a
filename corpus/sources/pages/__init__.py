"""Reads a web page as a thread."""

from corpus.sources.pages.page import Endpoint, Page, Selectors
from corpus.sources.pages.reading import read_page

__all__ = ["Endpoint", "Page", "Selectors", "read_page"]
