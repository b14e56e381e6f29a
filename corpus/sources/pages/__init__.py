"""Reads a web page as a thread."""

import warnings

from corpus.sources.pages.page import Endpoint, Page, Selectors

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "SOCKS support")  # for trafilatura's downloader, which is not used
    from corpus.sources.pages.reading import read_page

__all__ = ["Endpoint", "Page", "Selectors", "read_page"]
