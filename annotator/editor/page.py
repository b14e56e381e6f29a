"""The editor's page."""

from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import dateformat
from django.utils.cache import add_never_cache_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from annotator.access import layer_to_edit, layer_to_read, may_edit
from annotator.editor import payload
from annotator.editor.script import script_url, stylesheet_url
from annotator.lifecycle import open_layer, reopen_layer
from annotator.models import Layer
from corpus.models import Member
from corpus.templatetags.guidelines import markdown

# Rendering the guidelines would otherwise be half of the server's time for a usual document.
_cached_markdown = lru_cache(maxsize=32)(markdown)


@dataclass(frozen=True)
class Mode:
    """Another use of the editor, such as adjudication."""

    title: str
    module: str  # static path of an ES module that exports `start(session, data)`
    data: Any
    stylesheet: str  # static path
    finish_url: str  # takes a POST of {"version", "edition"}
    after_finishing: str


def editor(request: HttpRequest, layer_id: int) -> HttpResponse:
    return render_editor(request, *layer_to_read(request.user, layer_id))


@require_POST
def reopen(request: HttpRequest, layer_id: int) -> HttpResponse:
    layer, _ = layer_to_edit(request.user, layer_id)
    reopen_layer(layer)
    return redirect(next_page(request, reverse("editor", args=[layer_id])))


def next_page(request: HttpRequest, default: str) -> str:
    wanted = request.GET.get("next", "")
    return wanted if wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None) else default


def render_editor(request: HttpRequest, layer: Layer, member: Member, mode: Mode | None = None) -> HttpResponse:
    """For a layer that `member` may read. The gold can be edited only in a mode."""
    is_theirs = may_edit(member, layer) and (mode is not None or layer.kind != Layer.Kind.GOLD)
    if is_theirs and layer.state in Layer.OPEN:
        open_layer(layer)
        layer.document.refresh_from_db(fields=["edition"])
    is_editable = is_theirs and layer.state in Layer.OPEN
    document, project = layer.document, member.project
    user = f"{member.user.pk}-{dateformat.format(member.user.date_joined, 'u')}"  # as base.html has it
    get_token(request)  # sets the cookie that the API wants
    page = {
        **payload.snapshot(layer, payload.Verbatim),
        "posts": payload.stored_posts(document),
        "edition": document.edition,
        "suggested": payload.suggested(layer, read=payload.Verbatim)
        if is_editable
        else {"state": "none", "version": 0},
        "scheme": asdict(project.scheme),
        "language": project.language,
        "readOnly": not is_editable,
        "cursor": layer.position.get("cursor") if is_theirs else None,
        # Ids repeat from one installation to the next, and two may be served at one address in turn.
        "outbox": f"{user}:{layer.pk}:{document.created.timestamp()}" if is_theirs else None,
        "api": {
            "url": reverse("api-layer", args=[layer.pk]),
            "user": member.user.pk,
            "csrfCookie": settings.CSRF_COOKIE_NAME,
        },
        "urls": {
            "signIn": reverse("sign-in"),
            "tutorial": reverse("tutorial", query={"next": request.path}),
            "finish": mode.finish_url if mode else reverse("api-finish", args=[layer.pk]),
            "afterFinishing": mode.after_finishing if mode else project.get_absolute_url(),
        },
        "modeData": mode and mode.data,
    }
    return render_page(
        request,
        page,
        script_url("js/editor/main.js", mode.module if mode else ""),
        title=str(document),
        guidelines=project.guidelines,
        layer=layer,
        project=project,
        mode=mode,
        is_theirs=is_theirs,
        is_editable=is_editable,
        is_new=is_editable and not mode and not member.user.layers.filter(state=Layer.State.FINISHED).exists(),
    )


def render_page(request: HttpRequest, page: payload.Json, script: str, guidelines: str, **context: Any) -> HttpResponse:
    # Only "<" can end a script element or open a comment in it, and in JSON it occurs only inside strings.
    page_json = payload.to_json(page).replace("<", "\\u003c")
    context |= {"page": page, "page_json": page_json, "script": script, "stylesheet": stylesheet_url()}
    context["guidelines"] = _cached_markdown(guidelines)
    response = render(request, "editor/editor.html", context)
    add_never_cache_headers(response)  # going Back must not bring back an old layer
    return response
