"""Keeping an adjudicator's decisions through an erasure.

A decision is keyed by its dispute's first span. If that span is erased, what is left of the dispute has another key.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from annotator.adjudication.gold import gold_of
from annotator.adjudication.marks import DECISION, NOTE, decision_marks, dispute_key
from annotator.adjudication.sources import plan_of, sources_under
from annotator.changes import apply_change, change_between
from annotator.erasure.layers import LABEL
from annotator.erasure.scrubbing import Scrubber
from annotator.layers import read_layer, read_records
from coref.adjudication.rebasing import same_questions
from coref.document import Document as DocumentValue
from corpus.models import Document


@contextmanager
def decisions_kept(document: Document, scrubber: Scrubber) -> Iterator[None]:
    """Erase the comment from the layers and the text inside this."""
    gold = gold_of(document)
    if gold is None or not (sources := sources_under(gold)):
        yield
        return
    before, old_marks = plan_of(document, sources), read_records(gold)["mark"]
    yield
    gold.refresh_from_db()
    now, records = plan_of(document, sources_under(gold)), read_records(gold)

    hows, notes = {}, {}
    for old, new in ((dispute_key(old), dispute_key(new)) for old, new in same_questions(before, now)):
        if DECISION + old in old_marks:
            hows[new] = old_marks[DECISION + old].get("how", "kept")
        if NOTE + old in old_marks and old != new:
            notes[NOTE + new] = scrubber.without_traces_in_note(old_marks[NOTE + old])
    decisions = decision_marks(hows, now, read_layer(gold, DocumentValue(scrubber.thread)))
    # Marks that stand are left alone, because their history must still undo.
    change = change_between(records, {"mark": notes | decisions | records["mark"]}, LABEL)
    if change["records"]:
        apply_change(gold, change)
