"""The routes, the tables of who may use them, and requests that leave no trace."""

from collections import defaultdict
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path

from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from tests.annotator.access.world import COLLEAGUE, OWNER

# The outsider has every role in another project. The owner and the colleague are annotators; the layer is the owner's.
PEOPLE = {
    "stranger": None,
    "outsider": "olga",
    "colleague": COLLEAGUE,
    "owner": OWNER,
    "adjudicator": "ada",
    "manager": "meg",
    "admin": "root",
}
WHO = {
    "anyone": set(PEOPLE),
    "user": set(PEOPLE) - {"stranger"},
    "member": set(PEOPLE) - {"stranger", "outsider"},
    "annotator": {"colleague", "owner", "admin"},
    "reviewer": {"adjudicator", "manager", "admin"},
    "manager": {"manager", "admin"},
    "admin": {"admin"},
    "owner": {"owner"},
    "nobody": set(),
}


def table():
    """By route and method, the people who may."""
    allowed = defaultdict(dict)
    for file in sorted(Path(__file__).parent.glob("*.txt")):
        for row in filter(None, (line.partition("#")[0].split() for line in file.read_text().splitlines())):
            route, methods, who = row
            for method in methods.split(","):
                allowed[route][method] = set().union(*(WHO[name] for name in who.split("+")))
    return dict(allowed)


def routes(patterns=None, prefix=""):
    """Each with the methods to try: those of an API view, or else all that a form can send."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        elif view := getattr(pattern.callback, "cls", None):
            yield route, [m for m in ("GET", "POST", "PUT", "PATCH", "DELETE") if hasattr(view, m.lower())]
        else:
            yield route or "/", ["GET", "POST"]


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Visitor:
    def __init__(self, person):
        self.client = Client(raise_request_exception=False)
        if name := PEOPLE[person]:
            self.client.force_login(User.objects.get(username=name))

    def send(self, method, url, data=""):
        """The response has its whole `body`."""
        cookies = deepcopy(self.client.cookies)
        content_type = "application/json" if url.startswith("/api/") else "application/x-www-form-urlencoded"
        with undone():
            response = self.client.generic(method, url, data, content_type)
            response.body = response.getvalue()
        self.client.cookies = cookies
        return response


def is_refusal(response):
    is_sent_to_sign_in = response.status_code == 302 and response.url.startswith("/sign-in/?next=")
    return is_sent_to_sign_in or response.status_code in (401, 403, 404, 405)
