"""Erasing a comment from what imports have kept, and from what they and other jobs have said."""

from django.db.models import Q

from coref.privacy.erasing import Traces
from corpus.models import Document, Job, Outcome, UploadChunk


def erase_from_messages(document: Document, traces: Traces) -> None:
    """A message that is about no document, such as a failed import's, may be about this one."""
    related = Q(document=document) | Q(document=None)
    for job in Job.objects.filter(related, project__in=[document.project, document.home]).exclude(error=""):
        if (error := traces.removed_from(job.error)) != job.error:
            Job.objects.filter(pk=job.pk).update(error=error)

    for outcome in Outcome.with_deleted.filter(related, batch__project=document.home).iterator():
        notes, question = list(map(traces.removed_from, outcome.notes)), outcome.question
        if question:  # the first rows of a table whose columns have yet to be named
            question = question | {"rows": [list(map(traces.removed_from, row)) for row in question["rows"]]}
        if (notes, question) != (outcome.notes, outcome.question):
            Outcome.with_deleted.filter(pk=outcome.pk).update(notes=notes, question=question)


def delete_stored_sources(document: Document) -> None:
    """Its fetched pages, and the project's uploads that wait for an answer or a retry: any of them may hold it."""
    document.pages.all().delete()
    importing = document.home.jobs.filter(kind="importing", state__in=Job.UNFINISHED)
    busy = list(importing.values_list("arguments__batch", flat=True))  # a job deletes its own once it has read them
    UploadChunk.objects.filter(batch__project=document.home).exclude(batch__in=busy).delete()
