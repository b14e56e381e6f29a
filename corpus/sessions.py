"""Django's sessions and users, with the two queries that every request makes compiled."""

from datetime import datetime

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from corpus.compiled import compiled


@compiled
def _session(key: str, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now)


@compiled
def _active_user(user_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=user_id, is_active=True)


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, object]:
        session = _session.first(self.session_key, timezone.now())
        # Django's own way also forgets the key of a session that is gone, so that it is never used again.
        return self.decode(session.session_data) if session else super().load()


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return _active_user.first(user_id)
