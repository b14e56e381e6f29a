"""Decisions and notes, as marks in the gold layer. static/js/adjudication/decisions.js writes the same.

- "decision:DISPUTE" settles a dispute. `how` says how, and `follows` is the part that the dispute's own part went with.
- "note:DISPUTE" has the adjudicator's `note`.
"""

from annotator.records import Records, Value, span_key
from coref.adjudication.disputes import Dispute
from coref.adjudication.plan import Plan
from coref.document import Document as DocumentValue

DECISION = "decision:"
NOTE = "note:"


def dispute_key(dispute: Dispute) -> str:
    return f"{dispute.field or dispute.topic}:{span_key(dispute.spans[0])}"


def open_disputes(plan: Plan, records: Records) -> list[Dispute]:
    return [dispute for dispute in plan.disputes if DECISION + dispute_key(dispute) not in records["mark"]]


def decision_marks(hows: dict[str, str], plan: Plan, gold: DocumentValue) -> dict[str, Value]:
    """For disputes that the gold has settled already, given `how` by their keys."""
    entity_at = {mention.span: entity.id for entity, mention in gold.mentions()}
    homes = {part: next((entity_at[s] for s in spans if s in entity_at), None) for part, spans in plan.spans.items()}
    marks = {}
    for dispute in plan.disputes:
        if how := hows.get(key := dispute_key(dispute)):
            leaders = (option.follows for option in dispute.options if option.follows not in (None, dispute.part))
            joined = [part for part in leaders if part and homes[part] and homes[part] == homes[dispute.part]]
            marks[DECISION + key] = {"how": how} | ({"follows": joined[0]} if joined else {})
    return marks
