"""The job queue, which lives in PostgreSQL. A Celery message only says "there is work".

So messages may be lost or doubled, and urgent jobs overtake a long batch. Whoever runs a job holds an advisory lock
on it, which PostgreSQL frees when that process dies: a running job without a lock is one to start again. Jobs must
therefore be idempotent.
"""

import logging
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from celery import current_app
from django.contrib.auth.models import User
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import QuerySet
from django.utils.module_loading import import_string
from kombu.exceptions import OperationalError as BrokerUnreachable

from coref.errors import GoldthreadError
from corpus.locks import JOBS, lock_if_free
from corpus.models import Document, Job, Project

MAX_ATTEMPTS = 5
_LONG_JOBS = 0  # the lock that they share; no job has this id
_MORE_THAN_ALL_WORKERS = 200

log = logging.getLogger(__name__)


class JobKind(NamedTuple):
    function: str  # dotted path of a function that takes the Job; imported only by whoever runs it
    priority: int
    is_long: bool = False  # only one such job runs at a time, which leaves the other processes to the rest


# Each app adds its own when it is ready.
KINDS: dict[str, JobKind] = {}


@transaction.atomic
def enqueue(
    kind: str, project: Project, *, document: Document | None = None, user: User | None = None, **arguments: Any
) -> Job:
    """Queue a job, unless the same one is waiting already. It starts after the caller's transaction commits."""
    same = {"kind": kind, "project": project, "document": document, "arguments": arguments, "state": Job.State.QUEUED}
    # The row lock keeps the waiting job from starting before it can see what the caller has written.
    job = Job.objects.select_for_update().filter(**same).first()
    transaction.on_commit(_wake_worker)
    return job or Job.objects.create(**same, user=user, priority=KINDS[kind].priority)


def enqueue_for_each(kind: str, project: Project, document_ids: Iterable[int], **arguments: Any) -> None:
    """Queue a job for each of many documents. The caller leaves out those that have one waiting."""
    same = {"kind": kind, "project": project, "arguments": arguments, "priority": KINDS[kind].priority}
    queued = Job.objects.bulk_create(Job(document_id=pk, **same) for pk in document_ids)
    for _ in queued[:_MORE_THAN_ALL_WORKERS]:  # each message sets one process to work
        transaction.on_commit(_wake_worker)


def retry(jobs: QuerySet[Job]) -> int:
    """Queue the failed ones again, and say how many there were."""
    count = jobs.filter(state=Job.State.FAILED).update(state=Job.State.QUEUED, attempts=0, done=0, error="")
    transaction.on_commit(_wake_worker)
    return count


def requeue_unfinished() -> None:
    """Makes up for lost messages and dead workers."""
    if _unfinished(Job.objects.all()).exists():
        _wake_worker()


def run_next(jobs: QuerySet[Job]) -> bool:
    """Run the most urgent of these jobs that nobody else is running. False if there was none."""
    for job_id, kind in _unfinished(jobs).values_list("pk", "kind")[:_MORE_THAN_ALL_WORKERS]:
        with lock_if_free(JOBS, _LONG_JOBS if KINDS[kind].is_long else job_id) as is_ours:
            if is_ours and (job := _unfinished(Job.objects.filter(pk=job_id)).first()):
                _run(job)
                return True
    return False


def _unfinished(jobs: QuerySet[Job]) -> QuerySet[Job]:
    """Those of a deleted project wait until it is restored."""
    return jobs.filter(state__in=Job.UNFINISHED, project__deleted=None).order_by("priority", "pk")


def _run(job: Job) -> None:
    row = Job.objects.filter(pk=job.pk)
    if job.attempts >= MAX_ATTEMPTS:
        error = f"The worker stopped during this job {job.attempts} times. It may have run out of memory."
        row.update(state=Job.State.FAILED, error=error)
        return
    row.update(state=Job.State.RUNNING, attempts=job.attempts + 1)
    try:
        import_string(KINDS[job.kind].function)(job)
    except (OperationalError, InterfaceError):
        raise  # the database went away or chose this job as a deadlock's victim, so it gets another attempt
    except GoldthreadError as error:
        row.update(state=Job.State.FAILED, error=str(error))
    except Exception as error:
        log.exception("%s failed", job)
        row.update(state=Job.State.FAILED, error=f"{type(error).__name__}: {error}")
    else:
        row.update(state=Job.State.DONE)


def _wake_worker() -> None:
    with suppress(BrokerUnreachable):  # the job stays queued, and `requeue_unfinished` finds it
        current_app.send_task("corpus.tasks.run_job", retry=False, ignore_result=True)
