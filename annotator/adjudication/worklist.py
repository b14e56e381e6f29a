"""A project's documents by their stage in adjudication, and what is done to the next one or to many at once."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Count

from annotator.access import reveal
from annotator.adjudication.gold import start, take_as_gold
from annotator.adjudication.marks import DECISION
from annotator.adjudication.sources import finished_sources
from annotator.adjudication.standing import STAGES, STANDINGS, standings
from annotator.agreement.visibility import hidden_ids
from annotator.models import Record
from annotator.queue import WANTED, wanted_parameters
from coref.errors import Conflict
from corpus.models import Document, Member

MAX_TAKEN_AT_ONCE = 100  # so that the request ends within seconds

Staged = list[tuple[str, int]]  # stages and documents' ids

# A few rows of ids, as making a Standing of each of thousands of documents takes ten times as long.
_GROUPS = f"""
    WITH document AS NOT MATERIALIZED (
        SELECT id, edition, practice FROM corpus_document WHERE project_id = %(project)s AND id <> ALL(%(hidden)s)
    ), staged AS (
        SELECT *, CASE
            WHEN gold_id IS NULL AND finished >= coalesce(wanted, 1) AND unfinished = 0 THEN 'ready'
            WHEN gold_id IS NULL THEN 'waiting'
            WHEN has_changed_layers OR has_new_layers OR has_layers_in_flux OR has_new_comments THEN 'flagged'
            WHEN is_final THEN 'final'
            ELSE 'started'
        END AS stage
        FROM ({STANDINGS}) AS standing LEFT JOIN ({WANTED}) AS queue ON queue.id = document_id
        WHERE finished > 0 OR gold_id IS NOT NULL
    )
    SELECT stage, stage = 'ready' AND finished = 1, json_agg(document_id) FROM staged GROUP BY 1, 2
"""


class Worklist(NamedTuple):
    """The documents with a finished layer or gold that one person may see."""

    by_stage: dict[str, list[int]]  # their ids, in the order of import
    single: list[int]  # those that have one layer, and for which the queue wants nobody else
    hidden: int

    def staged(self, only: str | None = None) -> Staged:
        """Those that want attention come first."""
        return [(stage, pk) for stage in ([only] if only in STAGES else STAGES) for pk in self.by_stage[stage]]

    def next_id(self) -> int | None:
        """Work that was begun, then news, then a new document."""
        flagged = standings(self.by_stage["flagged"]) if self.by_stage["flagged"] else []
        begun = self.by_stage["started"] + [each.document_id for each in flagged if not each.is_final]
        with_news = [each.document_id for each in flagged if each.can_take_in]
        return min(begun or with_news or self.by_stage["ready"], default=None)


def worklist(member: Member) -> Worklist:
    hidden = hidden_ids(member)
    with connection.cursor() as cursor:
        cursor.execute(_GROUPS, wanted_parameters(member.project) | {"hidden": hidden})
        groups = {(stage, is_single): ids for stage, is_single, ids in cursor}
    by_stage = {stage: sorted(groups.get((stage, False), []) + groups.get((stage, True), [])) for stage in STAGES}
    return Worklist(by_stage, sorted(groups.get(("ready", True), [])), len(hidden))


def rows(member: Member, staged: Sequence[tuple[str, int]]) -> list[dict[str, Any]]:
    """What a list shows of some of `Worklist.staged`."""
    documents = member.project.documents.in_bulk([pk for _, pk in staged])
    found = {each.document_id: each for each in standings(documents)}
    golds = [each.gold_id for each in found.values()]
    marks = Record.objects.filter(layer__in=golds, kind="mark", key__startswith=DECISION)
    decided = Counter(dict(marks.values_list("layer").annotate(Count("pk"))))
    return [
        {
            "document": documents[pk],
            "stage": stage,
            "title": STAGES[stage],
            "standing": standing,
            "open": max((standing.disputes or 0) - decided[standing.gold_id], 0),
            "can_take": standing.can_take,
        }
        for stage, pk in staged
        if (standing := found.get(pk))
    ]


def start_next(member: Member) -> Document | None:
    due = worklist(member).next_id()
    document = None if due is None else member.project.documents.filter(pk=due).first()
    if document:
        reveal(member, [document])
        start(document)
    return document


def take_only_layers(member: Member, ids: Collection[int] | None = None) -> list[int]:
    """Make the one layer of these documents, by default `Worklist.single`, their gold. Says of which it did."""
    found = worklist(member)
    chosen = found.single if ids is None else {pk for _, pk in found.staged()}.intersection(ids)
    takeable = [each.document_id for each in standings(chosen) if each.can_take][:MAX_TAKEN_AT_ONCE]
    documents = member.project.documents.filter(pk__in=takeable).order_by("pk")
    return [document.pk for document in documents if _take_only_layer(document)]


def _take_only_layer(document: Document) -> bool:
    sources = finished_sources(document)
    if len(sources) != 1:
        return False
    try:
        take_as_gold(document, sources[0].token)
    except Conflict:  # someone has begun on it, or reopened its layer, since the list was read
        return False
    return True
