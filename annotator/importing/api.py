"""Importing through the REST API."""

from django.core.paginator import Paginator
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.importing.batches import readable_outcomes, start_import
from annotator.layer_import import Owner
from annotator.progress import job_progress
from corpus.access import member_of
from corpus.models import Batch, Member, Outcome


class ImportSerializer(serializers.Serializer):
    links = serializers.CharField(default="", allow_blank=True)
    files = serializers.ListField(child=serializers.FileField(), default=list)
    owner = serializers.CharField(default="", allow_blank=True, max_length=150)
    draft = serializers.BooleanField(default=False)


class OutcomeSerializer(serializers.ModelSerializer):
    notes = serializers.JSONField(source="shown_notes")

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
    return Response(_describe(member, batch, None), status=202)


@api_view(["GET"])
def report(request: Request, slug: str, pk: int) -> Response:
    member = member_of(request.user, slug, "manager")
    return Response(_describe(member, get_object_or_404(member.project.batches, pk=pk), request.GET.get("page")))


def _describe(member: Member, batch: Batch, page: str | None) -> dict[str, object]:
    progress = job_progress(batch.jobs)
    outcomes = Paginator(readable_outcomes(member, batch.outcomes.all()), 1_000)
    return {
        "id": batch.pk,
        "finished": not progress.unfinished,
        "errors": [job.error for job in progress.failures],
        "outcomes": OutcomeSerializer(outcomes.get_page(page), many=True).data,
        "pages": outcomes.num_pages,
    }
