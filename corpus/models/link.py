"""Links that work once. Only a token's hash is stored, so a copy of the database lets nobody in."""

import hashlib
import secrets
from datetime import timedelta
from typing import ClassVar, Self

from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from coref.errors import GoldthreadError
from corpus.models.project import Project, Roles


class OneTimeLink(models.Model):
    LIFETIME: ClassVar[timedelta]

    token_hash = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField()

    class Meta:
        abstract = True

    def issue(self) -> str:
        """Save the link, and return the token that opens it."""
        token = secrets.token_urlsafe(24)
        self.token_hash, self.expires = _hash(token), timezone.now() + self.LIFETIME
        self.save()
        return token

    @classmethod
    def claim(cls, token: str) -> Self:
        """Lock the link until the transaction ends. The caller deletes it once it has been used."""
        links = cls._default_manager.select_for_update()
        if link := links.filter(token_hash=_hash(token), expires__gt=timezone.now()).first():
            return link
        raise GoldthreadError("This link has been used or has expired. Ask for a new one.")


class SignInLink(OneTimeLink):
    LIFETIME = timedelta(days=1)

    user = models.ForeignKey(User, models.CASCADE, null=True)  # none: the first admin, made when the link is opened

    def __str__(self) -> str:
        return f"sign-in link for {self.user or 'the first admin'}"


class PasswordLink(OneTimeLink):
    """With it, someone chooses a new password without the old one."""

    LIFETIME = timedelta(days=1)

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    issuer = models.ForeignKey(User, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"password link for {self.user}"


class Invitation(OneTimeLink, Roles):
    LIFETIME = timedelta(days=14)

    project = models.ForeignKey(Project, models.CASCADE, related_name="invitations")
    invitee = models.CharField("for", max_length=150, blank=True)  # only the manager's reminder

    def __str__(self) -> str:
        return f"invitation to {self.project}"


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
