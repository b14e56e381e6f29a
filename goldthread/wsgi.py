"""The application that a web server runs."""

import codecs
import json
import os
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.wsgi import get_wsgi_application
from django.utils.http import parse_header_parameters

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "goldthread.settings")

_django = get_wsgi_application()

# Django decodes with any of Python's codecs, and those that decompress would get a body past the limit on its size.
_CHARSETS = ("utf-8", "ascii", "iso8859-1")
_REFUSAL = json.dumps({"detail": "The Content-Type header is malformed, or its charset is not UTF-8."}).encode()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    """Django reads the Content-Type before any middleware or handler of errors can, and fails on a bad one."""
    if _is_readable(environ.get("CONTENT_TYPE", "")):
        return _django(environ, start_response)
    start_response("415 Unsupported Media Type", [("Content-Type", "application/json")])
    return [_REFUSAL]


def _is_readable(content_type: str) -> bool:
    try:
        _, parameters = parse_header_parameters(content_type)
        return codecs.lookup(parameters.get("charset", "utf-8")).name in _CHARSETS
    except (LookupError, TypeError, ValueError):
        return False
