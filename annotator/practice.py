"""Practice documents: every annotator does them first, and is scored against their gold."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from annotator.layers import read_layer, read_submission
from annotator.models import Layer, Submission
from coref.errors import GoldthreadError
from coref.metrics import score_documents
from corpus.documents import load_document
from corpus.jobs import enqueue
from corpus.models import Document


class PracticeScore(NamedTuple):
    layer: Layer
    scores: dict  # as `goldthread score --json` has them


@transaction.atomic
def set_practice(document: Document, practice: bool) -> None:
    if practice and _final_gold(document) is None:
        raise GoldthreadError("A practice document needs final gold to score against. Adjudicate it first.")
    document.practice = practice
    document.save(update_fields=["practice"])
    enqueue("agreement", document.project)


def practice_scores(layers: QuerySet[Layer]) -> list[PracticeScore]:
    """For those of the layers that are finished practice."""
    submissions = Submission.objects.filter(layer__in=layers.filter(document__practice=True))
    scores = []
    for submission in submissions.select_related("layer__document__project", "layer__user").order_by("pk"):
        document = submission.layer.document
        if gold := _final_gold(document):
            document.edition = min(gold.edition or 1, submission.layer.edition or 1)  # the posts that both cover
            text = load_document(document)
            pair = (read_layer(gold, text), read_submission(submission, text))
            result = score_documents([pair], singletons=document.project.scheme.singletons)
            scores.append(PracticeScore(submission.layer, result.as_json()))
    return scores


def _final_gold(document: Document) -> Layer | None:
    return document.layers.filter(kind=Layer.Kind.GOLD, state=Layer.State.FINISHED).first()
