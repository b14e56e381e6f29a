"""The agreement report, for the command, the API, downloads and exports."""

import json
import zlib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from annotator.agreement.counting import count_changed
from annotator.agreement.files import FILES
from annotator.agreement.stamps import project_stamp
from annotator.agreement.summing import build_report, load_counts, renamed
from annotator.agreement.visibility import hidden_ids, visible, visible_summaries
from corpus.models import Member, Project


def project_report(
    project: Project,
    viewer: Member | None = None,
    documents: Collection[int] | None = None,
    names: Mapping[str, str] | None = None,
) -> dict[str, Any]:
    """Always current: whatever the worker has not counted yet is counted now. It holds no text of any document.

    It covers the documents with these ids, by default all, less those that are hidden from the viewer.
    `names` has a pseudonym for every annotator, by user name.
    """
    hidden = hidden_ids(viewer)
    if documents is None and not names and (stored := _stored(project, hidden)):
        return stored | {"project": project.name, "documents_left_out": len(hidden)}
    count_changed(project)
    counted = visible(project, hidden)
    if documents is not None:
        counted, hidden = counted.filter(document__in=documents), list(set(hidden).intersection(documents))
    counts = [renamed(each, names) if names else each for each in load_counts(counted)]
    return {**build_report(project, counts), "documents_left_out": len(hidden)}


def _stored(project: Project, hidden: Collection[int]) -> dict[str, Any] | None:
    """The worker's, if no layer has changed since."""
    current = visible_summaries(project, hidden).filter(stamp=project_stamp(project, hidden))
    deflated = current.values_list("whole_report", flat=True).first()
    return json.loads(zlib.decompress(deflated)) if deflated else None


def write_report(report: dict[str, Any], folder: Path) -> list[Path]:
    """Write agreement.html, .json, .csv and .tex. The same report always gives the same bytes."""
    folder.mkdir(parents=True, exist_ok=True)
    files = {folder / f"agreement.{file.suffix}": file.render(report) for file in FILES.values()}
    for path, text in files.items():
        path.write_text(text, encoding="utf-8", newline="")
    return list(files)
