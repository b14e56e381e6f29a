"""Erasing a comment on its author's request."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.endpoint import Endpoint, operation
from annotator.api.releases import ReleaseSerializer
from annotator.erasure.erasing import erase_comment, find_document, reach_of
from corpus.models import Document, Project


class Comment(serializers.Serializer):
    """As an export names it."""

    document = serializers.CharField(trim_whitespace=False, help_text="The document's `name`.")
    comment = serializers.CharField(trim_whitespace=False, help_text="The comment's id.")


class Reach(serializers.Serializer):
    """The lists of comments hold their ids."""

    quoted_in = serializers.ListField(child=serializers.CharField(), help_text="These quotations of it are blanked.")
    repeated_in = serializers.ListField(child=serializers.CharField(), help_text="Others' own text, which stays.")
    same_author = serializers.ListField(child=serializers.CharField(), help_text="These stay, and so the name does.")
    releases = ReleaseSerializer(many=True)


class Erased(Reach):
    mentions = serializers.IntegerField(help_text="How many went with it.")
    revisions = ReleaseSerializer(many=True)


class ErasuresView(Endpoint):
    @operation(query=Comment, gives=Reach)
    def get(self, request: Request, slug: str) -> Response:
        """What erasing a comment would touch, and what it would leave."""
        project = self.member(slug, "manager").project
        return self.answer(reach_of(*_found(project, **self.query)))

    @operation(body=Comment, gives=Erased)
    def post(self, request: Request, slug: str) -> Response:
        """Erase a comment for good, also from a deleted document.

        Each release that held it is withdrawn, and a revision takes its place.
        """
        project = self.member(slug, "manager").project
        erased = erase_comment(*_found(project, **self.body))
        return self.answer(erased.reach._asdict() | erased._asdict())


def _found(project: Project, document: str, comment: str) -> tuple[Document, str]:
    return find_document(project, document, comment), comment
