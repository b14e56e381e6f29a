"""Figures tell something about other people's layers, so a viewer's leave out the documents hidden from them."""

from collections.abc import Collection

from django.db.models import F, QuerySet

from annotator.access import hidden_documents
from annotator.models import CountedDocument, Summary
from corpus.models import Member, Project


def hidden_ids(viewer: Member | None) -> list[int]:
    return sorted(hidden_documents(viewer).values_list("pk", flat=True)) if viewer else []


def visible(project: Project, hidden: Collection[int]) -> QuerySet[CountedDocument]:
    return CountedDocument.objects.filter(document__project=project).exclude(document__in=hidden)


def visible_summaries(project: Project, hidden: Collection[int]) -> QuerySet[Summary]:
    return project.summaries.exclude(documents__overlap=list(hidden))


def lowest_documents(viewer: Member) -> QuerySet[CountedDocument]:
    """Those with two annotators or more, by CoNLL F1. Undefined is not low, so it comes last."""
    compared = visible(viewer.project, hidden_ids(viewer)).filter(figures__isnull=False).select_related("document")
    return compared.order_by(F("conll").asc(nulls_last=True), "document")
