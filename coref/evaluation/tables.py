"""A summary as tables, for the command and the page alike. Each figure names the topic of the cases behind it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from coref.agreement.forms import FORMS
from coref.agreement.kinds import KINDS
from coref.agreement.places import PLACES
from coref.metrics import TITLES
from coref.metrics.tables import aligned, percent

Json = dict[str, Any]


class Cell(NamedTuple):
    text: str
    topic: str | None = None


class Table(NamedTuple):
    title: str
    columns: list[str]
    rows: list[tuple[str, list[Cell]]]


def tables(summary: Sequence[Json]) -> list[Table]:
    def table(title: str, columns: list[str], cells: Callable[[Json], list[Cell]], rows: Sequence[Json]) -> Table:
        return Table(title, columns, [(row["label"], cells(row)) for row in rows])

    forms = [f"{title} {stage}" for title in FORMS.values() for stage in ("found", "linked")]
    tested = ["Against", "CoNLL", "p", "Comment to article", "p"]
    found = [
        table("F1", list(TITLES.values()), _metrics, summary),
        table("Differences, by paired bootstrap", tested, _differences, [row for row in summary if row["against"]]),
        table("F1 by where the link runs", [title for title, _ in PLACES.values()], _places, summary),
        table("F1 by form of mention", forms, _forms, summary),
        table("Mistakes", list(KINDS.values()), _mistakes, summary),
    ]
    return [each for each in found if each.rows]


def as_text(summary: Sequence[Json]) -> str:
    return "\n".join(
        aligned([[table.title, *table.columns], *([label, *(c.text for c in cells)] for label, cells in table.rows)])
        for table in tables(summary)
    )


def _f1(score: Json, topic: str) -> Cell:
    return Cell("–") if score["f1"] is None else Cell(percent(score["f1"], 1), topic)


def _metrics(row: Json) -> list[Cell]:
    topics = {"comment_to_article": "places/comment_to_article", "mentions": "finding"}
    return [_f1(row["scores"][name], topics.get(name, "all")) for name in TITLES]


def _differences(row: Json) -> list[Cell]:
    cells = [Cell(row["against"])]
    for tested in (row["differences"][name] for name in ("conll", "comment_to_article")):
        cells.append(Cell("–" if tested["gain"] is None else f"{100 * tested['gain']:+.1f}"))
        cells.append(Cell(_p(tested["p"])))
    return cells


def _p(p: float | None) -> str:
    if p is None:
        return "–"
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def _places(row: Json) -> list[Cell]:
    return [_f1(row["places"][name], f"places/{name}") for name in PLACES]


def _forms(row: Json) -> list[Cell]:
    return [_f1(row["forms"][name][stage], f"{stage}/{name}") for name in FORMS for stage in ("found", "linked")]


def _mistakes(row: Json) -> list[Cell]:
    return [Cell(f"{row['kinds'][name]:,}", f"kinds/{name}") for name in KINDS]
