"""Where each document stands in adjudication. This reads no records, and is one query for a whole project."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db import connection

from corpus.models import Document

# In the order in which they want an adjudicator's attention.
STAGES = {
    "flagged": "Flagged",
    "started": "In progress",
    "ready": "Ready",
    "waiting": "Waiting for annotators",
    "final": "Final",
}

# The fields of a Standing, for each row of a table called `document`.
STANDINGS = """
    SELECT document.id AS document_id, coalesce(finished, 0) AS finished, coalesce(unfinished, 0) AS unfinished,
        gold_id, is_final IS TRUE AS is_final, disputes,
        has_changed_layers IS TRUE AS has_changed_layers,
        (has_new_layers AND NOT practice) IS TRUE AS has_new_layers,
        has_layers_in_flux IS TRUE AS has_layers_in_flux,
        (covered_edition < document.edition) IS TRUE AS has_new_comments
    FROM document
    LEFT JOIN (
        SELECT document_id, count(*) FILTER (WHERE state = 'finished') AS finished,
            count(*) FILTER (WHERE state <> 'finished') AS unfinished
        FROM annotator_layer
        WHERE kind = 'annotator' AND state <> 'withdrawn' AND document_id IN (SELECT id FROM document)
        GROUP BY document_id
    ) AS annotators ON annotators.document_id = document.id
    LEFT JOIN (
        SELECT gold.document_id, gold.id AS gold_id, gold.state = 'finished' AS is_final, disputes,
            coalesce(made.edition, CASE WHEN gold.state = 'finished' THEN coalesce(gold.edition, 0) END)
                AS covered_edition,
            bool_or(layer.state = 'finished' AND has_changed) AS has_changed_layers,
            bool_or(layer.state = 'finished' AND has_changed IS NULL) AS has_new_layers,
            bool_or(layer.state IN ('assigned', 'started') AND has_changed) AS has_layers_in_flux
        FROM annotator_layer AS gold
        LEFT JOIN annotator_adjudication AS made ON gold_id = gold.id
        LEFT JOIN annotator_layer AS layer
            ON layer.document_id = gold.document_id AND layer.kind = 'annotator' AND made.id IS NOT NULL,
        LATERAL (  -- null for a layer that is not under the gold
            SELECT layer.version <> (gold.basis -> layer.id::text)::int
                OR coalesce(layer.edition, 0) <> (made.editions -> layer.id::text)::int AS has_changed
        ) AS since
        WHERE gold.kind = 'gold' AND gold.user_id IS NULL AND gold.document_id IN (SELECT id FROM document)
        GROUP BY gold.id, made.id
    ) AS golds ON golds.document_id = document.id
"""


class Standing(NamedTuple):
    document_id: int
    finished: int  # annotators' layers
    unfinished: int
    gold_id: int | None
    is_final: bool
    disputes: int | None  # None: there is no gold that was made from the layers
    has_changed_layers: bool
    has_new_layers: bool
    has_layers_in_flux: bool  # changed, and not finished again yet
    has_new_comments: bool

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

    @property
    def can_take(self) -> bool:
        """Taking its one layer as gold would overrule nothing and replace nothing."""
        return self.finished == 1 and not self.unfinished and not self.gold_id


def standing_of(document: Document) -> Standing:
    return standings([document.pk])[0]


def standings(document_ids: Iterable[int]) -> list[Standing]:
    """In the order of import."""
    chosen = "SELECT id, edition, practice FROM corpus_document WHERE id = ANY(%s)"
    with connection.cursor() as cursor:
        cursor.execute(f"WITH document AS ({chosen}) {STANDINGS} ORDER BY 1", [list(document_ids)])
        return [Standing(*row) for row in cursor]
