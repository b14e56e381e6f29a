"""A long command's progress, on standard error."""

import sys
import time
from threading import Event, Thread
from typing import TYPE_CHECKING

from coref.errors import GoldthreadError
from coref.parsing import Progress

if TYPE_CHECKING:
    from corpus.models import Job
    from goldthread.services import Installation

_POLL_SECONDS = 0.2


def printed_progress(doing: str) -> Progress:
    """A line for each tenth."""
    shown = -1

    def show(done: int, total: int) -> None:
        nonlocal shown
        if total and 10 * done // total > shown:
            shown = 10 * done // total
            print(f"{doing}: {10 * shown}%", file=sys.stderr)

    return show


def wait_for(job: "Job", installation: "Installation", doing: str) -> None:
    """Raises the job's error if it fails. Without a worker, this process runs it."""
    from django.db import connection

    from corpus.jobs import run_next
    from corpus.models import Job

    row, ended, show = Job.objects.filter(pk=job.pk), Event(), printed_progress(doing)

    def watch() -> None:
        while not ended.wait(_POLL_SECONDS):
            show(*row.values_list("done", "total").get())
        connection.close()

    watcher = Thread(target=watch)
    watcher.start()
    try:
        while row.filter(state__in=Job.UNFINISHED).exists():
            if installation.has_worker or not run_next(row):
                time.sleep(_POLL_SECONDS)
    finally:
        ended.set()
        watcher.join()
    job.refresh_from_db()
    if job.state == Job.State.FAILED:
        raise GoldthreadError(job.error)
