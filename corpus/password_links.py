"""Links that a manager makes for a member who has no password, or has forgotten it. There is no mail to send one by.

Whoever makes such a link could use it, so it is only for an account that gives them nothing in any other project.
"""

from django.contrib.auth.models import User
from django.urls import reverse

from coref.errors import GoldthreadError
from corpus.models import Member, PasswordLink, SignInLink


def password_link_path(manager: Member, member: Member) -> str:
    """It takes the place of any earlier one."""
    _check(manager.user, member.user)
    PasswordLink.objects.filter(user=member.user).delete()
    return reverse("password-link", args=[PasswordLink(user=member.user, issuer=manager.user).issue()])


def claim_password_link(token: str) -> PasswordLink:
    """Either person's projects may have changed since it was made."""
    link = PasswordLink.claim(token)
    _check(link.issuer, link.user)
    return link


def revoke_links(user: User) -> None:
    """Call when their password changes."""
    PasswordLink.objects.filter(user=user).delete()
    SignInLink.objects.filter(user=user).delete()


def _check(issuer: User, user: User) -> None:
    if not (issuer.is_active and user.is_active):
        raise GoldthreadError("This account has been closed.")
    if issuer == user:
        raise GoldthreadError("To change your own password, open your name at the top of the page.")
    if issuer.is_superuser and not user.is_superuser:
        return
    theirs = _projects_with(user)
    managed = set(issuer.memberships.filter(is_manager=True).values_list("project", flat=True))
    if user.is_superuser or not theirs or theirs - managed:
        raise GoldthreadError(
            f"{user} is an admin or has a part in other projects, so {issuer} cannot replace their password. "
            f"Whoever runs the server can, with `goldthread login-link {user}`."
        )


def _projects_with(user: User) -> set[int]:
    """Also deleted ones, and those that they have left with work in them: they may come back."""
    rows = [
        *user.memberships.values_list("project", "project__bin_of"),
        *user.layers.values_list("document__project", "document__project__bin_of").distinct(),
    ]
    return {home or project for project, home in rows}
