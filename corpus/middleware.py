"""Shows a GoldthreadError to whoever caused it on a page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from coref.errors import Conflict, GoldthreadError


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, GoldthreadError):
            return None
        came_from = request.headers.get("Referer", "")
        if request.method == "POST" and url_has_allowed_host_and_scheme(came_from, request.get_host()):
            messages.error(request, str(exception))
            return redirect(came_from)
        return render(request, "refusal.html", {"exception": exception}, status=status_of(exception))


def status_of(error: GoldthreadError) -> int:
    return 409 if isinstance(error, Conflict) else 400
