"""A document's adjudication in the REST API. Decisions and edits are changes to the gold layer, like any other."""

from rest_framework.request import Request
from rest_framework.response import Response

from annotator.adjudication.gold import gold_of, make_final, start, take_in_news
from annotator.adjudication.pages import describe, document_to_adjudicate
from annotator.adjudication.sources import sources_under
from annotator.editor.api import EditorView, FinishView
from annotator.models import Layer
from coref.errors import GoldthreadError
from corpus.models import Document


class AdjudicationView(EditorView):
    def get(self, request: Request, slug: str, document_id: int) -> Response:
        document, _ = document_to_adjudicate(request.user, slug, document_id)
        return _described(_started(document))

    def post(self, request: Request, slug: str, document_id: int) -> Response:
        """Start it. Doing so again changes nothing."""
        document, _ = document_to_adjudicate(request.user, slug, document_id)
        return _described(start(document))


class NamesView(EditorView):
    def get(self, request: Request, slug: str, document_id: int) -> Response:
        document, _ = document_to_adjudicate(request.user, slug, document_id)
        return Response([str(source.layer) for source in sources_under(_started(document))])


class NewsView(EditorView):
    def post(self, request: Request, slug: str, document_id: int) -> Response:
        document, _ = document_to_adjudicate(request.user, slug, document_id)
        take_in_news(document)
        return _described(_started(document))


class FinalView(EditorView):
    def post(self, request: Request, slug: str, document_id: int) -> Response:
        document, _ = document_to_adjudicate(request.user, slug, document_id)
        seen = FinishView.Seen(data=request.data)
        seen.is_valid(raise_exception=True)
        make_final(document, **seen.validated_data)
        return Response({"state": Layer.State.FINISHED})


def _started(document: Document) -> Layer:
    if gold := gold_of(document):
        return gold
    raise GoldthreadError("This document's adjudication has not been started.")


def _described(gold: Layer) -> Response:
    return Response({"gold": gold.pk, "state": gold.state, "version": gold.version, **describe(gold)})
