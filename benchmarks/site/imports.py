"""A file for `goldthread import` to work on."""

from pathlib import Path

from benchmarks.large_files import WRITERS, Comments
from benchmarks.site.texts import read_sources

_COMMENTS_A_THREAD = 100


def write_import(folder: Path, sources: Path, threads: int) -> Path:
    """Thread JSON, with 5,000 of the sources' words in each thread."""
    words = [word for first, _ in read_sources(sources) for post in first.thread.posts for word in post.text.split()]
    path = folder / "threads.jsonl"
    WRITERS[path.name](path, Comments(words, threads * _COMMENTS_A_THREAD, _COMMENTS_A_THREAD))
    return path
