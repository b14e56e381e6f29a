"""Limits on wrong passwords.

No count is of a name alone or an address alone for everybody, or a stranger could lock people out: a browser in which
someone has signed in before has a count of its own for that name, and links are not counted at all.
"""

from datetime import timedelta
from ipaddress import ip_address, ip_network
from math import ceil
from secrets import token_hex

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.crypto import salted_hmac

from coref.errors import GoldthreadError
from corpus.locks import lock_guesses
from corpus.models import Guess

WINDOW = timedelta(minutes=15)
FOR_A_NAME_FROM_AN_ADDRESS = 5
FOR_A_NAME = 25
FROM_AN_ADDRESS = 100

_KNOWN_FOR = timedelta(days=365)


class TooManyGuesses(GoldthreadError):
    def __init__(self, wait: timedelta) -> None:
        self.seconds = ceil(wait.total_seconds())
        super().__init__(f"Too many wrong passwords. Try again in {ceil(self.seconds / 60)} min.")


def count_guess(request: HttpRequest, name: str) -> list[int]:
    """Call before checking a password, so that guesses sent at once all count. Pass the result to `forgive`."""
    limits, now = _limits(request, name), timezone.now()
    with transaction.atomic():
        lock_guesses()
        Guess.objects.filter(expires__lte=now).delete()
        for counter, limit in limits.items():
            ends = Guess.objects.filter(counter=counter).order_by("-expires").values_list("expires", flat=True)
            for end in ends[limit - 1 : limit]:
                raise TooManyGuesses(end - now)
        guesses = Guess.objects.bulk_create(Guess(counter=counter, expires=now + WINDOW) for counter in limits)
    return [guess.pk for guess in guesses]


def forgive(guess: list[int]) -> None:
    """The password was right."""
    Guess.objects.filter(pk__in=guess).delete()


def remember_browser(response: HttpResponseBase, user: User) -> None:
    cookie = _cookie(user.username)
    options = {"httponly": True, "samesite": "Lax", "secure": settings.SESSION_COOKIE_SECURE}
    response.set_signed_cookie(cookie, token_hex(16), max_age=_KNOWN_FOR, **options)  # type: ignore[arg-type]


def _limits(request: HttpRequest, name: str) -> dict[str, int]:
    if browser := request.get_signed_cookie(_cookie(name), None, max_age=_KNOWN_FOR):
        return {_hash("browser", browser): FOR_A_NAME_FROM_AN_ADDRESS}
    address = _network(request.META.get("REMOTE_ADDR", ""))
    return {
        _hash("name and address", name, address): FOR_A_NAME_FROM_AN_ADDRESS,
        _hash("name", name): FOR_A_NAME,
        _hash("address", address): FROM_AN_ADDRESS,
    }


def _cookie(name: str) -> str:
    """One for each person, as people share browsers. A signed cookie's signature covers its name."""
    return f"goldthread-known-{_hash('cookie', name)[:16]}"


def _network(address: str) -> str:
    """One IPv6 subscriber has a whole /64."""
    if ":" not in address or "." in address:
        return address
    try:
        return str(ip_network((ip_address(address), 64), strict=False))
    except ValueError:
        return address


def _hash(*parts: str) -> str:
    """In any letter case, or the limits would tell which names exist."""
    return salted_hmac(__name__, ascii([part.upper() for part in parts]), algorithm="sha256").hexdigest()
