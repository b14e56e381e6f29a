"""Who works on which document. An annotator's layer is also their assignment, and has the same id."""

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.access import hidden_documents
from annotator.api.endpoint import Endpoint, operation
from annotator.api.paging import PageQuery, Paging
from annotator.assignments import assign_all, hand_back, withdraw
from annotator.models import Layer
from annotator.practice import practice_scores
from annotator.queue import next_layer
from coref.errors import Conflict, GoldthreadError
from corpus.accounts import user_named
from corpus.models import Member


class LayerSerializer(serializers.ModelSerializer):
    annotator = serializers.CharField(source="user", allow_null=True)
    has_new_text = serializers.BooleanField(help_text="Comments have arrived since it was finished.")

    class Meta:
        model = Layer
        fields = read_only_fields = ["id", "document", "kind", "annotator", "state", "finished", "has_new_text"]


class LayerQuery(PageQuery):
    document = serializers.IntegerField(required=False)
    kind = serializers.ChoiceField(Layer.Kind.values, required=False)
    state = serializers.ChoiceField(Layer.State.values, required=False)
    annotator = serializers.CharField(source="user__username__iexact", required=False)


class NewAssignments(serializers.Serializer):
    annotator = serializers.CharField(help_text="A member's name.")
    documents = serializers.ListField(child=serializers.IntegerField(), min_length=1, max_length=Paging.max_page_size)


class Assignments(serializers.Serializer):
    layers = LayerSerializer(many=True)
    refused = serializers.ListField(
        child=serializers.IntegerField(), help_text="The documents on which they have seen other layers."
    )


class NextLayer(serializers.Serializer):
    layer = LayerSerializer(allow_null=True, help_text="Null if no document is waiting for you.")


class PracticeScore(serializers.Serializer):
    layer = LayerSerializer()
    scores = serializers.DictField(help_text="As `goldthread score --json` has them.")


class LayersView(Endpoint):
    @operation(query=LayerQuery, page_of=LayerSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The project's layers. Annotators get only their own."""
        member = self.member(slug)
        layers = _layers(member) if member.is_reviewer else _layers(member).filter(user=self.user)
        found = layers.filter(**self.filters).prefetch_related("document", "user")
        return self.page(found.defer("posts", "basis", "position").order_by("pk"))


class NextLayerView(Endpoint):
    @operation(gives=NextLayer)
    def post(self, request: Request, slug: str) -> Response:
        """Your current layer, or a new one from the queue."""
        return self.answer({"layer": next_layer(self.member(slug, "annotator"))})


class AssignmentsView(Endpoint):
    @operation(body=NewAssignments, gives=Assignments)
    def post(self, request: Request, slug: str) -> Response:
        """Assign documents to an annotator."""
        project = self.member(slug, "manager").project
        name, ids = self.body["annotator"], set(self.body["documents"])
        if (annotator := project.members.filter(user=user_named(name)).first()) is None:
            raise GoldthreadError(f"{name!r} is not a member of this project.")
        documents = list(project.documents.filter(pk__in=ids).order_by("pk"))
        if missing := ids - {document.pk for document in documents}:
            raise Http404(f"The project has no document {min(missing)}.")
        layers, refused = assign_all(documents, annotator)
        shown = Layer.objects.filter(pk__in=[layer.pk for layer in layers]).select_related("document", "user")
        return self.answer({"layers": shown.order_by("document"), "refused": [document.pk for document in refused]})


class AssignmentView(Endpoint):
    @operation(status=204)
    def delete(self, request: Request, slug: str, layer_id: int) -> Response:
        """Take an unfinished document from its annotator. Their work is kept."""
        layer = _assignment(self.member(slug, "manager"), layer_id)
        withdraw(layer)
        if layer.state == Layer.State.FINISHED:
            raise Conflict(f"{layer} has finished this document, so it cannot be withdrawn.")
        return Response(status=204)


class HandBackView(Endpoint):
    @operation(gives=LayerSerializer)
    def post(self, request: Request, slug: str, layer_id: int) -> Response:
        """Reopen an annotator's finished layer for them."""
        layer = _assignment(self.member(slug, "manager"), layer_id)
        hand_back(layer)
        return self.answer(layer)


class PracticeScoresView(Endpoint):
    @operation(page_of=PracticeScore)
    def get(self, request: Request, slug: str) -> Response:
        """Scores on the practice documents: your own, or everyone's for a manager."""
        member = self.member(slug)
        layers = _layers(member).filter(user=self.user)
        if member.is_manager:
            layers |= _layers(member).exclude(document__in=hidden_documents(member))
        return self.page(practice_scores(layers))


def _layers(member: Member) -> QuerySet[Layer]:
    return Layer.objects.filter(document__project=member.project)


def _assignment(manager: Member, layer_id: int) -> Layer:
    return get_object_or_404(_layers(manager), pk=layer_id, kind=Layer.Kind.ANNOTATOR)
