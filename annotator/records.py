"""A layer as records, the form that the database, the API and the editor share.

- A mention's key is its span, "c2:4-6" or "c2:4-6,9-12". Its value has `entity`, `origin` and Mention's other fields.
- An entity's key is any short text. Its value has Entity's optional fields.
- A mark's key is "rejected:SPAN" or "decision:…". Its value is any small object.

A field without a value is left out, so that equal records are equal JSON.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from coref.document import Entity, Mention, Span
from coref.thread import Range, Thread

Value = dict[str, Any]
# By kind, then by key.
Records = dict[str, dict[str, Value]]

KINDS = ("mention", "entity", "mark")


def span_key(span: Span) -> str:
    return f"{span.post}:" + ",".join(f"{start}-{end}" for start, end in span.ranges)


def parse_span(key: str) -> Span:
    """Raises ValueError for anything but a span's key."""
    post, _, ranges = key.rpartition(":")
    return Span(post, tuple(map(_parse_range, ranges.split(","))))


def _parse_range(text: str) -> Range:
    start, end = text.split("-")
    return int(start), int(end)


def to_records(entities: Iterable[Entity]) -> Records:
    """Of two mentions with one span, the first is kept."""
    records: Records = {"mention": {}, "entity": {}}
    for entity in entities:
        records["entity"][entity.id] = _present(
            name=entity.name,
            type=entity.type,
            speaker=entity.speaker,
            kb_id=entity.kb_id,
            members=list(entity.members),
            note=entity.note,
            unsure=entity.unsure,
        )
        for mention in entity.mentions:
            records["mention"].setdefault(span_key(mention.span), _mention_value(mention, entity.id))
    return records


def to_entities(records: Records, thread: Thread) -> list[Entity]:
    """The entities and mentions that lie in this thread's posts, in reading order."""
    order = {post.id: position for position, post in enumerate(thread.posts)}
    spans = [(span, value) for key, value in records["mention"].items() if (span := parse_span(key)).post in order]
    spans.sort(key=lambda item: (order[item[0].post], item[0].start, -item[0].end, item[0].ranges))
    mentions: defaultdict[str, list[Mention]] = defaultdict(list)
    for span, value in spans:
        mentions[value["entity"]].append(_mention(span, value))
    return [_entity(key, found, records["entity"][key]) for key, found in mentions.items()]


def _mention_value(mention: Mention, entity: str) -> Value:
    value = _present(
        entity=entity,
        origin=mention.origin,
        head=mention.head and list(mention.head),
        attributes=dict(mention.attributes),
        apposition=mention.apposition and span_key(mention.apposition),
        note=mention.note,
        unsure=mention.unsure,
        candidates=[[key, round(score, 3)] for key, score in mention.candidates],
    )
    return value if mention.confidence is None else value | {"confidence": round(mention.confidence, 3)}


def _mention(span: Span, value: Value) -> Mention:
    return Mention(
        span,
        head=tuple(value["head"]) if "head" in value else None,
        attributes=value.get("attributes", {}),
        apposition=parse_span(value["apposition"]) if "apposition" in value else None,
        origin=value["origin"],
        note=value.get("note"),
        unsure=value.get("unsure", False),
        confidence=value.get("confidence"),
        candidates=tuple(map(tuple, value.get("candidates", ()))),
    )


def _entity(key: str, mentions: list[Mention], value: Value) -> Entity:
    fields: Value = value | {"members": tuple(value.get("members", ()))}
    return Entity(key, tuple(mentions), **fields)


def _present(**fields: Any) -> Value:
    return {name: value for name, value in fields.items() if value}
