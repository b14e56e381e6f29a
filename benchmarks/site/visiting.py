"""Timing requests in this process, from the first middleware to the last byte. Each is rolled back."""

import json
from functools import cache
from time import perf_counter

from django.contrib import messages
from django.db import transaction
from django.test import Client
from django.test.client import MULTIPART_CONTENT, encode_multipart

from benchmarks.site import routes
from benchmarks.site.routes import Visit
from benchmarks.site.world import World, make_world
from goldthread.warming import warm_code

_FEWEST_TIMES = 3
_SECONDS_A_VISIT = 0.6


@cache
def _world() -> World:
    warm_code()  # as the web server does
    transaction.set_autocommit(False)  # and nothing commits, so the corpus stays as it was
    return make_world()


@cache
def _visits() -> list[Visit]:
    return routes.visits(_world().names)


def labels() -> list[tuple[str, str]]:
    """The label of each visit, and its kind."""
    return [(str(visit), visit.kind) for visit in _visits()]


def time_visit(number: int, repeats: int) -> list[float] | str:
    """The seconds of each time after a first one that warms the caches, or why there are none.

    A slow one is timed fewer times than `repeats`.
    """
    visit = _visits()[number].filled(_world().names)
    if visit.who == "skip":
        return json.loads(visit.body)
    client = Client(HTTP_HOST="127.0.0.1", raise_request_exception=False)
    try:
        first = _once(client, visit)
        if visit.who == "bulk":
            return [first]
        times: list[float] = []
        while len(times) < repeats and (len(times) < _FEWEST_TIMES or sum(times) < _SECONDS_A_VISIT):
            times.append(_once(client, visit))
    except RuntimeError as error:
        return f"FAILED, see visits.txt: {error}"
    return times


@transaction.atomic
def _once(client: Client, visit: Visit) -> float:
    client.cookies.clear()
    if user := _world().users[visit.who]:
        client.force_login(user)
    body, content_type = visit.body.encode() or b"{}", "application/json"
    if not visit.path.startswith("/api/"):
        body, content_type = encode_multipart(MULTIPART_CONTENT.partition("=")[2], json.loads(body)), MULTIPART_CONTENT

    start = perf_counter()
    response = client.generic(visit.method, visit.path, b"" if visit.method == "GET" else body, content_type)
    content = response.getvalue()
    seconds = perf_counter() - start

    refusals = [str(each) for each in messages.get_messages(response.wsgi_request) if each.level == messages.ERROR]
    transaction.set_rollback(True)
    if response.status_code >= 400 or refusals:
        detail = content.decode()[:100] if content.startswith(b"{") else "".join(refusals)
        raise RuntimeError(f"{response.status_code} {detail}")
    return seconds
