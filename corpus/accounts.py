"""People's accounts, and the links that sign them in."""

from itertools import count

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import reverse

from coref.errors import GoldthreadError
from corpus.locks import lock_names
from corpus.models import SignInLink

# `--as` and `--layer` take these beside user names.
RESERVED_NAMES = ("gold", "model")


def user_named(name: str) -> User | None:
    """Whatever its letter case."""
    return User.objects.filter(username__iexact=User.normalize_username(name)).first()


def find_user(name: str) -> User:
    if user := user_named(name):
        return user
    raise GoldthreadError(f"There is no user {name!r}. Invite them on a project's Team page.")


@transaction.atomic
def find_or_create_user(name: str) -> User:
    """A new user has no password, and signs in by link until they choose one."""
    if user := user_named(name):
        return user
    check_user_name(name)
    lock_names()
    return user_named(name) or User.objects.create_user(name)


def check_user_name(name: str) -> None:
    try:
        refuse_reserved_name(User.normalize_username(name))
        User(username=User.normalize_username(name)).clean_fields(exclude=["password"])
    except ValidationError as error:
        raise GoldthreadError(f"{name!r} cannot be a user's name. {' '.join(error.messages)}") from error


def refuse_reserved_name(name: str) -> None:
    if name.casefold() in RESERVED_NAMES:
        raise ValidationError("That is the name of a layer.")


def sign_in_path(user: User | None) -> str:
    return reverse("sign-in-link", args=[SignInLink(user=user).issue()])


def first_sign_in_path() -> str:
    """What `serve` prints: it signs the first admin in, and makes them if need be."""
    SignInLink.objects.filter(user=None).delete()
    return sign_in_path(None)


@transaction.atomic
def use_sign_in_link(token: str) -> User:
    link = SignInLink.claim(token)
    user = link.user or _first_admin()
    if not user.is_active:
        raise GoldthreadError("This account has been closed.")
    link.delete()
    return user


def _first_admin() -> User:
    if admin := User.objects.filter(is_superuser=True, is_active=True).order_by("pk").first():
        return admin
    names = (f"admin{number if number > 1 else ''}" for number in count(1))
    return User.objects.create_superuser(next(n for n in names if not User.objects.filter(username__iexact=n).exists()))
