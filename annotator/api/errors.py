"""Every failure under /api/ is {"detail": "…"} with its status, whichever layer it comes from."""

from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views import defaults
from django.views.decorators.csrf import csrf_exempt
from rest_framework import views
from rest_framework.exceptions import NotAuthenticated
from rest_framework.response import Response
from rest_framework.settings import api_settings

from coref.errors import GoldthreadError
from corpus.middleware import status_of

_MAX_DETAIL = 2_000


def exception_handler(exception: Exception, context: dict[str, Any]) -> Response | None:
    response: Response | None
    if isinstance(exception, GoldthreadError):
        response = Response({"detail": str(exception)}, status_of(exception))
    elif isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        response = Response({"detail": _limits()}, 413)
    elif (response := views.exception_handler(exception, context)) is None:
        return None
    elif isinstance(exception, NotAuthenticated):
        response.data = {"detail": "You are signed out. A script sends the header `Authorization: Bearer TOKEN`."}
    # A message may quote the request, at any length and with halves of surrogate pairs, which UTF-8 cannot hold.
    detail = " ".join(_messages(response.data))[:_MAX_DETAIL]
    response.data = {"detail": detail.encode(errors="backslashreplace").decode()}
    return response


@csrf_exempt
@login_not_required
def no_such_endpoint(request: HttpRequest) -> JsonResponse:
    """Also keeps Django from adding a missing slash by a redirect, which would make a GET of a POST."""
    return JsonResponse({"detail": "There is no such endpoint. Paths end in a slash: see /api/docs/."}, status=404)


def only_to_read(view: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """For a plain view under /api/, to which Django's own refusals would be an empty body or a page."""

    @csrf_exempt
    @wraps(view)
    def respond(request: HttpRequest) -> HttpResponse:
        if request.method in ("GET", "HEAD"):
            return view(request)
        detail = f'Method "{request.method}" not allowed.'
        return JsonResponse({"detail": detail}, status=405, headers={"Allow": "GET, HEAD"})

    return respond


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse(
            {"detail": "The request is malformed, or names a host that this server is not."}, status=400
        )
    return defaults.bad_request(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": "The server failed. Its log has the cause."}, status=500)
    return defaults.server_error(request)


def _messages(detail: Any, path: tuple[str, ...] = ()) -> Iterator[str]:
    """A serializer's nested errors, each after the name of its field."""
    if isinstance(detail, dict):
        for key, inner in detail.items():
            is_whole = key in ("detail", api_settings.NON_FIELD_ERRORS_KEY)
            yield from _messages(inner, path if is_whole else (*path, str(key)))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _messages(inner, path)
    else:
        yield f"{'.'.join(path)}: {detail}" if path else str(detail)


def _limits() -> str:
    return (
        f"The request is too large. It can hold {settings.DATA_UPLOAD_MAX_NUMBER_FILES:,} files, and beside them "
        f"{settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields and {settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024**2} MB."
    )
