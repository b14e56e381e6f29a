"""Agreement between annotators. Documents that you have yet to finish yourself are left out."""

from functools import partial

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.agreement.cases import Cases
from annotator.agreement.files import FILES
from annotator.agreement.selection import Selection
from annotator.agreement.views import download
from annotator.agreement.visibility import hidden_ids, lowest_documents, visible
from annotator.api.cases import Case, CaseQuery, revealed
from annotator.api.endpoint import Endpoint, operation
from annotator.models import CountedDocument, Layer


class ReportQuery(serializers.Serializer):
    format = serializers.ChoiceField(list(FILES), default="json")


class DocumentAgreement(serializers.Serializer):
    document = serializers.IntegerField(source="document_id")
    name = serializers.CharField(source="document.name")
    annotators = serializers.SerializerMethodField()
    figures = serializers.DictField(help_text="As in the report's `documents`.")

    def get_annotators(self, counted: CountedDocument) -> list[str]:
        return sorted(counted.work)


class AgreementCaseQuery(CaseQuery):
    against = serializers.ChoiceField(Layer.Kind.values, default="annotator", help_text="The first layer's kind.")
    first = serializers.CharField(required=False, help_text="As in a pair's `annotators`.")
    second = serializers.CharField(required=False)
    document = serializers.CharField(required=False, trim_whitespace=False, help_text="Its `name`.")
    group = serializers.ChoiceField(["assisted", "unassisted"], required=False)
    since = serializers.DateTimeField(required=False)
    until = serializers.DateTimeField(required=False)


class AgreementView(Endpoint):
    @operation(query=ReportQuery, files=tuple(file.content_type for file in FILES.values()))
    def get(self, request: Request, slug: str) -> HttpResponse:
        """The whole report, with any new work counted first."""
        self.member(slug, "reviewer")
        return download(request, slug, self.query["format"])


class DocumentAgreementView(Endpoint):
    @operation(page_of=DocumentAgreement)
    def get(self, request: Request, slug: str) -> Response:
        """Each counted document's figures, the lowest first."""
        return self.page(lowest_documents(self.member(slug, "reviewer")))


class AgreementCasesView(Endpoint):
    @operation(query=AgreementCaseQuery, page_of=Case)
    def get(self, request: Request, slug: str) -> Response:
        """The mentions behind a figure.

        You are no longer blind on the documents that you are shown.
        """
        member = self.member(slug, "reviewer")
        pairs = Selection(self.filters).pairs(visible(member.project, hidden_ids(member)))
        return self.page(Cases(pairs, self.query["topic"], self.query["agreed"]), partial(revealed, member))
