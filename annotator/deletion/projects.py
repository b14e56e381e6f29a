"""Deleting a project, and restoring it."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from coref.errors import Conflict
from corpus.jobs import enqueue
from corpus.locks import lock_names
from corpus.models import Project
from corpus.models.project import restorable
from corpus.projects import unused_slug


def deleted_projects(user: User) -> QuerySet[Project]:
    """Those that this person may restore, the last deleted first."""
    projects = Project.with_deleted.filter(restorable(), bin_of=None).order_by("-deleted")
    return projects if user.is_superuser else projects.filter(members__user=user, members__is_manager=True)


def delete_project(project: Project, user: User | None = None) -> None:
    """Its slug is free at once, and its jobs wait. The caller checks that it is a manager who asks."""
    Project.objects.filter(pk=project.pk).update(deleted=timezone.now(), deleted_by=user)
    project.refresh_from_db()


@transaction.atomic
def restore_project(project: Project) -> None:
    """It gets another `slug` only if a new project has taken its own."""
    lock_names()
    row = Project.with_deleted.filter(restorable(), pk=project.pk, bin_of=None)
    if not row.update(slug=unused_slug(project.slug), deleted=None, deleted_by=None):
        raise Conflict(f"“{project}” is not among the projects that can be restored.")
    project.refresh_from_db()
    enqueue("agreement", project)  # which also wakes a worker for the jobs that waited
