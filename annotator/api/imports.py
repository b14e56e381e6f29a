"""Imports and their reports."""

from typing import Any

from django.db.models import Count
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.endpoint import Endpoint, operation
from annotator.api.jobs import JobSerializer
from annotator.api.media import ShallowJSONParser
from annotator.api.paging import PageQuery
from annotator.importing.batches import answer_question, readable_outcomes, start_import
from annotator.importing.forms import ColumnsForm
from annotator.layer_import import Owner
from annotator.progress import job_progress
from coref.errors import GoldthreadError
from corpus.models import Batch, Outcome
from corpus.sources.options import COLUMN_FIELDS


class NewImport(serializers.Serializer):
    links = serializers.CharField(default="", allow_blank=True, help_text="Articles or feeds, one a line.")
    files = serializers.ListField(child=serializers.FileField(allow_empty_file=True), default=list)
    owner = serializers.CharField(
        default="", allow_blank=True, max_length=150, help_text="Whose layer the files' annotation is: a user, or gold."
    )
    draft = serializers.BooleanField(default=False, help_text="Leave that layer unfinished, and assigned to them.")


class ImportSerializer(serializers.ModelSerializer):
    user = serializers.CharField(allow_null=True)

    class Meta:
        model = Batch
        fields = read_only_fields = ["id", "summary", "user", "owner", "draft", "created"]


class ImportProgress(ImportSerializer):
    finished = serializers.BooleanField(help_text="All is read. Suggestions follow as jobs of their own.")
    failures = JobSerializer(many=True, help_text="The first jobs that failed as a whole.")
    counts = serializers.DictField(child=serializers.IntegerField(), help_text="The outcomes, by kind.")

    class Meta(ImportSerializer.Meta):
        fields = [*ImportSerializer.Meta.fields, "finished", "failures", "counts"]


class OutcomeQuery(PageQuery):
    kind = serializers.ChoiceField(Outcome.Kind.values, required=False)


class OutcomeSerializer(serializers.ModelSerializer):
    notes = serializers.ListField(child=serializers.CharField(), source="shown_notes")
    question = serializers.DictField(allow_null=True, help_text="A table whose columns have to be matched.")

    class Meta:
        model = Outcome
        fields = read_only_fields = ["id", "kind", "source", "document", "notes", "question"]


class Columns(serializers.Serializer):
    date_order = serializers.ChoiceField(["dmy", "mdy"], required=False)

    def get_fields(self) -> dict[str, serializers.Field]:
        return {
            name: serializers.CharField(required=name == "text", trim_whitespace=False, help_text=label)
            for name, label in COLUMN_FIELDS.items()
        } | super().get_fields()


class ImportsView(Endpoint):
    parser_classes = [MultiPartParser, ShallowJSONParser]

    @operation(page_of=ImportSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The project's imports, newest first."""
        return self.page(self.member(slug, "manager").project.batches.select_related("user").order_by("-pk"))

    @operation(body=NewImport, gives=ImportProgress, status=202)
    def post(self, request: Request, slug: str) -> Response:
        """Start importing links or files."""
        member = self.member(slug, "manager")
        owner = Owner(self.body["owner"], self.body["draft"])
        return self.answer(_with_progress(start_import(member, self.body["links"], self.body["files"], owner)))


class ImportView(Endpoint):
    @operation(gives=ImportProgress)
    def get(self, request: Request, slug: str, import_id: int) -> Response:
        """How far an import is."""
        return self.answer(
            _with_progress(get_object_or_404(self.member(slug, "manager").project.batches, pk=import_id))
        )


class OutcomesView(Endpoint):
    @operation(query=OutcomeQuery, page_of=OutcomeSerializer)
    def get(self, request: Request, slug: str, import_id: int) -> Response:
        """What became of each thread of an import."""
        member = self.member(slug, "manager")
        batch = get_object_or_404(member.project.batches, pk=import_id)
        return self.page(readable_outcomes(member, batch.outcomes.filter(**self.filters)))


class ColumnsView(Endpoint):
    @operation(body=Columns, gives=ImportProgress, status=202)
    def post(self, request: Request, slug: str, import_id: int, outcome_id: int) -> Response:
        """Answer an outcome's question with the header of each column, and read the table again."""
        batch = get_object_or_404(self.member(slug, "manager").project.batches, pk=import_id)
        outcome = get_object_or_404(batch.outcomes, pk=outcome_id, question__isnull=False, job__isnull=False)
        assert outcome.question
        form = ColumnsForm(self.body, outcome.question)  # it knows which headers the table has
        if not form.is_valid():
            raise GoldthreadError(" ".join(f"{name}: {errors[0]!s}" for name, errors in form.errors.items()))
        answer_question(outcome, *form.answer())
        return self.answer(_with_progress(batch))


def _with_progress(batch: Any) -> Batch:
    progress = job_progress(batch.jobs)  # first: once no job is left, the outcomes that follow are all of them
    batch.finished, batch.failures = not progress.unfinished, progress.failures
    batch.counts = dict.fromkeys(Outcome.Kind.values, 0) | dict(
        batch.outcomes.values_list("kind").annotate(Count("pk"))
    )
    return batch
