"""Moving documents to their project's bin, and back. Callers check that it is a manager who asks."""

from collections.abc import Iterable
from itertools import count

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotator.assignments import withdraw
from annotator.models import Layer
from annotator.pseudonym_keys import lock_releases
from coref.errors import Conflict
from corpus import matching
from corpus.documents import load_thread
from corpus.jobs import enqueue, retry
from corpus.locks import lock_document, lock_imports, lock_queue
from corpus.models import Document, Project
from corpus.models.project import restorable


def deleted_documents(project: Project) -> QuerySet[Document]:
    """Those that can be restored, the last deleted first."""
    return Document.objects.filter(restorable(), project__bin_of=project).order_by("-deleted", "pk")


@transaction.atomic
def delete_documents(project: Project, documents: Iterable[Document], user: User | None = None) -> None:
    """All or none. Their layers stay as they are, and releases that hold them do too."""
    _lock(project)
    bin_, now = _bin_of(project), timezone.now()
    ids = []
    for document in sorted(documents, key=lambda document: document.pk):
        lock_document(document)
        document.deleted, document.deleted_by = now, user
        _move(document, bin_)
        ids.append(document.pk)
    project.summaries.filter(documents__overlap=ids).delete()  # the dashboard shows an old one while it recounts
    enqueue("agreement", project)


@transaction.atomic
def restore_document(document: Document) -> None:
    """It gets another `name` only if another thread has taken its own."""
    project = document.home
    _lock(project)
    lock_document(document)
    if not deleted_documents(project).filter(pk=document.pk).exists():
        raise Conflict(f"“{document}” is not among the documents that can be restored.")
    _refuse_second_copy(project, document)

    if project.documents.filter(name=document.name).exists():
        _rename(project, document)
    document.deleted = document.deleted_by = None
    _move(document, project)

    annotators = project.members.filter(is_annotator=True).values("user")
    for layer in document.layers.filter(kind=Layer.Kind.ANNOTATOR, state__in=Layer.OPEN).exclude(user__in=annotators):
        withdraw(layer)  # they left while it was away
    retry(document.jobs.all())  # one that was running failed when it went
    enqueue("agreement", project)


def _lock(project: Project) -> None:
    lock_releases(project)
    lock_imports(project)
    lock_queue(project)


def _bin_of(project: Project) -> Project:
    """It has the settings that are needed to read a document."""
    settings = {"scheme_name": project.scheme_name, "language": project.language, "resolver": project.resolver}
    defaults = {"slug": f"bin.{project.pk}", "deleted": timezone.now(), **settings}
    return Project.with_deleted.get_or_create(bin_of=project, defaults=defaults)[0]


def _move(document: Document, project: Project) -> None:
    document.project = project
    document.save(update_fields=["project", "name", "deleted", "deleted_by"])
    document.jobs.update(project=project)


def _rename(project: Project, document: Document) -> None:
    """Its split, and what was trained on it, are known by name. They follow it, or it could leak into a test."""
    old, taken = document.name, (project.documents, project.split_places)
    names = (f"{old}-{number}" for number in count(2))
    document.name = next(name for name in names if not any(rows.filter(name=name).exists() for rows in taken))
    if place := project.split_places.filter(name=old).first():
        project.split_places.create(name=document.name, split=place.split)
    for version in project.versions.filter(trained_on__contains=[old]).defer("model"):
        version.trained_on.append(document.name)
        version.save(update_fields=["trained_on"])


def _refuse_second_copy(project: Project, document: Document) -> None:
    """One thread twice would be counted twice, and could be in both the training and the test split."""
    thread = load_thread(document)
    copy = matching.find_same_characters(project, thread, annotated=False)
    if copy := copy or matching.find_earlier_import(project, thread):
        raise Conflict(
            f"“{document}” has been imported again since, as {copy.name!r}. Delete that copy, then restore this one."
        )
