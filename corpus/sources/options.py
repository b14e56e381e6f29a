"""What the user may say about how sources are read, and the command-line arguments for it."""

import argparse
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from coref.errors import GoldthreadError
from corpus.sources.fetching.turns import take_turn_in_process
from corpus.sources.urls import split_url

if TYPE_CHECKING:
    from corpus.sources.pages import Selectors

DateOrder = Literal["dmy", "mdy"]

# What a table's column can hold, with the label for a mapping step.
COLUMN_FIELDS = {
    "text": "Comment text",
    "id": "Comment id",
    "parent": "Id of the comment replied to",
    "author": "Comment author",
    "published": "Comment date",
    "status": "Moderation status",
    "deleted": "Is deleted",
    "spam": "Is spam",
    "thread": "Thread id",
    "url": "Article URL",
    "title": "Article title",
    "article": "Article text",
    "article_author": "Article author",
    "article_published": "Article date",
}


@dataclass(frozen=True, slots=True)
class Options:
    # field: header. An empty header says that the table has no such column; other fields are matched by name.
    columns: Mapping[str, str] = field(default_factory=dict)
    date_order: DateOrder | None = None
    selectors: Mapping[str, "Selectors"] = field(default_factory=dict)  # by host
    # take_turn(host, delay) returns when the host may be asked, and keeps others off it for `delay` seconds.
    take_turn: Callable[[str, float], None] = take_turn_in_process

    def __post_init__(self) -> None:
        if unknown := sorted(set(self.columns) - set(COLUMN_FIELDS)):
            raise GoldthreadError(f"A column cannot hold {unknown[0]!r}. The fields are: {', '.join(COLUMN_FIELDS)}.")

    def selectors_for(self, url: str | None) -> "Selectors | None":
        wanted = (split_url(url or "").hostname or "").removeprefix("www.")
        return next((one for host, one in self.selectors.items() if host.lower().removeprefix("www.") == wanted), None)


def add_option_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="FIELD=HEADER",
        help=f"the column of a table that holds a field: {', '.join(COLUMN_FIELDS)}. FIELD= means none",
    )
    parser.add_argument("--date-order", choices=["dmy", "mdy"], help="how to read a table's dates such as 01/02/2024")


def options_from_arguments(args: argparse.Namespace) -> Options:
    columns = {}
    for pair in args.column:
        name, equals, header = pair.partition("=")
        if not equals:
            raise GoldthreadError(f"--column takes FIELD=HEADER, such as text=Body, and not {pair!r}.")
        columns[name.strip().lower()] = header
    return Options(columns=columns, date_order=args.date_order)
