"""The agreement report, for the command, the API, downloads and exports."""

import json
import zlib
from collections.abc import Collection
from pathlib import Path
from typing import Any

from annotator.agreement.counting import count_changed
from annotator.agreement.files import FILES
from annotator.agreement.stamps import project_stamp
from annotator.agreement.summing import build_report, load_counts
from annotator.agreement.visibility import hidden_ids, visible, visible_summaries
from corpus.models import Member, Project


def project_report(project: Project, viewer: Member | None = None) -> dict[str, Any]:
    """Always current: whatever the worker has not counted yet is counted now. It holds no text of any document.

    It leaves out the documents that are hidden from the viewer.
    """
    hidden = hidden_ids(viewer)
    if not (report := _stored(project, hidden)):
        count_changed(project)
        report = build_report(project, load_counts(visible(project, hidden)))
    return report | {"project": project.name, "documents_left_out": len(hidden)}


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
