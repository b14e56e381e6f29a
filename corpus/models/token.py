"""Personal API tokens. Only a token's hash is stored, so a copy of the database lets nobody in."""

import hashlib
import secrets
from typing import Self

from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from coref.errors import GoldthreadError

_PREFIX = "gt_"  # lets people and secret scanners recognise one


class ApiToken(models.Model):
    """It has all of its user's rights, until it is revoked or their account is closed."""

    MAX_NAME_LENGTH = 100

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    token_hash = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)
    last_used = models.DateField(null=True)  # only the day, so that a request seldom has to write it

    def __str__(self) -> str:
        return self.name

    @classmethod
    def issue(cls, user: User, name: str) -> str:
        """Store a new token, and return it: it cannot be read again."""
        name = " ".join(name.split())
        if not (0 < len(name) <= cls.MAX_NAME_LENGTH and name.isprintable()):
            raise GoldthreadError(f"A token's name is 1 to {cls.MAX_NAME_LENGTH} printable characters.")
        if not user.is_active:
            raise GoldthreadError(f"The account {user} has been closed.")
        token = _PREFIX + secrets.token_urlsafe(32)
        cls.objects.create(user=user, name=name, token_hash=_hash(token.encode()))
        return token

    @classmethod
    def use(cls, token: bytes) -> Self | None:
        """With its user loaded. None unless it is in force."""
        found = cls.objects.select_related("user").filter(token_hash=_hash(token), user__is_active=True).first()
        if found and found.last_used != (today := timezone.localdate()):
            cls.objects.filter(pk=found.pk).update(last_used=today)
        return found


def _hash(token: bytes) -> str:
    return hashlib.sha256(token).hexdigest()
