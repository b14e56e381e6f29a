"""One GET request, to a checked address and within the limits of time and size."""

import socket
import ssl
import threading
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from http.client import HTTPException
from importlib.metadata import version

import certifi
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import HTTPError, LocationParseError
from urllib3.util import Url, parse_url

from coref.errors import GoldthreadError
from corpus.sources.fetching.addresses import permitted_addresses
from corpus.sources.files import MAX_PAGE_SIZE, MEGABYTE

AGENT = "Goldthread"
CONNECT_SECONDS = 10
RESPONSE_SECONDS = 60

_HEADERS = {"User-Agent": f"{AGENT}/{version('goldthread')}", "Accept": "*/*", "Accept-Encoding": "gzip, deflate"}


@dataclass(frozen=True, slots=True)
class Response:
    url: str
    status: int
    headers: Mapping[str, str]
    body: bytes


def parse_target(url: str) -> Url:
    try:
        target = parse_url(url)
    except LocationParseError as error:
        raise GoldthreadError("It is not a valid URL.") from error
    if target.scheme not in ("http", "https") or not target.host:
        raise GoldthreadError("Only URLs that start with https:// or http:// and a host are fetched.")
    if target.auth:
        raise GoldthreadError("A URL with a user name or password in it is not fetched.")
    return target._replace(fragment=None)


def request(target: Url) -> Response:
    host = (target.host or "").strip("[]")
    kind = HTTPSConnection if target.scheme == "https" else HTTPConnection
    port = target.port or kind.default_port
    try:
        with (
            _connect(permitted_addresses(host, port), port) as plain,
            _time_limit(plain, host),
            closing(kind(host, port, timeout=None)) as connection,  # a timeout of its own would race with the limit
        ):
            # Given a socket, the connection does not resolve the host again.
            connection.sock = _tls().wrap_socket(plain, server_hostname=host) if kind is HTTPSConnection else plain
            connection.request("GET", target.request_uri, headers=_HEADERS, preload_content=False)
            with connection.getresponse() as reply:
                return Response(target.url, reply.status, reply.headers, _within_size(reply.stream(MEGABYTE)))
    except (OSError, HTTPException, HTTPError) as error:
        raise GoldthreadError(f"The connection to {host} failed: {error}.") from error


def _connect(addresses: list[str], port: int) -> socket.socket:
    *others, last = addresses[:4]
    for address in others:
        with suppress(OSError):
            return socket.create_connection((address, port), CONNECT_SECONDS)
    return socket.create_connection((last, port), CONNECT_SECONDS)


@contextmanager
def _time_limit(connected: socket.socket, host: str) -> Iterator[None]:
    """A socket's own timeout starts again with each byte, so a server that drips could hold a worker for ever."""
    expired = threading.Event()

    def hang_up() -> None:
        expired.set()
        with suppress(OSError):
            handle.shutdown(socket.SHUT_RDWR)

    with connected.dup() as handle:  # TLS takes the original over
        timer = threading.Timer(RESPONSE_SECONDS, hang_up)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            if expired.is_set():
                raise GoldthreadError(f"{host} took more than {RESPONSE_SECONDS} seconds to answer.")


def _within_size(chunks: Iterator[bytes]) -> bytes:
    body = bytearray()
    for chunk in chunks:
        body += chunk
        if len(body) > MAX_PAGE_SIZE:
            raise GoldthreadError(f"The answer is larger than {MAX_PAGE_SIZE // MEGABYTE} MB, which is the limit.")
    return bytes(body)


@cache
def _tls() -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())  # Python on macOS comes with no certificates of its own
    return context
