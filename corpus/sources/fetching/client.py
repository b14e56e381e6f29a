"""Fetches as a guest should: by robots.txt, with a delay for each host, and backing off when told to."""

import json
import time
from collections.abc import Callable
from functools import lru_cache
from typing import Any
from urllib.parse import urljoin

from protego import Protego
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry, Url

from coref.errors import GoldthreadError
from corpus.sources.fetching.request import AGENT, Response, parse_target, request

DELAY_SECONDS = 1.0
MAX_WAIT_SECONDS = 120
MAX_REDIRECTS = 10
ATTEMPTS = 3

_REDIRECTS = (301, 302, 303, 307, 308)
_TRY_AGAIN = (429, 500, 502, 503, 504)
_ROBOTS_SIZE = 500 * 1024  # what RFC 9309 asks a crawler to read
_ROBOTS_SECONDS = 3600


class Client:
    def __init__(self, take_turn: Callable[[str, float], None]) -> None:
        self._take_turn = take_turn

    def get(self, url: str) -> Response:
        """The answer after redirects, each of which is checked as the first URL is."""
        response = self._follow(url, self._permitted_delay)
        if response.status != 200:
            raise GoldthreadError(f"The site answered with HTTP status {response.status}.")
        return response

    def get_json(self, url: str) -> tuple[Any, Response]:
        response = self.get(url)
        try:
            return json.loads(response.body), response
        except ValueError as error:
            raise GoldthreadError("The answer is not JSON.") from error

    def _follow(self, url: str, delay_for: Callable[[Url], float]) -> Response:
        for _ in range(MAX_REDIRECTS + 1):
            target = parse_target(url)
            response = self._ask(target, delay_for(target))
            if response.status not in _REDIRECTS or "Location" not in response.headers:
                return response
            # http.client reads headers as Latin-1, but sites write UTF-8 in this one.
            url = urljoin(target.url, response.headers["Location"].encode("latin-1").decode(errors="replace"))
        raise GoldthreadError(f"The site redirects more than {MAX_REDIRECTS} times.")

    def _ask(self, target: Url, delay: float) -> Response:
        host = target.host or ""
        for attempt in range(1, ATTEMPTS + 1):
            self._take_turn(host, delay)
            response = request(target)
            if response.status not in _TRY_AGAIN or attempt == ATTEMPTS:
                break
            # Taken as a turn, the wait also holds back the other workers.
            self._take_turn(host, _bearable(host, _retry_after(response) or 2**attempt))
        return response

    def _permitted_delay(self, target: Url) -> float:
        rules = self._robots(f"{target.scheme}://{target.netloc}")
        if not rules.can_fetch(target.url, AGENT):
            raise GoldthreadError(f"The robots.txt of {target.host} does not allow fetching {target.request_uri}.")
        return _bearable(target.host or "", max(DELAY_SECONDS, rules.crawl_delay(AGENT) or 0))

    def _robots(self, origin: str) -> Protego:
        """By RFC 9309, a missing file allows everything, and one that the server fails to give allows nothing."""
        kept = _kept_robots(origin, int(time.time() // _ROBOTS_SECONDS))
        if not kept:
            response = self._follow(f"{origin}/robots.txt", lambda _: DELAY_SECONDS)
            if response.status >= 500 or response.status == 429:
                raise GoldthreadError(f"The site's robots.txt could not be read (HTTP status {response.status}).")
            text = response.body[:_ROBOTS_SIZE].decode("utf-8-sig", "replace") if response.status == 200 else ""
            kept.append(Protego.parse(text))
        return kept[0]


@lru_cache(maxsize=256)
def _kept_robots(origin: str, hour: int) -> list[Protego]:
    """The place where this process keeps a site's rules for the hour."""
    return []


def _retry_after(response: Response) -> float:
    try:
        return Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
    except InvalidHeader:
        return 0


def _bearable(host: str, seconds: float) -> float:
    if seconds > MAX_WAIT_SECONDS:
        raise GoldthreadError(f"{host} asks for a wait of {seconds:,.0f} seconds; the limit is {MAX_WAIT_SECONDS}.")
    return seconds
