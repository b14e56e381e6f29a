"""The agreement report, for the command, the API, downloads and exports."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from annotator.agreement.counting import count_changed
from annotator.agreement.files import FILES
from annotator.agreement.summing import build_report, load_counts
from annotator.agreement.visibility import hidden_ids, visible
from corpus.models import Member, Project


def project_report(
    project: Project, viewer: Member | None = None, documents: Collection[int] | None = None
) -> dict[str, Any]:
    """Always current: whatever the worker has not counted yet is counted now. It holds no text of any document.

    It covers the documents with these ids, by default all, less those that are hidden from the viewer.
    """
    count_changed(project)
    hidden = hidden_ids(viewer)
    counted = visible(project, hidden)
    if documents is not None:
        counted, hidden = counted.filter(document__in=documents), list(set(hidden).intersection(documents))
    return {**build_report(project, load_counts(counted)), "documents_left_out": len(hidden)}


def write_report(report: dict[str, Any], folder: Path, names: Mapping[str, str] | None = None) -> list[Path]:
    """Write agreement.html, .json, .csv and .tex. The same report always gives the same bytes.

    With `names`, every annotator's name is replaced. One that it lacks becomes "other annotator 1", and so on.
    """
    if names is not None:
        unnamed = [each["name"] for each in report["annotators"] if each["name"] not in names]
        report = _renamed(report, {name: f"other annotator {n}" for n, name in enumerate(unnamed, 1)} | dict(names))
    folder.mkdir(parents=True, exist_ok=True)
    files = {folder / f"agreement.{file.suffix}": file.render(report) for file in FILES.values()}
    for path, text in files.items():
        path.write_text(text, encoding="utf-8", newline="")
    return list(files)


def _renamed(report: dict[str, Any], names: Mapping[str, str]) -> dict[str, Any]:
    def rename(part: dict[str, Any]) -> dict[str, Any]:
        pairs = {"pairs": list(map(rename, part["pairs"]))} if "pairs" in part else {}
        return {**part, **pairs, "annotators": [names[name] for name in part["annotators"]]}

    return {
        **report,
        "pairs": list(map(rename, report["pairs"])),
        "documents": list(map(rename, report["documents"])),
        "annotators": [{**each, "name": names[each["name"]]} for each in report["annotators"]],
    }
