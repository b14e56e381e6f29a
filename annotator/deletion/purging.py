"""Ending the time in which a deletion can be undone."""

from django.db import transaction

from corpus.models import Document, Outcome, Project
from corpus.models.project import restorable


def purge() -> None:
    """Run daily. It goes document by document, so that it needs little memory and can be cut short."""
    projects = Project.with_deleted.filter(deleted__isnull=False, bin_of=None).exclude(restorable())
    for documents in (
        Document.objects.filter(deleted__isnull=False).exclude(restorable()),
        Document.objects.filter(project__in=projects),
    ):
        for pk in list(documents.values_list("pk", flat=True)):
            with transaction.atomic():
                Outcome.with_deleted.filter(document=pk, document__in=documents).delete()
                documents.filter(pk=pk).delete()
    projects.delete()
