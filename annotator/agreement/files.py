"""The report as text, and as each kind of file."""

import csv
import io
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from annotator.agreement.ranking import lowest
from coref.agreement.forms import FORMS
from coref.formats.spreadsheets import as_text_cell
from coref.metrics import TITLES
from coref.metrics.tables import aligned, coefficient, percent

Report = dict[str, Any]

_SCORE_PARTS = ("recall", "precision", "f1")
_LATEX = {
    **{char: f"\\{char}" for char in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "³": "$^3$"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"},
}


def as_text(report: Report) -> str:
    if not report["pairs"]:
        return "No document has been finished by two annotators yet.\n"
    return f"{_caption(report)}\n\n{aligned(_table(report))}"


def as_json(report: Report) -> str:
    """Each document is one line: there may be thousands, and indenting takes several times as long."""

    def text(name: str) -> str:
        if name != "documents":
            return json.dumps(report[name], indent=1, ensure_ascii=False)
        return "[\n" + ",\n".join(" " + json.dumps(each, ensure_ascii=False) for each in report[name]) + "\n]"

    return "{\n" + ",\n".join(f'"{name}": {text(name)}' for name in report) + "\n}\n"


def as_html(report: Report) -> str:
    styles = (Path(str(finders.find(f"css/{name}.css"))).read_text(encoding="utf-8") for name in ("base", "agreement"))
    context = {"report": report, "figures": report["overall"], "styles": "\n".join(styles)}
    context |= {"pairs": report["pairs"], "documents": lowest(report["documents"]), "annotators": report["annotators"]}
    return render_to_string("agreement/report.html", context)


def as_latex(report: Report) -> str:
    """One row a metric, which fits a column of a paper however many annotators there are."""
    overall, rows = report["overall"], []
    for name, title in TITLES.items():
        interval = "--".join(percent(bound, 1) for bound in overall["intervals"][name] or ())
        f1, linking = (percent(overall[group][name]["f1"], 1) for group in ("scores", "linking"))
        rows.append([title, f1, interval or "undefined", "" if name == "mentions" else linking])
    interval = " to ".join(map(coefficient, overall["intervals"]["alpha"] or ()))
    rows.append(["Krippendorff's alpha (MASI)", coefficient(overall["alpha"]), interval or "undefined", ""])
    rows.append(["Cohen's kappa (types)", coefficient(overall["kappa"]), "", ""])
    lines = [" & ".join(map(_latex, row)) + r" \\" for row in rows]
    head = r"Metric & F1 & 95\% interval & Shared mentions \\"
    table = [r"\begin{tabular}{lrrr}", r"\hline", head, r"\hline", *lines, r"\hline", r"\end{tabular}"]
    caption = rf"\caption{{{_latex(_caption(report))}}}"
    return "\n".join([r"\begin{table}", r"\centering", *table, caption, r"\end{table}", ""])


def as_csv(report: Report) -> str:
    """One figure a row."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(["scope", "name", "measure", *_SCORE_PARTS, "value", "low", "high"])
    for scope, name, part in _scopes(report):
        text = as_text_cell(name)
        for measure, found in _measures(part):
            score = found if isinstance(found, dict) else {"value": found}
            interval = part.get("intervals", {}).get(measure) or ("", "")
            cells = (score.get(column, "") for column in (*_SCORE_PARTS, "value"))
            writer.writerow([scope, text, measure, *("undefined" if c is None else c for c in cells), *interval])
    return out.getvalue()


def _scopes(report: Report) -> Iterator[tuple[str, str, dict[str, Any]]]:
    yield "project", report["project"], report["overall"]
    yield from (("pair", " & ".join(pair["annotators"]), pair) for pair in report["pairs"])
    yield from (("document", document["name"], document) for document in report["documents"])
    yield from (("trend", batch["until"], batch) for batch in report["trend"])
    for annotator in report["annotators"]:
        yield "annotator", annotator["name"], annotator
        yield "against gold", annotator["name"], annotator["gold"]
    for group, found in report["anchoring"].items():
        yield "anchoring: agreement", group, found["agreement"]
        yield "anchoring: against the model", group, found["model"]


def _measures(part: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    yield from part.get("scores", {}).items()
    yield from ((name, part[name]) for name in ("alpha", "kappa", "documents", "words_an_hour") if name in part)
    for group in ("linking", "places", "kinds"):
        yield from ((f"{group}/{name}", found) for name, found in part.get(group, {}).items())
    if "forms" in part:
        yield from ((f"{stage}/{form}", part["forms"][form][stage]) for form in FORMS for stage in ("found", "linked"))


def _table(report: Report) -> list[list[str]]:
    def row(name: str, part: dict[str, Any]) -> list[str]:
        f1s = (percent(part["scores"][metric]["f1"]) for metric in TITLES)
        return [name, str(part["documents"]), *f1s, coefficient(part["alpha"])]

    pairs = (row(" & ".join(pair["annotators"]), pair) for pair in report["pairs"])
    return [["F1", "Documents", *TITLES.values(), "Alpha"], *pairs, row("All pairs", report["overall"])]


def _caption(report: Report) -> str:
    count, singletons = report["overall"]["documents"], "kept" if report["singletons"] else "dropped"
    return (
        f"Agreement between annotators in {report['project']}, on {count:,} document{'' if count == 1 else 's'} "
        f"({report['scheme']} scheme, exact spans, singletons {singletons})."
    )


def _latex(text: str) -> str:
    return " ".join(text.split()).translate(str.maketrans(_LATEX))


class File(NamedTuple):
    title: str
    suffix: str
    content_type: str
    render: Callable[[Report], str]


FILES = {
    "html": File("HTML", "html", "text/html", as_html),
    "json": File("JSON", "json", "application/json", as_json),
    "csv": File("CSV", "csv", "text/csv", as_csv),
    "latex": File("LaTeX", "tex", "application/x-tex", as_latex),
}
