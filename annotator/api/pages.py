"""The API's own pages: one's tokens, the schema, and a page to browse it."""

from functools import cache
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from annotator.api.errors import only_to_read
from corpus.models import ApiToken


@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    new = ApiToken.issue(request.user, request.POST.get("name", "")) if request.method == "POST" else None
    context = {"new": new, "tokens": request.user.api_tokens.order_by("-pk"), "longest": ApiToken.MAX_NAME_LENGTH}
    return render(request, "api/tokens.html", context)


@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(ApiToken, pk=token_id, user=request.user)
    token.delete()
    messages.success(request, f"The token “{token}” is revoked.")
    return redirect("api-tokens-page")


@login_not_required
@only_to_read
def schema(request: HttpRequest) -> JsonResponse:
    """It is the same for every installation, and so no secret."""
    return JsonResponse(openapi_schema())


@login_not_required
@only_to_read
def browse(request: HttpRequest) -> HttpResponse:
    return render(request, "api/browse.html")


@cache
def openapi_schema() -> dict[str, Any]:
    from drf_spectacular.generators import SchemaGenerator

    return SchemaGenerator().get_schema(public=True)
