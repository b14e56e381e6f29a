"""A layer's REST API, which is all that the editor knows of the server."""

from typing import Any

from django.db.models import Case, F, JSONField, Value, When
from rest_framework import serializers
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotator.access import layer_to_edit, layer_to_read
from annotator.change_format import MAX_KEY_BYTES
from annotator.changes import apply_change
from annotator.editor import payload
from annotator.lifecycle import finish_layer, reopen_layer
from annotator.models import Layer
from annotator.suggestions import request_suggestions
from coref.errors import GoldthreadError

HISTORY_PAGE = 200
MAX_SECONDS_A_REPORT = 24 * 60 * 60


class EditorView(APIView):
    def get_authenticate_header(self, request: Request) -> str:
        """With one, being signed out is a 401, which the editor tells from not being allowed."""
        return "Session"

    def check_permissions(self, request: Request) -> None:
        """A page names who opened it, so that its waiting edits are not sent as whoever signs in next."""
        if not request.user.is_authenticated:
            raise NotAuthenticated("You are signed out.")
        if request.headers.get("X-Editing-As", str(request.user.pk)) != str(request.user.pk):
            raise AuthenticationFailed("Someone else has signed in since this page was opened.")


class LayerView(EditorView):
    def get(self, request: Request, layer_id: int) -> Response:
        layer, _ = layer_to_read(request.user, layer_id)
        return Response({"state": layer.state, **payload.snapshot(layer)})


class ChangesView(EditorView):
    """Both methods answer with the changes after the version `since`."""

    def get(self, request: Request, layer_id: int) -> Response:
        layer, _ = layer_to_read(request.user, layer_id)
        return self._news(layer, _number(request, "since", 0))

    def post(self, request: Request, layer_id: int) -> Response:
        layer, member = layer_to_edit(request.user, layer_id)
        since = _number(request, "since", layer.version)
        change: Any = request.data
        apply_change(layer, change, member.user)
        return self._news(layer, since)

    def _news(self, layer: Layer, since: int) -> Response:
        changes = layer.changes.filter(version__gt=since, version__lte=layer.version).order_by("version")
        return Response({"version": layer.version, "changes": [payload.history_entry(change) for change in changes]})


class HistoryView(EditorView):
    def get(self, request: Request, layer_id: int) -> Response:
        """The last page of changes before the version `before`, oldest first."""
        layer, _ = layer_to_read(request.user, layer_id)
        changes = layer.changes.filter(version__lt=_number(request, "before", layer.version + 1)).defer("records")
        # An import that began the layer is as large as the layer, and there is no going back before it.
        needed = Case(When(version=1, user=None, then=Value([], JSONField())), default=F("records"))
        page = list(changes.annotate(needed=needed).order_by("-version")[:HISTORY_PAGE])
        for change in page:
            change.records = change.needed
        return Response([payload.history_entry(change) for change in reversed(page)])


class SuggestionsView(EditorView):
    def get(self, request: Request, layer_id: int) -> Response:
        layer, _ = layer_to_edit(request.user, layer_id)
        return Response(payload.suggested(layer, _number(request, "known", 0)))

    def post(self, request: Request, layer_id: int) -> Response:
        """Try again after a failure."""
        layer, _ = layer_to_edit(request.user, layer_id)
        if payload.suggested(layer)["state"] == "failed":
            request_suggestions(layer.document)
        return Response(payload.suggested(layer))


class TokensView(EditorView):
    def get(self, request: Request, layer_id: int) -> Response:
        layer, _ = layer_to_read(request.user, layer_id)
        return Response(payload.analyses(layer.document))


class ProgressView(EditorView):
    class Report(serializers.Serializer[None]):
        cursor = serializers.RegexField(
            r"(?s).:\d+-\d+(,\d+-\d+)*\Z", max_length=MAX_KEY_BYTES, required=False, trim_whitespace=False
        )
        seconds = serializers.IntegerField(min_value=0, max_value=MAX_SECONDS_A_REPORT)

    def post(self, request: Request, layer_id: int) -> Response:
        layer, _ = layer_to_edit(request.user, layer_id)
        report = self.Report(data=request.data)
        report.is_valid(raise_exception=True)
        cursor = report.validated_data.get("cursor")
        Layer.objects.filter(pk=layer.pk, state__in=Layer.OPEN).update(
            active_seconds=F("active_seconds") + report.validated_data["seconds"],
            position={"cursor": cursor} if cursor else F("position"),
        )
        return Response({})


class FinishView(EditorView):
    class Seen(serializers.Serializer[None]):
        version = serializers.IntegerField(min_value=0)
        edition = serializers.IntegerField(min_value=1)

    def post(self, request: Request, layer_id: int) -> Response:
        layer, _ = layer_to_edit(request.user, layer_id)
        seen = self.Seen(data=request.data)
        seen.is_valid(raise_exception=True)
        if layer.kind == Layer.Kind.GOLD:  # it has further conditions, which only adjudication can check
            raise GoldthreadError("The gold is made final from its adjudication page.")
        finish_layer(layer, **seen.validated_data)
        return Response({"state": layer.state})


class ReopenView(EditorView):
    def post(self, request: Request, layer_id: int) -> Response:
        layer, _ = layer_to_edit(request.user, layer_id)
        reopen_layer(layer)
        return Response({"state": layer.state})


def _number(request: Request, name: str, default: int) -> int:
    try:
        return int(request.query_params.get(name, default))
    except ValueError:
        raise GoldthreadError(f"The parameter {name!r} must be a whole number.") from None
