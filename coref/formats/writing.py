"""Writing documents to a file or a folder. Output appears only once all of it has been written."""

import gzip
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import Any, TextIO

from coref.document import Document
from coref.errors import GoldthreadError
from coref.formats.flat import flat_text
from coref.formats.names import as_part, numbered
from coref.formats.table import Format, find_format
from coref.report import Report

# These give the thread's own ids and offsets, so nothing needs to be renamed, fitted or mapped.
_OUR_OWN = ("goldthread", "links")


def map_path(path: Path | str) -> Path:
    """Where the map from tokens to posts goes."""
    return Path(f"{Path(path).resolve()}.map.jsonl")


def is_device(path: Path) -> bool:
    """Such as /dev/stdout, which is written to directly, and has nothing beside it."""
    return path.exists() and not path.is_dir() and (not path.is_file() or str(path.parent) in ("/dev", "/dev/fd"))


def write_documents(
    documents: Iterable[Document],
    path: Path | str,
    format: Format | str,
    report: Report,
    *,
    token_map: bool = False,
    max_tokens: int | None = None,
) -> int:
    """Write one document at a time, and return how many there were. A file whose name ends in `.gz` is gzipped.

    `token_map` also writes `map_path(path)`, unless the format is `goldthread` or `links`, which name posts themselves.
    `max_tokens` splits longer threads into parts. In a folder that exists, only files of the same names are replaced.
    """
    from tempfile import TemporaryDirectory  # `goldthread score` imports this module, and has no time to spare

    format, path = find_format(format), Path(path)
    _check_target(path, format)
    device = is_device(path)
    path = path if device else path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    beside = None if device else path if path.is_dir() else path.parent
    with TemporaryDirectory(prefix=".goldthread-", dir=beside) as temporary:
        draft, draft_map = Path(temporary, "output"), Path(temporary, "map")
        with ExitStack() as stack:
            mapped = token_map and not device and format.name not in _OUR_OWN
            output = _Output(format, report, stack.enter_context(_create(draft_map)) if mapped else None)
            prepared = output.prepare(documents, max_tokens)
            if format.folder:
                _write_folder(prepared, draft, format, report)
            else:
                file = stack.enter_context(_create(path if device else draft, zipped=path.suffix.lower() == ".gz"))
                file.writelines(format.module.write(prepared, report))
        if not device:
            _publish(draft, path, format, report)
        if mapped:
            draft_map.replace(map_path(path))
    return output.count


class _Output:
    """Makes documents ready for a format: split, on fitting tokens, and with names of their own."""

    def __init__(self, format: Format, report: Report, token_map: TextIO | None) -> None:
        self.format, self.report, self.token_map = format, report, token_map
        self.count = 0
        self.names: Counter[str] = Counter()

    def prepare(self, documents: Iterable[Document], max_tokens: int | None) -> Iterator[Document]:
        from coref.formats.losses import report_losses, with_bare_mentions
        from coref.splitting import split_thread

        for document in documents:
            if self.format.tokens and not any(post.text.strip() for post in document.thread.posts):
                self.report.add("document left out", "It has no words, which readers refuse.", document.thread.id)
                continue
            self.count += 1
            report_losses(document, self.format.module.HOLDS, self.report)
            whole = document if self.format.name in _OUR_OWN else with_bare_mentions(document, self.report)
            whole = self._fitted(whole) if self.format.tokens else whole
            parts = split_thread(whole, max_tokens, self.report) if max_tokens else [whole]
            for number, part in enumerate(parts):
                ready = as_part(part, number) if len(parts) > 1 else part
                ready = ready if self.format.name in _OUR_OWN else self._named(ready)
                if self.token_map:
                    entry = {"document": self.format.module.name(ready), "thread": document.thread.id}
                    print(json.dumps(entry | {"posts": list(self._posts(ready))}), file=self.token_map)
                yield ready

    def _fitted(self, document: Document) -> Document:
        from coref.same_tokens import same_tokens

        [fitted] = same_tokens([document])
        for post, before in (document.sentences or {}).items():
            after = (fitted.sentences or {}).get(post, ())
            joined, added = len(before) - len(after), sum(len(s.tokens) for s in after)
            added -= sum(len(s.tokens) for s in before)
            if before and (joined or added):
                message = f"To fit the mentions, tokens were split ({added} more) or sentences joined ({joined} fewer)."
                self.report.add("tokens fitted", message, document.thread.id, f"post {post}")
        return fitted

    def _named(self, document: Document) -> Document:
        def key(candidate: Document) -> str:
            name = self.format.module.name(candidate)
            return name.casefold() if self.format.folder else name  # as macOS and Windows compare them

        own, named = key(document), document
        while key(named) in self.names:
            self.names[own] += 1
            named = numbered(document, self.names[own])
        self.names[key(named)] = 1
        if named is not document:
            message = f"Its name was taken, so it is written as {self.format.module.name(named)!r}."
            self.report.add("document renamed", message, document.thread.id)
        return named

    def _posts(self, document: Document) -> Iterator[dict[str, Any]]:
        starts, count = flat_text(document.thread)[1], 0
        for post in document.thread.posts:
            entry: dict[str, Any] = {"post": post.id, "parent": post.parent}
            if self.format.tokens:
                tokens = [token for sentence in (document.sentences or {})[post.id] for token in sentence.tokens]
                yield entry | {"first_token": count, "tokens": tokens}
                count += len(tokens)
            elif post.text:
                yield entry | {"start": starts[post.id], "end": starts[post.id] + len(post.text)}


def _check_target(path: Path, format: Format) -> None:
    if not format.writable:
        raise GoldthreadError(f"{format.title} can only be read.")
    if path.exists() and path.is_dir() != format.folder:
        needed, found = ("a folder", "a file") if format.folder else ("one file", "a folder")
        raise GoldthreadError(f"{format.title} is written as {needed}, but {path} is {found}.")


@contextmanager
def _create(path: Path, *, zipped: bool = False) -> Iterator[TextIO]:
    with path.open("ab") as raw:
        stream = gzip.GzipFile("", "wb", 6, raw, mtime=0) if zipped else raw
        with TextIOWrapper(stream, "utf-8", errors="replace", newline="") as file:
            yield file


def _write_folder(documents: Iterable[Document], folder: Path, format: Format, report: Report) -> None:
    folder.mkdir()
    for document in documents:
        for suffix, text in format.module.files(document, report).items():
            with _create(folder / f"{format.module.name(document)}{suffix}") as file:
                file.write(text)
    if hasattr(format.module, "add_settings"):
        format.module.add_settings(folder)


def _publish(draft: Path, path: Path, format: Format, report: Report) -> None:
    if not path.is_dir():
        draft.replace(path)
        return
    for old in sorted(path.glob(f"*{format.suffix}")):
        if not (draft / old.name).exists():
            report.add("older file", "It was in the folder already, and is not part of this output.", place=str(old))
    for file in list(draft.iterdir()):
        if file.suffix != ".conf" or not (path / file.name).exists():  # the user's own settings stay
            file.replace(path / file.name)
