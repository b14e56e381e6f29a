"""What reading a source gives."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from coref.document import Document


@dataclass(frozen=True, slots=True)
class Provenance:
    """Only a fetched page keeps its bytes: an export file may hold e-mail and IP addresses."""

    source: str  # a URL, or a file's name (inside a folder or zip, its path from there)
    sha256: str
    page: bytes | None = None
    fetched: datetime | None = None


@dataclass(frozen=True, slots=True)
class Found:
    document: Document  # normalised; it has entities and sentences only if it is annotated
    provenance: Provenance
    annotated: bool = False
    notes: tuple[str, ...] = ()  # sentences for the import report
    # By comment id, the parent that it names and this source lacks. An earlier import may have brought that.
    absent_parents: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class TableQuestion:
    """What a mapping step shows. Columns of e-mail or IP addresses are not in it, so it is safe to store."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    guesses: Mapping[str, str]  # field: header, as in `Options.columns`
    needs_date_order: bool
    file: str  # as its threads' provenance names it


@dataclass(frozen=True, slots=True)
class Skipped:
    source: str
    reason: str
    failed: bool = True  # bad input, as against left out by a rule
    question: TableQuestion | None = None


@dataclass(frozen=True, slots=True)
class Link:
    """A URL that a feed or a list of links names."""

    url: str


@dataclass(frozen=True, slots=True)
class Deferred:
    """Work that is worth another core, such as reading a page. It must be possible to pickle it."""

    source: str
    read: Callable[[], Found | Skipped]


Result = Found | Skipped | Link | Deferred
