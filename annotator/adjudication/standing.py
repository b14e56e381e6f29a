"""Where each document stands in adjudication. This reads no records, so it is quick for a whole project."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from annotator.models import Layer
from corpus.models import Document

# In the order in which they want an adjudicator's attention.
STAGES = {
    "flagged": "Flagged",
    "started": "In progress",
    "ready": "Ready",
    "waiting": "Waiting for annotators",
    "final": "Final",
}


@dataclass
class Standing:
    document_id: int
    finished: int = 0  # annotators' layers
    unfinished: int = 0
    gold_id: int | None = None
    is_final: bool = False
    disputes: int | None = None  # None: there is no gold that was made from the layers
    has_changed_layers: bool = False
    has_new_layers: bool = False
    has_layers_in_flux: bool = False  # changed, and not finished again yet
    has_new_comments: bool = False

    @property
    def news(self) -> list[str]:
        """What has happened since the gold took in its layers."""
        told = {
            "A layer under this gold has changed.": self.has_changed_layers,
            "Another layer has been finished.": self.has_new_layers,
            "A layer under this gold is being changed.": self.has_layers_in_flux,
            "Comments have arrived.": self.has_new_comments,
        }
        return [sentence for sentence, is_so in told.items() if is_so]

    @property
    def can_take_in(self) -> bool:
        return self.disputes is not None and (self.has_changed_layers or self.has_new_layers or self.has_new_comments)

    def stage(self, annotators_wanted: int) -> str:
        if self.gold_id:
            return "flagged" if self.news else "final" if self.is_final else "started"
        return "ready" if self.finished >= annotators_wanted and not self.unfinished else "waiting"


def standing_of(document: Document) -> Standing:
    return standings(Document.objects.filter(pk=document.pk))[0]


def standings(documents: QuerySet[Document]) -> list[Standing]:
    """In the order of import."""
    layers = Layer.objects.filter(document__in=documents)
    annotators = defaultdict(list)
    for row in layers.filter(kind=Layer.Kind.ANNOTATOR).values("pk", "document", "state", "version", "edition"):
        annotators[row["document"]].append(row)
    made = ("adjudication__editions", "adjudication__edition", "adjudication__disputes")
    rows = layers.filter(kind=Layer.Kind.GOLD).values("pk", "document", "state", "basis", "edition", *made)
    golds = {row["document"]: row for row in rows}
    return [
        _standing(pk, edition, practice, annotators[pk], golds.get(pk))
        for pk, edition, practice in documents.order_by("pk").values_list("pk", "edition", "practice")
    ]


def _standing(pk: int, edition: int, practice: bool, layers: list[Any], gold: Any) -> Standing:
    finished = [layer for layer in layers if layer["state"] == Layer.State.FINISHED]
    unfinished = [layer for layer in layers if layer["state"] in Layer.OPEN]
    standing = Standing(pk, len(finished), len(unfinished))
    if gold is None:
        return standing
    standing.gold_id, standing.is_final = gold["pk"], gold["state"] == Layer.State.FINISHED
    standing.disputes = gold["adjudication__disputes"]
    if standing.disputes is None:
        standing.has_new_comments = standing.is_final and (gold["edition"] or 0) < edition
        return standing

    def has_changed(layer: Any) -> bool:
        key = str(layer["pk"])
        now = (layer["version"], layer["edition"] or 0)
        return key in gold["basis"] and now != (gold["basis"][key], gold["adjudication__editions"][key])

    standing.has_changed_layers = any(map(has_changed, finished))
    standing.has_layers_in_flux = any(map(has_changed, unfinished))
    standing.has_new_layers = not practice and any(str(layer["pk"]) not in gold["basis"] for layer in finished)
    standing.has_new_comments = gold["adjudication__edition"] < edition
    return standing
