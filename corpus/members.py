"""Joining a project."""

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from coref.errors import GoldthreadError
from corpus.models import Invitation, Member, Project


def add_member(project: Project, user: User, roles: list[str]) -> Member:
    """Someone who is a member already keeps the roles that they have."""
    member, _ = Member.objects.update_or_create(project=project, user=user, defaults=_granted(roles))
    return member


def invite(project: Project, invitee: str, roles: list[str]) -> tuple[Invitation, str]:
    """With the path of its link, which cannot be had again."""
    invitation = Invitation(project=project, invitee=invitee, **_granted(roles))
    return invitation, reverse("join", args=[invitation.issue()])


def open_invitations(project: Project) -> QuerySet[Invitation]:
    return project.invitations.filter(expires__gt=timezone.now()).order_by("pk")


def claim_invitation(token: str) -> Invitation:
    invitation = Invitation.claim(token)
    if invitation.project.deleted:
        raise GoldthreadError("The project that this link invites to has been deleted.")
    return invitation


def accept_invitation(invitation: Invitation, user: User) -> None:
    add_member(invitation.project, user, invitation.roles)
    invitation.delete()


def _granted(roles: list[str]) -> dict[str, bool]:
    return {f"is_{role}": True for role in roles}
