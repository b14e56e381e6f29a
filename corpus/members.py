"""Joining a project."""

from django.contrib.auth.models import User

from corpus.models import Invitation, Member, Project


def add_member(project: Project, user: User, roles: list[str]) -> Member:
    """Someone who is a member already keeps the roles that they have."""
    return Member.objects.update_or_create(project=project, user=user, defaults={f"is_{role}": True for role in roles})[
        0
    ]


def accept_invitation(invitation: Invitation, user: User) -> None:
    add_member(invitation.project, user, invitation.roles)
    invitation.delete()
