"""Which stored figures a viewer gets, and whether newer work is still to be counted."""

from collections.abc import Collection
from typing import Any, NamedTuple

from annotator.agreement.stamps import project_stamp
from annotator.agreement.visibility import visible_summaries
from corpus.jobs import enqueue
from corpus.models import Job, Project


class Freshness(NamedTuple):
    report: dict[str, Any] | None  # the best stored one that holds nothing hidden
    job: Job | None  # None when it is current. Otherwise the job that is counting, or the one that failed to.


def freshness(project: Project, hidden: Collection[int]) -> Freshness:
    """Queues a count if one is needed and none is on its way."""
    stamp = project_stamp(project, hidden)
    if not any(stamp):
        return Freshness(None, None)
    allowed = visible_summaries(project, hidden).values_list("report", flat=True)
    if current := allowed.filter(stamp=stamp).first():
        return Freshness(current, None)
    job = project.jobs.filter(kind="agreement").order_by("pk").last()
    if job is None or job.state == Job.State.DONE:
        job = enqueue("agreement", project)
    return Freshness(allowed.order_by("-documents__len").first(), job)
