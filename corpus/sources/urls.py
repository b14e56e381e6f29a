"""URLs as people paste them."""

import re
from email.message import Message
from urllib.parse import SplitResult, unquote, urlsplit

from coref.errors import GoldthreadError

MAX_LINKS = 10_000

_SCHEME = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)
_BARE_HOST = re.compile(r"(?:[\w-]+\.)+[a-z]{2,}(?::\d+)?(?:[/?]\S*)?", re.IGNORECASE)
_SEPARATOR = re.compile(r"\s+|[,;](?=https?://)")
_LIST_MARK = re.compile(r"^(?:[-*•]|\d+[.)])\s+")
_PAGE_ENDING = re.compile(r"\.(?:s?html?|php|aspx?|json)$", re.IGNORECASE)


def is_url(text: str) -> bool:
    return _SCHEME.match(text) is not None


def parse_links(text: str) -> list[str]:
    """The URLs of a pasted list, each once. Nothing that it returns can be taken for a file's path."""
    urls: dict[str, None] = {}
    for number, line in enumerate(text.splitlines(), 1):
        line = _LIST_MARK.sub("", line.strip(" \t\ufeff"))
        words = [] if line.startswith("#") else [word.strip("<>\"',;\u200b") for word in _SEPARATOR.split(line)]
        for word in filter(None, words):
            if not is_url(word) and not _BARE_HOST.fullmatch(word):
                raise GoldthreadError(f"Line {number} is not a link: {line[:80]!r}.")
            urls[word if is_url(word) else f"https://{word}"] = None
        if len(urls) > MAX_LINKS:
            raise GoldthreadError(f"The list has more than {MAX_LINKS:,} links, which is the limit.")
    return list(urls)


def split_url(url: str) -> SplitResult:
    """A file may give one with a malformed host, which is then taken for a mere path."""
    try:
        return urlsplit(url)
    except ValueError:
        return SplitResult("", "", url, "", "")


def slug(url: str) -> str:
    """A short name for the thread at a URL."""
    parts = split_url(url)
    steps = [_PAGE_ENDING.sub("", unquote(step)) for step in parts.path.split("/")]
    name = next((step for step in reversed(steps) if step not in ("", "index")), parts.hostname or url)
    query = [pair for pair in parts.query.split("&") if pair and not pair.startswith(("utm_", "fbclid="))]
    return re.sub(r"[^\w.]+", "-", "-".join([name, *query])).strip("-")[:200] or "thread"


def content_type(header: str | None) -> tuple[str, str | None]:
    """The media type and the character encoding that a Content-Type header names."""
    message = Message()
    message["Content-Type"] = header or ""
    return message.get_content_type(), message.get_content_charset()
