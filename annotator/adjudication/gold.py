"""Starting, updating and finishing a document's gold. Callers check who may, with `annotator.access`."""

from collections.abc import Sequence

from django.db import transaction

from annotator.adjudication.marks import DECISION, NOTE, decision_marks, dispute_key, open_disputes
from annotator.adjudication.sources import (
    Source,
    adjudication_of,
    finished_sources,
    plan_of,
    read_source,
    shuffled,
    sources_under,
)
from annotator.adjudication.standing import standing_of
from annotator.changes import apply_change, change_between
from annotator.layers import read_layer, read_records
from annotator.lifecycle import finish_layer, open_layer, reopen_layer
from annotator.models import Adjudication, Layer
from annotator.records import Value, parse_span, to_records
from coref.adjudication.plan import Plan
from coref.adjudication.rebasing import rebase, same_questions
from coref.document import Document as DocumentValue
from coref.errors import Conflict, GoldthreadError
from corpus.documents import load_thread
from corpus.locks import lock_document
from corpus.models import Document


def gold_of(document: Document) -> Layer | None:
    return document.layers.filter(kind=Layer.Kind.GOLD).first()


@transaction.atomic
def start(document: Document, *, replacing: int | None = None) -> Plan | None:
    """Put what the finished layers agree on into the gold, and return the plan if one was made.

    Gold that exists is left as it is, unless its current version is named as `replacing`.
    """
    gold = _locked_gold(document)
    if gold and replacing is None:
        return None
    _refuse_replacing(gold, replacing)
    if not (sources := finished_sources(document)):
        raise GoldthreadError("Nobody has finished this document yet, so there is nothing to adjudicate.")
    plan = plan_of(document, sources)
    _write(document, sources, plan, plan.agreed, {}, "Start from what is agreed")
    return plan


@transaction.atomic
def take_as_gold(document: Document, token: str, *, replacing: int | None = None) -> Plan:
    """Make the finished layer with this `Source.token` the final gold. It has its way in every dispute."""
    _refuse_replacing(_locked_gold(document), replacing)
    sources = finished_sources(document)
    taken = next((source for source in sources if source.token == token), None)
    if taken is None:
        raise Conflict("That layer has been reopened or changed meanwhile. Look again, then choose.")
    # What only the others saw is not in this gold, and so shows as news.
    covered = set(taken.posts)
    sources = [
        source._replace(posts=[p for p in source.posts if p in covered], edition=min(source.edition, taken.edition))
        for source in sources
    ]
    plan, value = plan_of(document, sources), read_source(taken, load_thread(document))
    marks = decision_marks({dispute_key(dispute): "taken" for dispute in plan.disputes}, plan, value)
    gold = _write(document, sources, plan, value, marks, "Take a layer as gold")
    Adjudication.objects.filter(gold=gold).update(edition=taken.edition)
    finish_layer(gold, posts=covered)
    return plan


@transaction.atomic
def take_in_news(document: Document) -> Plan:
    """Bring the gold up to date with the finished layers, and reopen it. Decisions and edits stay.

    A dispute is asked again only if it has an answer that it did not have when it was decided. Returns the new plan.
    """
    gold = _locked_gold(document)
    if gold is None or adjudication_of(gold) is None:
        raise GoldthreadError("This gold was not made from the annotators' layers, so it cannot follow them.")
    earlier = sources_under(gold)
    latest = {source.layer.pk: source for source in earlier}
    latest |= {s.layer.pk: s for s in finished_sources(document) if s.layer.pk in latest or not document.practice}
    sources = shuffled(latest.values())
    before = plan_of(document, earlier)
    now = before if sources == earlier else plan_of(document, sources)

    old_marks = read_records(gold)["mark"]
    decided = [dispute for dispute in before.disputes if DECISION + dispute_key(dispute) in old_marks]
    spans = {span for dispute in decided if dispute.topic != "entity detail" for span in dispute.spans}
    current = read_layer(gold, DocumentValue(now.agreed.thread))
    value = rebase(current, before.agreed, now.agreed, spans, prefix=f"{gold.version}.")

    marks = {key: mark for key, mark in old_marks.items() if not key.startswith(DECISION)}
    hows = {}
    for old, new in ((dispute_key(old), dispute_key(new)) for old, new in same_questions(before, now)):
        if DECISION + old in old_marks:
            hows[new] = old_marks[DECISION + old].get("how", "kept")
        if NOTE + old in marks and NOTE + new not in marks:
            marks[NOTE + new] = marks.pop(NOTE + old)
    _write(document, sources, now, value, marks | decision_marks(hows, now, value), "Take in the news")
    return now


@transaction.atomic
def make_final(document: Document, *, version: int, edition: int) -> None:
    """The adjudicator saw this `version` of the gold, and this `edition` of the text."""
    gold = _locked_gold(document)
    if gold is None:
        raise GoldthreadError("This document's adjudication has not been started.")
    standing = standing_of(document)
    if standing.has_changed_layers or standing.has_new_layers:
        raise Conflict("The annotators' layers have changed since this gold was begun. Take in the news first.")
    records, sources = read_records(gold), sources_under(gold)
    if count := len(open_disputes(plan_of(document, sources), records)):
        raise Conflict(f"{count:,} {'dispute is' if count == 1 else 'disputes are'} still open.")
    # A comment that nobody has annotated must not pass for one without mentions.
    covered = {post for source in sources for post in source.posts} if sources else set(gold.posts or ())
    covered |= {parse_span(key).post for key in records["mention"]}
    finish_layer(gold, version=version, edition=edition, posts=covered if sources or gold.posts else None)
    Adjudication.objects.filter(gold=gold).update(edition=edition)


def _locked_gold(document: Document) -> Layer | None:
    """The text and all of its layers stay as they are until the transaction ends."""
    lock_document(document)
    layers = list(document.layers.select_for_update(no_key=True).order_by("pk"))
    return next((layer for layer in layers if layer.kind == Layer.Kind.GOLD), None)


def _refuse_replacing(gold: Layer | None, replacing: int | None) -> None:
    if gold and gold.version != replacing:
        raise Conflict("This document has gold that you have not seen, which this would replace. Look at it first.")


def _write(
    document: Document, sources: Sequence[Source], plan: Plan, value: DocumentValue, marks: dict[str, Value], label: str
) -> Layer:
    gold, _ = document.layers.get_or_create(kind=Layer.Kind.GOLD)
    reopen_layer(gold)
    open_layer(gold)
    # Also if it is empty: it is how other tabs learn that the disputes are no longer the same.
    apply_change(gold, change_between(read_records(gold), to_records(value.entities) | {"mark": marks}, label))
    gold.basis = {str(source.layer.pk): source.version for source in sources}
    gold.save(update_fields=["basis"])
    made = {
        "posts": {str(source.layer.pk): source.posts for source in sources},
        "editions": {str(source.layer.pk): source.edition for source in sources},
        "edition": document.edition,
        "disputes": len(plan.disputes),
    }
    Adjudication.objects.update_or_create(gold=gold, defaults=made)
    return gold
