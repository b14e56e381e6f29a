"""CSS selectors for the sites whose pages are not read well without them."""

from dataclasses import fields
from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.endpoint import Endpoint, operation
from annotator.api.media import ShallowJSONParser
from annotator.importing.selectors import MAX_HOST_LENGTH, MAX_SELECTOR_LENGTH, Trial, read_sample, save_selectors
from coref.errors import GoldthreadError
from coref.thread_json import thread_to_json
from corpus.models import Project, Site
from corpus.sources.pages import Selectors

_NAMES = [field.name for field in fields(Selectors)]


class SiteSerializer(serializers.ModelSerializer):
    selectors = serializers.DictField(child=serializers.CharField())

    class Meta:
        model = Site
        fields = read_only_fields = ["host", "selectors"]


class SelectorTrial(serializers.Serializer):
    """`text`, `author` and `time` are looked for inside each `comment`."""

    sample = serializers.FileField(required=False, help_text="A saved page.")
    document = serializers.IntegerField(required=False, help_text="Without a sample, its stored page is read.")

    def get_fields(self) -> dict[str, serializers.Field]:
        selectors = {name: serializers.CharField(required=False, max_length=MAX_SELECTOR_LENGTH) for name in _NAMES}
        return selectors | super().get_fields()


class NewSite(SelectorTrial):
    host = serializers.CharField(default="", max_length=MAX_HOST_LENGTH, help_text="By default, the sample page's.")


class SavedSite(serializers.Serializer):
    note = serializers.CharField(allow_blank=True, help_text="What became of the document.")


class SitesView(Endpoint):
    parser_classes = [ShallowJSONParser, MultiPartParser]

    @operation(page_of=SiteSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The sites that have selectors."""
        return self.page(self.member(slug, "manager").project.sites.order_by("host"))

    @operation(body=NewSite, gives=SavedSite)
    def post(self, request: Request, slug: str) -> Response:
        """Replace a site's selectors, and read the document again with them.

        With no selectors, the site's are removed.
        """
        project = self.member(slug, "manager").project
        return self.answer({"note": save_selectors(project, self.body["host"], _trial(project, self.body))})


class SitePreviewView(Endpoint):
    parser_classes = SitesView.parser_classes

    @operation(body=SelectorTrial, gives=dict)
    def post(self, request: Request, slug: str) -> Response:
        """What selectors find in a page, as Thread JSON. Nothing is saved."""
        if thread := read_sample(_trial(self.member(slug, "manager").project, self.body)):
            return Response(thread_to_json(thread))
        raise GoldthreadError("Send a sample, or name a document that was fetched from the web.")


def _trial(project: Project, given: dict[str, Any]) -> Trial:
    document = get_object_or_404(project.documents, pk=given["document"]) if "document" in given else None
    return Trial(Selectors(**{name: given.get(name) for name in _NAMES}), given.get("sample"), document)
