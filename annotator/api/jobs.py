"""Background jobs."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.endpoint import Endpoint, operation
from annotator.api.paging import PageQuery
from corpus.jobs import KINDS, retry
from corpus.models import Job, Member


class JobSerializer(serializers.ModelSerializer):
    class Meta:
        model = Job
        fields = read_only_fields = ["id", "kind", "state", "document", "done", "total", "error", "created"]


class JobQuery(PageQuery):
    kind = serializers.ChoiceField(list(KINDS), required=False)
    state = serializers.ChoiceField(Job.State.values, required=False)
    document = serializers.IntegerField(required=False)


class Retry(serializers.Serializer):
    kinds = serializers.ListField(child=serializers.ChoiceField(list(KINDS)), min_length=1)


class Retried(serializers.Serializer):
    queued = serializers.IntegerField()


class JobsView(Endpoint):
    @operation(query=JobQuery, page_of=JobSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The project's jobs, newest first."""
        return self.page(_jobs(self.member(slug, "reviewer")).filter(**self.filters).order_by("-pk"))


class JobView(Endpoint):
    @operation(gives=JobSerializer)
    def get(self, request: Request, slug: str, job_id: int) -> Response:
        """A job's state and progress."""
        return self.answer(get_object_or_404(_jobs(self.member(slug, "reviewer")), pk=job_id))


class RetryView(Endpoint):
    @operation(body=Retry, gives=Retried)
    def post(self, request: Request, slug: str) -> Response:
        """Queue the failed jobs of these kinds again.

        Adjudicators may do so for `agreement` only.
        """
        project = self.member(slug, "reviewer").project
        if set(self.body["kinds"]) != {"agreement"}:
            self.member(slug, "manager")
        return self.answer({"queued": retry(project.jobs.filter(kind__in=self.body["kinds"]))})


def _jobs(member: Member) -> QuerySet[Job]:
    jobs = member.project.jobs.all()
    return jobs if member.is_manager else jobs.exclude(kind="release")
