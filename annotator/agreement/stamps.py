"""Telling, in one query, whether stored figures are still those of the layers.

A stamp is a few sums that change with anything the figures depend on. It comes from the layers themselves, so no
writer has to remember to announce a change. The stamp of several documents is the sum of theirs.
"""

from collections.abc import Collection, Iterable

from django.db.models import Count, Q, QuerySet, Sum

from annotator.models import Layer, Submission
from corpus.models import Project

Stamp = list[int]

# The final gold, or the model's layer.
IS_REFERENCE = Q(user=None, state=Layer.State.FINISHED)

_SUMS = {
    "submissions": Count("submission"),
    "submission_ids": Sum("submission", default=0),
    "unassisted_ids": Sum("submission", filter=Q(document__unassisted=True), default=0),
    "reference_ids": Sum("pk", filter=IS_REFERENCE, default=0),
    "reference_versions": Sum("version", filter=IS_REFERENCE, default=0),
    "reference_editions": Sum("edition", filter=IS_REFERENCE, default=0),
}


def document_stamps(project: Project) -> dict[int, Stamp]:
    """By id, for the documents that count: those that someone has finished, practice aside."""
    rows = _layers(project).values("document").annotate(**_SUMS).values_list("document", *_SUMS)
    return {document: list(map(int, sums)) for document, *sums in rows if any(sums)}


def project_stamp(project: Project, hidden: Collection[int]) -> Stamp:
    return list(map(int, _layers(project).exclude(document__in=hidden).aggregate(**_SUMS).values()))


def add_stamps(stamps: Iterable[Stamp]) -> Stamp:
    return list(map(sum, zip([0] * len(_SUMS), *stamps, strict=True)))


def _layers(project: Project) -> QuerySet[Layer]:
    layers = Layer.objects.filter(document__project=project, document__practice=False)
    return layers.filter(Q(user__isnull=False) | Q(document__in=Submission.objects.values("layer__document")))
