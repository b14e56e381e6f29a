"""The one Celery task. `corpus.jobs` says why it takes no argument."""

from celery import shared_task

from corpus import jobs
from corpus.models import Job


@shared_task(ignore_result=True)
def run_job() -> None:
    if jobs.run_next(Job.objects.all()):
        jobs.requeue_unfinished()
