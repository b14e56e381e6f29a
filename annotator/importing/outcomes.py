"""Storing what a source gave, one thread at a time, with its line of the report."""

import gzip
from collections.abc import Iterator
from dataclasses import asdict

from django.db import DataError, transaction

from annotator.documents.corrections import has_begun
from annotator.layer_import import LAYER_UNCHANGED, Owner, import_layer, layer_of
from annotator.models import FrozenDocument
from annotator.releases.copying import fill_in
from annotator.suggestions import request_suggestions
from coref.errors import GoldthreadError
from coref.normalising import normalise_text
from coref.report import Report
from corpus.models import Batch, Job, Outcome, StoredPage
from corpus.sources import Found, Skipped, TableQuestion
from corpus.storing import Stored, store

_NOTES_OF_A_KIND = 5


def record(batch: Batch, result: Found | Skipped, job: Job | None = None) -> Outcome:
    """A thread that cannot be stored leaves nothing behind but its failure."""
    if isinstance(result, Found):
        if result.annotated:  # its tokens may replace those that a release has pinned
            fill_in(FrozenDocument.objects.filter(release__project=batch.project))
        try:
            return _store(batch, result, job)
        except GoldthreadError as error:
            result = Skipped(result.provenance.source, str(error))
        except (DataError, ValueError) as error:  # such as a NUL where no reader expects one
            result = Skipped(result.provenance.source, f"The database cannot hold it: {str(error).splitlines()[0]}")
    return batch.outcomes.create(
        job=job,
        kind=Outcome.Kind.FAILED if result.failed else Outcome.Kind.LEFT_OUT,
        source=normalise_text(result.source),
        notes=[normalise_text(result.reason)],
        question=result.question and _storable(result.question),
    )


def _storable(question: TableQuestion) -> dict[str, object]:
    return asdict(question) | {"rows": [list(map(normalise_text, row)) for row in question.rows]}


@transaction.atomic
def _store(batch: Batch, found: Found, job: Job | None) -> Outcome:
    report = Report()
    stored = store(
        batch.project,
        found.document,
        report,
        annotated=found.annotated,
        absent_parents=found.absent_parents,
        is_frozen=has_begun,
    )
    document, provenance = stored.document, found.provenance
    layer_note = _store_layer(batch, stored, report)
    if stored.text_changed:
        request_suggestions(document)
        # The page would bring back the words of a comment that was erased.
        if provenance.page and provenance.fetched and "removed comment" not in report.counts():
            content = gzip.compress(provenance.page)
            StoredPage.objects.create(
                document=document, url=provenance.source, fetched=provenance.fetched, content=content
            )

    notes = [
        None if stored.is_new or not stored.new_comments else f"New comments: {stored.new_comments:,}.",
        layer_note,
        document.incomplete,
        *found.notes,
        *_first_of_each_kind(report),
    ]
    is_updated = stored.text_changed or bool(batch.owner and LAYER_UNCHANGED not in report.counts())
    return batch.outcomes.create(
        job=job,
        document=document,
        kind=Outcome.Kind.NEW if stored.is_new else Outcome.Kind.UPDATED if is_updated else Outcome.Kind.UNCHANGED,
        source=normalise_text(provenance.source),
        sha256=provenance.sha256,
        notes=[normalise_text(note) for note in notes if note],
    )


def _first_of_each_kind(report: Report) -> Iterator[str]:
    for kind, count in report.counts().items():
        entries = [entry for entry in report.entries if entry.kind == kind][:_NOTES_OF_A_KIND]
        yield from (str(entry._replace(document=None)) for entry in entries)
        if count > len(entries):
            yield f"… and {count - len(entries):,} more like it ({kind})."


def _store_layer(batch: Batch, stored: Stored, report: Report) -> str | None:
    owner = Owner(batch.owner, batch.draft)
    if not owner.name:
        has_entities = stored.layer and stored.layer.entities
        return "Its annotation was not stored: say whose layer it is (--as)." if has_entities else None
    if stored.layer:
        layer = import_layer(stored.document, stored.layer, owner, report)
        return f"Mentions in {layer}'s layer: {sum(1 for _ in stored.layer.mentions()):,}."
    if owner.is_gold:
        raise GoldthreadError("It has no annotation to store as the gold.")
    if not owner.draft:
        raise GoldthreadError(
            f"It has no annotation to store as {owner.name}'s. To assign it to them, import it as a draft (--draft)."
        )
    return f"Assigned to {layer_of(stored.document, owner)}."
