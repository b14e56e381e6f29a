"""Joining a project."""

from django.contrib.auth.models import User

from corpus.models import Invitation, Member, Project


def add_member(project: Project, user: User, roles: list[str]) -> Member:
    """Someone who is a member already keeps the roles that they have."""
    granted = {f"is_{role}": True for role in roles}
    member, _ = Member.objects.update_or_create(project=project, user=user, defaults=granted)
    return member


def accept_invitation(invitation: Invitation, user: User) -> None:
    add_member(invitation.project, user, invitation.roles)
    invitation.delete()
