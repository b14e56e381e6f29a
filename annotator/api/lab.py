"""The lab. Managers choose and train the resolver; adjudicators may evaluate too."""

from functools import partial
from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.cases import Case, CaseQuery, revealed
from annotator.api.endpoint import Endpoint, operation
from annotator.api.jobs import JobSerializer
from annotator.lab import evaluations
from annotator.lab.mistakes import Mistakes
from annotator.lab.training import request_training, use_named
from annotator.models import Version
from annotator.suggestions import resolver_in_use
from coref.evaluation.plan import MAX_FOLDS, Plan
from coref.resolvers import RESOLVERS
from corpus.models import Job, Member

_MAX_SYSTEMS = 50


class ResolverSerializer(serializers.Serializer):
    name = serializers.CharField()
    summary = serializers.CharField()
    languages = serializers.ListField(child=serializers.CharField())
    is_ready = serializers.BooleanField()


class ResolverName(serializers.Serializer):
    resolver = serializers.CharField()


class ChosenResolver(ResolverName):
    documents = serializers.IntegerField(help_text="On how many it will suggest anew.")


class VersionSerializer(serializers.ModelSerializer):
    name = serializers.CharField(source="__str__")
    trial = serializers.ListField(child=serializers.DictField(), help_text="The resolver that was in use, then it.")

    class Meta:
        model = Version
        fields = read_only_fields = ["name", "resolver", "job", "is_better", "in_use", "trial", "created"]


class NewEvaluation(serializers.Serializer):
    """With neither resolvers nor layers, it is of the resolver in use."""

    resolvers = serializers.ListField(
        child=serializers.CharField(), default=list, max_length=_MAX_SYSTEMS, help_text="Or trained versions."
    )
    layers = serializers.ListField(
        child=serializers.CharField(), default=list, max_length=_MAX_SYSTEMS, help_text="Annotators' names."
    )
    split = serializers.ChoiceField(["dev", "test"], required=False)
    folds = serializers.IntegerField(min_value=0, max_value=MAX_FOLDS, default=0)
    gold_mentions = serializers.BooleanField(default=False)
    curve = serializers.BooleanField(default=False)
    ablate = serializers.BooleanField(default=False)


class EvaluationSerializer(JobSerializer):
    asked = serializers.DictField(source="arguments")

    class Meta(JobSerializer.Meta):
        fields = [*JobSerializer.Meta.fields, "asked"]


class EvaluationResults(EvaluationSerializer):
    systems = serializers.ListField(child=serializers.DictField(), help_text="Each one's figures, once it is done.")

    class Meta(EvaluationSerializer.Meta):
        fields = [*EvaluationSerializer.Meta.fields, "systems"]


class MistakeQuery(CaseQuery):
    system = serializers.CharField(help_text="The `label` of one of the evaluation's systems.")


class ResolversView(Endpoint):
    @operation(page_of=ResolverSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The resolvers that there are."""
        self.member(slug, "reviewer")
        return self.page(list(RESOLVERS.values()))


class ResolverInUseView(Endpoint):
    @operation(gives=ResolverName)
    def get(self, request: Request, slug: str) -> Response:
        """The resolver or version that makes suggestions."""
        name, version = resolver_in_use(self.member(slug, "reviewer").project)
        return self.answer({"resolver": version or name})

    @operation(body=ResolverName, gives=ChosenResolver)
    def put(self, request: Request, slug: str) -> Response:
        """Choose the resolver or version that makes suggestions."""
        project = self.member(slug, "manager").project
        return self.answer(self.body | {"documents": use_named(project, self.body["resolver"])})


class VersionsView(Endpoint):
    @operation(page_of=VersionSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The versions that were trained on this project, newest first."""
        return self.page(
            self.member(slug, "reviewer").project.versions.defer("model", "trained_on").order_by("-number")
        )

    @operation(body=ResolverName, gives=JobSerializer, status=202)
    def post(self, request: Request, slug: str) -> Response:
        """Start training a version of a resolver on the gold."""
        project = self.member(slug, "manager").project
        return self.answer(request_training(project, self.body["resolver"], self.user))


class EvaluationsView(Endpoint):
    @operation(page_of=EvaluationSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The latest evaluations, newest first."""
        return self.page(evaluations.evaluations(self.member(slug, "reviewer").project))

    @operation(body=NewEvaluation, gives=EvaluationSerializer, status=202)
    def post(self, request: Request, slug: str) -> Response:
        """Start scoring resolvers or annotators against the gold."""
        project, given = self.member(slug, "reviewer").project, self.body
        plan = Plan(given["gold_mentions"], given["folds"], given["curve"], given["ablate"])
        resolvers = list(dict.fromkeys(given["resolvers"]))
        return self.answer(
            evaluations.request(project, resolvers, given["layers"], plan, given.get("split"), self.user)
        )


class EvaluationView(Endpoint):
    @operation(gives=EvaluationResults)
    def get(self, request: Request, slug: str, evaluation_id: int) -> Response:
        """An evaluation's progress and figures."""
        member = self.member(slug, "reviewer")
        job: Any = _evaluation(member, evaluation_id)
        job.systems = evaluations.summary(job, member) if job.state == Job.State.DONE else []
        return self.answer(job)


class MistakesView(Endpoint):
    @operation(query=MistakeQuery, page_of=Case)
    def get(self, request: Request, slug: str, evaluation_id: int) -> Response:
        """The mentions behind one of a system's figures.

        You are no longer blind on the documents that you are shown.
        """
        member = self.member(slug, "reviewer")
        responses = evaluations.responses(_evaluation(member, evaluation_id), member).filter(
            system=self.query["system"]
        )
        return self.page(Mistakes(responses, self.query["topic"], self.query["agreed"]), partial(revealed, member))


def _evaluation(member: Member, evaluation_id: int) -> Job:
    return get_object_or_404(evaluations.evaluations(member.project), pk=evaluation_id)
