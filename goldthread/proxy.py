"""Running behind an HTTPS proxy, which GOLDTHREAD_URL turns on."""

import ipaddress
import os
import re
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from coref.errors import GoldthreadError

if TYPE_CHECKING:  # `serve` reads the URL, and stays small by not loading Django.
    from django.http import HttpRequest, HttpResponseBase

_PUBLIC_URL = re.compile(r"https://[a-z0-9.-]+(:[0-9]{1,5})?")

Handler = Callable[["HttpRequest"], "HttpResponseBase"]


def public_url() -> str | None:
    """As a browser writes it in an Origin header: in lower case, with no default port and no final slash."""
    if not (given := os.environ.get("GOLDTHREAD_URL", "").strip()):
        return None
    url = given.lower().removesuffix("/").removesuffix(":443")
    if not _PUBLIC_URL.fullmatch(url):
        raise GoldthreadError(
            f"GOLDTHREAD_URL is {given!r}, and must look like https://corpus.example.org: HTTPS, a host and no path."
        )
    return url


def as_the_browser_sent_it(get_response: Handler) -> Handler:
    """Gives a request its public host, for the links made from it, and the client's address in REMOTE_ADDR."""
    host = str(public_url()).removeprefix("https://")

    def respond(request: "HttpRequest") -> "HttpResponseBase":
        request.get_host()  # Refuses a host that is not ours.
        request.META["HTTP_HOST"] = host
        # The proxy appends the address that it saw. Whatever comes before that is the client's own claim.
        last = request.META.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2]
        with suppress(ValueError):
            request.META["REMOTE_ADDR"] = str(ipaddress.ip_address(last.strip()))
        return get_response(request)

    return respond
