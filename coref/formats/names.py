"""Documents' names in files. A document that came with a name keeps it."""

import re
from dataclasses import replace

from coref.characters import without_spaces
from coref.document import Document
from coref.thread import Thread

_HEADER = re.compile(r"\s*\((.*)\)\s*;?\s*(?:part\s+(\d{1,9}))?\s*", re.IGNORECASE)
_GENRE = re.compile(r"(bc|bn|mz|nw|pt|tc|wb)/")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_MAX_FILE_NAME_BYTES = 150


def is_flat(thread: Thread) -> bool:
    """Whether it is only a text, as the documents of most formats are."""
    return not (thread.title.text or thread.comments or thread.article.author)


def parse_header(header: str) -> tuple[str, int]:
    """The name and the part in what follows "begin document "."""
    match = _HEADER.fullmatch(header)
    return (match[1].strip(), int(match[2] or 0)) if match else (header.strip(), 0)


def make_header(name: str, part: int) -> str:
    return f"({name}); part {part:03d}"


def part_id(name: str, part: int) -> str:
    return f"{name}_part{part}" if part else name


def conll_name(document: Document) -> tuple[str, int]:
    """The name and the part. Threads are in the genre `wb`, because e2e-coref reads a genre from the name."""
    thread = document.thread
    if document.conll_header is not None:
        name, part = parse_header(document.conll_header)
        return cell_name(name or thread.id), part
    name = cell_name(thread.id)
    return name if is_flat(thread) or _GENRE.match(name) else f"wb/{name}", 0


def cell_name(name: str) -> str:
    """Readers split rows at any white space, and take one that starts with `#` for a comment."""
    return re.sub("^#", "_", without_spaces(name)) or "_"


def file_name(document: Document) -> str:
    """Safe on Linux, macOS and Windows, and without a suffix."""
    name = re.sub(r"[^\w.-]+", "_", document.thread.id).strip(".").lstrip("-")
    name = name.encode()[:_MAX_FILE_NAME_BYTES].decode(errors="ignore") or "document"
    return f"_{name}" if _WINDOWS_DEVICE.match(name) else name


def as_part(document: Document, part: int) -> Document:
    thread = replace(document.thread, id=part_id(document.thread.id, part))
    return replace(document, thread=thread, conll_header=make_header(conll_name(document)[0], part))


def numbered(document: Document, number: int) -> Document:
    """The document under another name, for when its own is taken."""
    name, part = conll_name(document)
    header = None if document.conll_header is None else make_header(f"{name}-{number}", part)
    short = document.thread.id.encode()[: _MAX_FILE_NAME_BYTES - 10].decode(errors="ignore")
    return replace(document, thread=replace(document.thread, id=f"{short}-{number}"), conll_header=header)
