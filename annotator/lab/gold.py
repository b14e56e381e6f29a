"""A project's final gold, as keys to train on and to score against."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import QuerySet

from annotator.exports.selection import corpus_documents, only_posts
from annotator.layers import covered_posts, read_layer
from annotator.models import Layer
from coref.document import Document as DocumentValue
from coref.report import Report
from corpus.documents import load_document
from corpus.models import Project


def final_gold(project: Project) -> QuerySet[Layer]:
    final = Layer.objects.filter(kind=Layer.Kind.GOLD, state=Layer.State.FINISHED)
    in_order = final.filter(document__in=corpus_documents(project)).order_by("document")
    return in_order.select_related("document").prefetch_related("document__project")


def read_key(gold: Layer, layer_owners: Iterable[str] = ()) -> DocumentValue:
    """With only the comments that it covers, and that the layers of these users do, so that all are scored alike."""
    others = gold.document.layers.filter(user__username__in=layer_owners)
    covered = set(covered_posts(gold)).intersection(*map(covered_posts, others))
    return read_layer(gold, only_posts(load_document(gold.document), covered, Report()))


class Keys(Sequence[DocumentValue]):
    """Each is read when it is needed, so a large corpus is never in memory as a whole."""

    def __init__(self, layers: Sequence[Layer], layer_owners: Sequence[str] = ()) -> None:
        self._layers, self._layer_owners = layers, layer_owners

    def __len__(self) -> int:
        return len(self._layers)

    def __getitem__(self, number: Any) -> Any:
        return read_key(self._layers[number], self._layer_owners)
