"""The kinds of file that can be read. A new kind is one module here, with `read(file, options)`, and one line below."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from importlib import import_module
from pathlib import Path

from corpus.sources.failures import attempt
from corpus.sources.files import SourceFile
from corpus.sources.kinds import annotated, links, table, thread_json
from corpus.sources.options import Options
from corpus.sources.results import Result, Skipped

_HTML_ROOTS = {"html", "head", "body", "meta", "title", "link", "script", "div", "main", "article", "section", "h1"}

# The first test that a file passes names its module, which is loaded only then.
KINDS: dict[str, Callable[[SourceFile], bool]] = {
    "warc": lambda file: file.start.startswith(b"WARC/"),
    "wordpress": lambda file: file.root == "rss" and "wordpress.org/export/" in file.head,
    "disqus": lambda file: file.root == "disqus",
    "blogger": lambda file: file.root == "feed" and "schemas.google.com/blogger/20" in file.head and _is_export(file),
    "feed": lambda file: file.root in ("rss", "feed", "rdf:rdf"),
    "saved_page": lambda file: file.root in _HTML_ROOTS or file.head[:14].lower() == "<!doctype html",
    "reddit": lambda file: file.record.get("kind") == "Listing",
    "pushshift": lambda file: file.has_keys("link_id", "body") or file.has_keys("title", "selftext", "created_utc"),
    "hacker_news": lambda file: file.has_keys("id", "type", "children"),
    "hacker_news_items": lambda file: file.has_keys("id", "type", "time"),
    "discourse": lambda file: file.has_keys("post_stream"),
    "convokit": lambda file: _is_convokit(file),
    "thread_json": thread_json.recognises,
    "annotated": annotated.recognises,
    "links": links.recognises,
    "table": table.recognises,
    "plain_text": lambda file: bool(file.head) and not file.record and file.suffix in ("", ".txt", ".text", ".md"),
}
# One thread's parts may lie in several files of these kinds, so their modules have `read(files, options)`.
JOINED_KINDS = {"pushshift", "convokit", "hacker_news_items"}


def kind_of(file: SourceFile) -> str | None:
    kind = next((kind for kind, recognises in KINDS.items() if recognises(file)), None)
    return "saved_page" if kind is None and file.head and file.suffix in (".html", ".htm") else kind


class Batch:
    """Files that were given together, so that companions can join up."""

    def __init__(self, files: Sequence[SourceFile]) -> None:
        self._files = files
        self._joined: set[SourceFile] = set()

    def read(self, file: SourceFile, options: Options) -> Iterator[Result]:
        """A file's results. Those of companions come with the first of them."""
        if file in self._joined or file.path in self._annotated_texts:
            return
        kind = kind_of(file)
        if kind is None:
            yield Skipped(file.url or file.name, _why_unknown(file), failed=file.chosen)
        elif kind in JOINED_KINDS:
            files = [other for other in self._files if other is file or self._is_of(kind, other)]
            self._joined.update(files)
            yield from import_module(f"{__name__}.{kind}").read(files, options)
        else:
            yield from import_module(f"{__name__}.{kind}").read(file, options)
        file.forget_beginning()

    @staticmethod
    def _is_of(kind: str, file: SourceFile) -> bool:
        found = attempt(file.name, lambda: kind_of(file))
        file.forget_beginning()
        return found == kind

    @cached_property
    def _annotated_texts(self) -> set[Path | None]:
        return {annotated.text_beside(file.path) for file in self._files}


def _is_export(file: SourceFile) -> bool:
    """A Blogger blog's public feed has the export's namespaces, but not its comments."""
    return any(mark in file.head for mark in (".archive</id>", "blogger/2008/kind#", "blogger/2018"))


def _is_convokit(file: SourceFile) -> bool:
    if file.has_keys("id", "text"):
        return any(key in file.record for key in ("conversation_id", "reply-to", "reply_to"))
    return file.stem.endswith("conversations") and all(isinstance(one, dict) for one in file.record.values())


def _why_unknown(file: SourceFile) -> str:
    if not file.start.strip():
        return "It is empty."
    if file.start.startswith(b"\xd0\xcf\x11\xe0") or file.suffix in (".xls", ".ods", ".numbers"):
        return "It is an old, encrypted or other office file. Save a table as .xlsx or CSV, and an article as text."
    if file.record:
        fields = ", ".join(list(file.record)[:8])
        return (
            f"It is JSON of no kind that Goldthread reads (its fields: {fields}). Thread JSON has id, text, comments."
        )
    return "It is not a kind of file that Goldthread reads."
