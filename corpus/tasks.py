"""The Celery tasks. `corpus.jobs` says why they take no argument."""

from celery import shared_task

from corpus import chores, jobs
from corpus.models import Job


@shared_task(ignore_result=True)
def run_job() -> None:
    if jobs.run_next(Job.objects.all()):
        jobs.requeue_unfinished()


@shared_task(ignore_result=True)
def run_chores() -> None:
    chores.run_chores()
