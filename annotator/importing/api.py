"""Importing through the REST API."""

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.importing.batches import start_import
from annotator.layer_import import Owner
from annotator.progress import job_progress
from corpus.access import member_of
from corpus.models import Batch, Outcome


class ImportSerializer(serializers.Serializer):
    links = serializers.CharField(default="", allow_blank=True)
    files = serializers.ListField(child=serializers.FileField(), default=list)
    owner = serializers.CharField(default="", allow_blank=True, max_length=150)
    draft = serializers.BooleanField(default=False)


class OutcomeSerializer(serializers.ModelSerializer):
    class Meta:
        model = Outcome
        fields = ["kind", "source", "document", "notes"]


@api_view(["POST"])
def imports(request: Request, slug: str) -> Response:
    member = member_of(request.user, slug, "manager")
    serializer = ImportSerializer(data=request.data)
    serializer.is_valid(raise_exception=True)
    given = serializer.validated_data
    batch = start_import(member, given["links"], given["files"], Owner(given["owner"], given["draft"]))
    return Response(_describe(batch), status=202)


@api_view(["GET"])
def report(request: Request, slug: str, pk: int) -> Response:
    member = member_of(request.user, slug, "manager")
    return Response(_describe(get_object_or_404(member.project.batches, pk=pk)))


def _describe(batch: Batch) -> dict[str, object]:
    progress = job_progress(batch.jobs)
    return {
        "id": batch.pk,
        "finished": not progress.unfinished,
        "errors": [job.error for job in progress.failures],
        "outcomes": OutcomeSerializer(batch.outcomes.order_by("pk"), many=True).data,
    }
