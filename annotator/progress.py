"""How far some background jobs have come."""

from typing import NamedTuple

from django.db.models import Count, QuerySet

from corpus.models import Job

_FAILURES_SHOWN = 10


class JobProgress(NamedTuple):
    total: int
    unfinished: int
    failed: int
    done: float  # a running job counts in part
    failures: list[Job]  # the first few


def job_progress(jobs: QuerySet[Job]) -> JobProgress:
    counts = dict(jobs.values_list("state").annotate(Count("pk")))
    total, unfinished = sum(counts.values()), sum(counts.get(state, 0) for state in Job.UNFINISHED)
    running = jobs.filter(state=Job.State.RUNNING, total__gt=0) if unfinished else []
    failed = counts.get(Job.State.FAILED, 0)
    failures = jobs.filter(state=Job.State.FAILED).select_related("document")[:_FAILURES_SHOWN] if failed else []
    done = total - unfinished + sum(job.done / job.total for job in running)
    return JobProgress(total, unfinished, failed, done, list(failures))
