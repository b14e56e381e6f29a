"""Who may do what in a project."""

from typing import Literal, NoReturn

from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from corpus.compiled import compiled
from corpus.models import Member, Project
from corpus.models.project import RESTORABLE_FOR

Role = Literal["manager", "adjudicator", "annotator", "reviewer"]


def projects_of(user: User) -> QuerySet[Project]:
    return Project.objects.all() if user.is_superuser else Project.objects.filter(members__user=user)


def require_admin(user: User | AnonymousUser) -> User:
    if not (isinstance(user, User) and user.is_superuser):
        raise PermissionDenied("Only an admin makes projects.")
    return user


def member_of(user: User | AnonymousUser, project: Project | str, role: Role | None = None) -> Member:
    """The user's membership of a project or slug, with `.project` and `.user` loaded.

    To an outsider the project does not exist. An admin who is no member has every role.
    """
    if not isinstance(user, User):
        raise PermissionDenied("Sign in first.")
    if isinstance(project, str):
        project = get_object_or_404(Project, slug=project)
    if project.deleted:
        _refuse_deleted(user, project)
    member = _member.first(project.pk, user.pk)
    if member is None:
        if not user.is_superuser:
            raise Http404("No Project matches the given query.")
        member = Member(is_adjudicator=True, is_annotator=True)
    member.project, member.user = project, user
    member.is_manager |= user.is_superuser
    if role and not getattr(member, f"is_{role}"):
        needed = "managers and adjudicators" if role == "reviewer" else f"{role}s"
        raise PermissionDenied(f"This is only for the project's {needed}.")
    return member


@compiled
def _member(project_id: int, user_id: int) -> QuerySet[Member]:
    return Member.objects.filter(project=project_id, user=user_id)


def _refuse_deleted(user: User, project: Project) -> NoReturn:
    """An open editor shows the message, keeps its waiting edits and sends them once the document is back."""
    if user.is_superuser or Member.objects.filter(project=project.bin_of_id or project.pk, user=user).exists():
        what = "document" if project.bin_of_id else "project"
        raise Http404(f"This {what} has been deleted. A manager can restore it for {RESTORABLE_FOR.days} days.")
    raise Http404("No Project matches the given query.")
