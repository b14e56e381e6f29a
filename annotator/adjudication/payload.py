"""What the editor is told of an adjudication. static/js/adjudication/plan.js has the same shapes.

Layers go by their number in a shuffled order. Nothing here says whose they are.
"""

from typing import Any

from annotator.adjudication.marks import dispute_key
from annotator.records import span_key, to_records
from coref.adjudication.disputes import Dispute, Option
from coref.adjudication.plan import Plan
from coref.document import Entity, Span

Json = dict[str, Any]


def plan_as_json(plan: Plan) -> Json:
    details = to_records(plan.entities.values())["entity"]
    return {
        "parts": {key: {"spans": _keys(spans), "details": details[key]} for key, spans in plan.spans.items()},
        "appositions": [[_keys(attribute), _keys(head)] for attribute, head in plan.appositions],
        "disputes": list(map(_dispute, plan.disputes)),
    }


def _dispute(dispute: Dispute) -> Json:
    return {
        "key": dispute_key(dispute),
        "topic": dispute.topic,
        "field": dispute.field,
        "part": dispute.part,
        "spans": _keys(dispute.spans),
        "options": [_option(dispute, option) for option in dispute.options],
    }


def _option(dispute: Dispute, option: Option) -> Json:
    value = _keys(option.value) if option.value and dispute.field == "apposition" else option.value
    mentions = to_records([Entity(dispute.part, option.mentions)])["mention"]
    return {"layers": option.layers, "mentions": mentions, "follows": option.follows, "value": value}


def _keys(spans: tuple[Span, ...]) -> list[str]:
    return list(map(span_key, spans))
