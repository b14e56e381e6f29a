"""A layer's REST API, which is all that the editor knows of the server."""

from typing import Any

from django.db.models import Case, F, JSONField, QuerySet, Value, When
from rest_framework import serializers
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.access import layer_to_edit, layer_to_read, may_edit
from annotator.api import layer_shapes as shapes
from annotator.api.endpoint import Endpoint, operation
from annotator.change_format import MAX_KEY_BYTES
from annotator.changes import apply_change
from annotator.editor import payload
from annotator.lifecycle import finish_layer, open_layer, reopen_layer
from annotator.models import Change, Layer
from annotator.suggestions import request_suggestions
from coref.errors import GoldthreadError
from corpus.compiled import compiled

HISTORY_PAGE = 200
MAX_SECONDS_A_REPORT = 24 * 60 * 60


class EditorView(Endpoint):
    def check_permissions(self, request: Request) -> None:
        """A page names who opened it, so that its waiting edits are not sent as whoever signs in next."""
        super().check_permissions(request)
        if request.headers.get("X-Editing-As", str(request.user.pk)) != str(request.user.pk):
            raise AuthenticationFailed("Someone else has signed in since this page was opened.")


class LayerView(EditorView):
    @operation(gives=shapes.LayerRecords)
    def get(self, request: Request, layer_id: int) -> Response:
        """A layer's mentions, entities and marks."""
        layer, _ = layer_to_read(request.user, layer_id)
        return Response({"state": layer.state, **payload.snapshot(layer)})


class TextView(EditorView):
    @operation(gives=shapes.Text)
    def get(self, request: Request, layer_id: int) -> Response:
        """The text under a layer. As in the editor, it is frozen once you have read it for a layer of your own."""
        layer, member = layer_to_read(request.user, layer_id)
        if may_edit(member, layer) and layer.state in Layer.OPEN:
            open_layer(layer)
            layer.document.refresh_from_db(fields=["edition"])
        return Response({"edition": layer.document.edition, "posts": payload.stored_posts(layer.document)})


class ChangesView(EditorView):
    @operation(query=shapes.Since, gives=shapes.News)
    def get(self, request: Request, layer_id: int) -> Response:
        """The changes after the version `since`."""
        layer, _ = layer_to_read(request.user, layer_id)
        return self._news(layer, self.query.get("since", 0))

    @operation(query=shapes.Since, body=shapes.Change, gives=shapes.News)
    def post(self, request: Request, layer_id: int) -> Response:
        """Apply a change, all or nothing.

        The answer has the changes after the version `since`, or is a 409 if a value `before` is not the stored one.
        """
        layer, member = layer_to_edit(request.user, layer_id)
        since = self.query.get("since", layer.version)
        change: Any = request.data
        apply_change(layer, change, member.user)
        return self._news(layer, since)

    def _news(self, layer: Layer, since: int) -> Response:
        changes = _changes_between(layer.pk, since, layer.version)
        return Response({"version": layer.version, "changes": [payload.history_entry(change) for change in changes]})


class HistoryView(EditorView):
    @operation(query=shapes.Before, gives=shapes.AppliedChange(many=True))
    def get(self, request: Request, layer_id: int) -> Response:
        """The last 200 changes before the version `before`, oldest first."""
        layer, _ = layer_to_read(request.user, layer_id)
        changes = layer.changes.filter(version__lt=self.query.get("before", layer.version + 1)).defer("records")
        # An import that began the layer is as large as the layer, and there is no going back before it.
        needed = Case(When(version=1, user=None, then=Value([], JSONField())), default=F("records"))
        page = list(changes.annotate(needed=needed).order_by("-version")[:HISTORY_PAGE])
        for change in page:
            change.records = change.needed
        return Response([payload.history_entry(change) for change in reversed(page)])


class SuggestionsView(EditorView):
    @operation(query=shapes.Known, gives=shapes.Suggestions)
    def get(self, request: Request, layer_id: int) -> Response:
        """The resolver's progress, and its records if they are newer than `known`."""
        layer, _ = layer_to_edit(request.user, layer_id)
        return Response(payload.suggested(layer, self.query.get("known", 0)))

    @operation(gives=shapes.Suggestions)
    def post(self, request: Request, layer_id: int) -> Response:
        """Ask for suggestions again after a failure."""
        layer, _ = layer_to_edit(request.user, layer_id)
        if payload.suggested(layer)["state"] == "failed":
            request_suggestions(layer.document)
        return Response(payload.suggested(layer))


class TokensView(EditorView):
    @operation(gives=list[list])
    def get(self, request: Request, layer_id: int) -> Response:
        """Each post's tokens, sentences and noun phrases, as [post, ranges by name]."""
        layer, _ = layer_to_read(request.user, layer_id)
        return Response(payload.analyses(layer.document))


class ProgressView(EditorView):
    class Report(serializers.Serializer[None]):
        cursor = serializers.RegexField(
            r"[\s\S]:\d+-\d+(,\d+-\d+)*\Z", max_length=MAX_KEY_BYTES, required=False, trim_whitespace=False
        )
        seconds = serializers.IntegerField(min_value=0, max_value=MAX_SECONDS_A_REPORT)

    @operation(body=Report, gives=dict)
    def post(self, request: Request, layer_id: int) -> Response:
        """Add active time, and say where the editor reopens."""
        layer, _ = layer_to_edit(request.user, layer_id)
        cursor = self.body.get("cursor")
        Layer.objects.filter(pk=layer.pk, state__in=Layer.OPEN).update(
            active_seconds=F("active_seconds") + self.body["seconds"],
            position={"cursor": cursor} if cursor else F("position"),
        )
        return Response({})


class FinishView(EditorView):
    class Seen(serializers.Serializer[None]):
        version = serializers.IntegerField(min_value=0)
        edition = serializers.IntegerField(min_value=1)

    @operation(body=Seen, gives=shapes.LayerState)
    def post(self, request: Request, layer_id: int) -> Response:
        """Finish a layer, naming the version of it and the edition of the text that you saw."""
        layer, _ = layer_to_edit(request.user, layer_id)
        if layer.kind == Layer.Kind.GOLD:  # it has further conditions, which only adjudication can check
            raise GoldthreadError("The gold is made final from its adjudication page.")
        finish_layer(layer, **self.body)
        return Response({"state": layer.state})


class ReopenView(EditorView):
    @operation(gives=shapes.LayerState)
    def post(self, request: Request, layer_id: int) -> Response:
        """Reopen your own finished layer, or final gold."""
        layer, _ = layer_to_edit(request.user, layer_id)
        reopen_layer(layer)
        return Response({"state": layer.state})


@compiled
def _changes_between(layer_id: int, since: int, until: int) -> QuerySet[Change]:
    return Change.objects.filter(layer=layer_id, version__gt=since, version__lte=until).order_by("version")
