"""Adjudication. Decisions and edits are changes to the gold layer, like any other."""

from collections.abc import Callable
from functools import partial

from django.db import transaction
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.adjudication.gold import gold_of, make_final, start, take_as_gold, take_in_news
from annotator.adjudication.pages import describe, document_to_adjudicate, source_rows
from annotator.adjudication.sources import finished_sources, sources_under
from annotator.adjudication.worklist import rows, start_next, take_only_layers, worklist
from annotator.api import adjudication_shapes as shapes
from annotator.api.endpoint import operation
from annotator.api.layer_shapes import LayerState
from annotator.editor.api import EditorView, FinishView
from annotator.models import Layer
from coref.adjudication.plan import Plan
from coref.errors import GoldthreadError
from corpus.models import Document


class AdjudicationsView(EditorView):
    @operation(query=shapes.StageQuery, page_of=shapes.Standing)
    def get(self, request: Request, slug: str) -> Response:
        """The documents with a finished layer or gold, those that want attention first."""
        member = self.member(slug, "reviewer")
        return self.page(worklist(member).staged(self.query.get("stage")), partial(rows, member))


class NextAdjudicationView(EditorView):
    @operation(gives=shapes.NextDocument)
    def post(self, request: Request, slug: str) -> Response:
        """Start on the document that is due next."""
        document = start_next(self.member(slug, "reviewer"))
        return self.answer({"document": document and document.pk})


class TakeOnlyLayersView(EditorView):
    @operation(body=shapes.OnlyLayers, gives=shapes.Taken)
    def post(self, request: Request, slug: str) -> Response:
        """Where a document has one layer and no gold, make that layer final gold, for up to 100 at once."""
        member = self.member(slug, "reviewer")
        return self.answer({"taken": take_only_layers(member, self.body.get("documents"))})


class AdjudicationView(EditorView):
    @operation(gives=shapes.Adjudication)
    def get(self, request: Request, slug: str, document_id: int) -> Response:
        """The gold layer, its disputes and the news."""
        document, _ = document_to_adjudicate(self.user, slug, document_id)
        return _described(_started(document))

    @operation(body=shapes.Replacing, gives=shapes.Adjudication)
    def post(self, request: Request, slug: str, document_id: int) -> Response:
        """Put what the finished layers agree on into the gold, unless there is gold already."""
        document, _ = document_to_adjudicate(self.user, slug, document_id)
        return _described_after(partial(start, **self.body), document)


class SourcesView(EditorView):
    @operation(query=shapes.SourceQuery, page_of=shapes.Source)
    def get(self, request: Request, slug: str, document_id: int) -> Response:
        """The finished layers that gold can be made from."""
        document, _ = document_to_adjudicate(self.user, slug, document_id)
        return self.page(source_rows(document, finished_sources(document), named=self.query["names"]))


class TakeLayerView(EditorView):
    @operation(body=shapes.TakenLayer, gives=shapes.Adjudication)
    def post(self, request: Request, slug: str, document_id: int) -> Response:
        """Make one finished layer the final gold."""
        document, _ = document_to_adjudicate(self.user, slug, document_id)
        return _described_after(partial(take_as_gold, **self.body), document)


class NamesView(EditorView):
    @operation(gives=list[str])
    def get(self, request: Request, slug: str, document_id: int) -> Response:
        """The annotators' names, in the order of the `letters`."""
        document, _ = document_to_adjudicate(self.user, slug, document_id)
        return Response([str(source.layer) for source in sources_under(_started(document))])


class NewsView(EditorView):
    @operation(gives=shapes.Adjudication)
    def post(self, request: Request, slug: str, document_id: int) -> Response:
        """Bring the gold up to date with the finished layers. Decisions and edits stay."""
        document, _ = document_to_adjudicate(self.user, slug, document_id)
        return _described_after(take_in_news, document)


class FinalView(EditorView):
    @operation(body=FinishView.Seen, gives=LayerState)
    def post(self, request: Request, slug: str, document_id: int) -> Response:
        """Make the gold final, once no dispute is open."""
        document, _ = document_to_adjudicate(self.user, slug, document_id)
        make_final(document, **self.body)
        return Response({"state": Layer.State.FINISHED})


def _started(document: Document) -> Layer:
    if gold := gold_of(document):
        return gold
    raise GoldthreadError("This document's adjudication has not been started.")


def _described_after(change: Callable[[Document], Plan | None], document: Document) -> Response:
    with transaction.atomic():  # whose locks keep the plan and the gold together
        if plan := change(document):
            return _described(_started(document), plan)
    return _described(_started(document))  # planning under the locks would hold up saves


def _described(gold: Layer, plan: Plan | None = None) -> Response:
    return Response({"gold": gold.pk, "state": gold.state, "version": gold.version, **describe(gold, plan)})
