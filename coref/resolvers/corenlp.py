"""The `corenlp` resolver: a Stanford CoreNLP server, whose URL the operator sets. There is no default."""

import json
import os
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from typing import Any
from urllib.parse import quote, unquote, urlencode

import urllib3

from coref.document import Document, Span
from coref.errors import GoldthreadError
from coref.formats.flat import flat_text
from coref.resolvers import CORENLP_URL
from coref.resolvers.chains import Chain, Form, Guess
from coref.schemes import Scheme
from coref.thread import Range

# The server's own configuration chooses the algorithm and the time limit.
_PROPERTIES = {"annotators": "tokenize,ssplit,pos,lemma,ner,parse,coref", "ssplit.newlineIsSentenceBreak": "two"}
_TIMEOUT = urllib3.Timeout(connect=10, read=900)
_FORMS: dict[str, Form] = {"PROPER": "name", "PRONOMINAL": "pronoun"}
_KINDS = {"PERSON": "PERSON", "ORGANIZATION": "ORG", "LOCATION": "LOC", "DATE": "DATE"}
_KINDS |= dict.fromkeys(("CITY", "COUNTRY", "STATE_OR_PROVINCE"), "GPE")
_TRIMMED = "".join(map(chr, range(ord(" ") + 1)))  # by Java's String.trim
_CONFIDENCE = 0.6  # it reports none


def find_chains(document: Document, scheme: Scheme) -> list[Chain]:
    text, starts = flat_text(document.thread)
    if not text.strip():
        return []
    # Older servers trim the text, and count from what is left.
    margin = len(text) - len(text.lstrip(_TRIMMED))
    text, starts = text[margin:], {post: start - margin for post, start in starts.items()}
    reply = _annotate(text)
    try:
        return list(_chains(json.loads(reply, strict=False), _Places(document, text, starts)))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        cause = f"{type(error).__name__}: {error}"  # its repr may hold the whole reply, and so the text
        raise GoldthreadError(f"The CoreNLP server's reply is not its JSON for this text ({cause}).") from error


def _server() -> urllib3.util.Url:
    with suppress(urllib3.exceptions.LocationParseError):
        url = urllib3.util.parse_url(os.environ[CORENLP_URL].strip())
        if url.scheme in ("http", "https") and url.host:
            return url
    raise GoldthreadError(f"{CORENLP_URL} must be the server's URL, beginning with http:// or https://.")


def _annotate(text: str) -> bytes:
    url = _server()
    # Older servers decode "%20" whatever the type, which would move every later offset. All of them decode a form.
    # They find the charset only without a space before it.
    body = quote(text, safe="")
    headers = {
        "Content-Type": "application/x-www-form-urlencoded;charset=utf-8",
        **urllib3.make_headers(basic_auth=unquote(url.auth or "") or None),
    }
    query = urlencode({"properties": json.dumps({**_PROPERTIES, "outputFormat": "json"})})
    address = url._replace(auth=None, query=query).url
    try:
        reply = urllib3.request("POST", address, body=body, headers=headers, timeout=_TIMEOUT, retries=False)
    except urllib3.exceptions.HTTPError as error:
        raise GoldthreadError(f"The CoreNLP server at {url.netloc} did not answer ({error}).") from error
    if reply.status != 200:
        cause = " ".join(reply.data.decode(errors="replace").split())[:300]
        raise GoldthreadError(f"The CoreNLP server refused the document (HTTP {reply.status}): {cause}")
    return reply.data


class _Places:
    """From offsets in the text that was sent, which Java counts in UTF-16 units, to characters of posts."""

    def __init__(self, document: Document, text: str, starts: dict[str, int]) -> None:
        self._units = list(accumulate(1 + (char > "\uffff") for char in text))
        self._posts, self._starts, self._texts = list(starts), list(starts.values()), document.texts()

    def find(self, first: dict[str, Any], last: dict[str, Any]) -> tuple[str, Range] | None:
        """Of the tokens from `first` to `last`. None if they are not within one post."""
        units = first["characterOffsetBegin"], last["characterOffsetEnd"]
        start, end = (bisect_right(self._units, unit) for unit in units)
        n = bisect_right(self._starts, start) - 1
        post, start, end = self._posts[n], start - self._starts[n], end - self._starts[n]
        return (post, (start, end)) if end <= len(self._texts[post]) and self._texts[post][start:end].strip() else None


def _chains(reply: dict[str, Any], places: _Places) -> Iterator[Chain]:
    """Sentences and tokens count from 1, and the end is exclusive."""
    for id, mentions in reply["corefs"].items():
        guesses, kind = [], None
        for mention in mentions:
            tokens = reply["sentences"][mention["sentNum"] - 1]["tokens"]
            head = tokens[mention["headIndex"] - 1]
            whole = places.find(tokens[mention["startIndex"] - 1], tokens[mention["endIndex"] - 2])
            if whole and (core := places.find(head, head)):
                form = _FORMS.get(mention.get("type"), "nominal")
                guesses.append(Guess(Span(whole[0], (whole[1],)), core[1], form, _CONFIDENCE))
                kind = kind or _KINDS.get(head.get("ner"))
        if guesses:
            yield Chain(f"e{id}", tuple(guesses), kind)
