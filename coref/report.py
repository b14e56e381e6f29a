"""What a format could not hold, and what had to be changed on the way in or out."""

from collections import Counter
from typing import Any, NamedTuple

from coref.document import Span

# The kinds that mean that a mention of the layer is not in the result.
LOST_MENTION = "mention left out"
REPEATED_MENTION = "repeated mention"


class Entry(NamedTuple):
    kind: str  # a few words that group entries
    message: str
    document: str | None = None  # its thread's id
    place: str | None = None  # a file and line, or a post and its characters
    span: Span | None = None  # the mention concerned, as it was in the input

    def __str__(self) -> str:
        where = ", ".join(filter(None, (self.document, self.place)))
        return f"{where}: {self.message}" if where else self.message


class Report:
    """Entries in the order that they arose. Test `report.entries` to see whether there are any."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []

    def add(
        self, kind: str, message: str, document: str | None = None, place: str | None = None, span: Span | None = None
    ) -> None:
        if span and not place:
            place = f"post {span.post}, characters " + " and ".join(f"{start}-{end}" for start, end in span.ranges)
        self.entries.append(Entry(kind, message, document, place, span))

    def counts(self) -> dict[str, int]:
        return dict(Counter(entry.kind for entry in self.entries))

    def as_text(self, limit: int | None = None) -> str:
        """The entries by kind, at most `limit` of each. Empty when there are none."""
        lines = []
        for kind, count in self.counts().items():
            shown = [entry for entry in self.entries if entry.kind == kind][:limit]
            lines += [f"{kind} ({count:,})", *(f"  {entry}" for entry in shown)]
            if len(shown) < count:
                lines.append(f"  … and {count - len(shown):,} more")
        return "".join(f"{line}\n" for line in lines)

    def as_json(self) -> list[dict[str, Any]]:
        return [{"kind": e.kind, "message": e.message, "document": e.document, "place": e.place} for e in self.entries]
