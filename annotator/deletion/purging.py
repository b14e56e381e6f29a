"""Ending the time in which a deletion can be undone."""

from datetime import datetime

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from annotator.models import FrozenDocument
from annotator.releases.copying import fill_in
from corpus.models import Document, Outcome, Project
from corpus.models.project import expired


def purge() -> None:
    """It goes document by document, so that it needs little memory and can be cut short.

    Each step first locks what has expired, which waits for a restore that began in time and then finds nothing.
    """
    documents = Document.objects.filter(expired())
    for pk in list(documents.values_list("pk", flat=True)):
        _purge_document(pk, because_of=documents.filter(pk=pk))

    projects = Project.with_deleted.filter(expired(), bin_of=None)
    for project in list(projects):
        row = projects.filter(pk=project.pk)
        for pk in list(project.documents.values_list("pk", flat=True)):
            _purge_document(pk, because_of=row)
        with transaction.atomic():
            if row.select_for_update().exists():
                project.delete()


def put_off_purge(since: datetime) -> None:
    """What has expired in a backup of that moment gets back the time that it had left, or it could never be had."""
    later = F("deleted") + (timezone.now() - since)
    Document.objects.filter(expired()).update(deleted=later)
    Project.with_deleted.filter(expired(), bin_of=None).update(deleted=later)


@transaction.atomic
def _purge_document(pk: int, because_of: QuerySet[Document] | QuerySet[Project]) -> None:
    if because_of.select_for_update().exists():
        fill_in(FrozenDocument.objects.filter(document=pk))
        Outcome.with_deleted.filter(document=pk).delete()
        Document.objects.filter(pk=pk).delete()
