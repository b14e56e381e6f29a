"""What the layers say about a mention or an entity, beyond where it is and what it is linked with.

Leaving a type or a head blank is no opinion. Leaving out a flag, an apposition or a group's members is one. What the
scheme does not ask for is never a question: the commonest value is kept.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from coref.adjudication.disputes import Dispute, Option, sides
from coref.adjudication.parts import Leaders, Part
from coref.adjudication.slots import Slot
from coref.document import Entity, Mention, Origin, Span
from coref.schemes import Scheme

# If anyone took a mention from a suggestion, the model had a hand in it.
_ORIGINS: tuple[Origin, ...] = ("model", "suggestion", "hand", "import")

# By field, then by layer.
Opinions = dict[str, dict[int, Any]]


class Details:
    def __init__(self, scheme: Scheme, slots: Sequence[Slot], leaders: Leaders) -> None:
        self._scheme = scheme
        self._leaders = leaders
        self._slot_at = {span: slot for slot in slots for span in slot.spans}
        self._of_mentions = {*scheme.attributes, *_those(head=scheme.head, apposition=scheme.apposition)}
        self._of_entities = set(_those(type=scheme.entity_types, members=scheme.groups, kb_id=True))
        self._opinions = {slot: self._on_mention(slot) for slot in slots}
        self._agreed = {slot: _undisputed(opinions, self._of_mentions) for slot, opinions in self._opinions.items()}

    def mention(self, slot: Slot, span: Span) -> Mention:
        """With the details that are not in dispute, but for its apposition."""
        alike = [mention for _, mention in sorted(slot.mentions.items()) if mention.span == span]
        agreed = self._agreed[slot]
        head = _commonest(mention.head for mention in alike)
        if self._scheme.head and not _heads_go_with_edges(slot):
            head = None
        names = (name for mention in slot.mentions.values() for name in mention.attributes)
        from_files = {n: _commonest(m.attributes.get(n) for m in slot.mentions.values()) for n in names}
        attributes = from_files | {name: agreed.get(name) for name in self._scheme.attributes}
        return Mention(
            span,
            head=head,
            attributes={name: value for name, value in attributes.items() if value},
            origin=min((mention.origin for mention in alike), key=_ORIGINS.index),
            note=_notes(alike),
            unsure=any(mention.unsure for mention in alike),
        )

    def apposition(self, slot: Slot) -> tuple[Span, ...] | None:
        """The spans of the mention that this one is an attribute of, if that is not in dispute."""
        return self._agreed[slot].get("apposition")

    def entity(self, part: Part) -> Entity:
        """With the details that are not in dispute, and no mentions."""
        agreed = _undisputed(self._on_entity(part), self._of_entities)
        led = list(_led(part).values())
        members = agreed.pop("members", None) or ()
        return Entity(part.key, (), **agreed, members=members, note=_notes(led), unsure=any(e.unsure for e in led))

    def disputes(self, part: Part, spans: tuple[Span, ...]) -> Iterator[Dispute]:
        for field, options in _disputed(self._on_entity(part), self._of_entities):
            yield Dispute("entity detail", part.key, spans, options, field)
        for slot in part.slots:
            for field, options in _disputed(self._opinions[slot], self._of_mentions):
                yield Dispute("mention detail", part.key, slot.spans, options, field)

    def _on_mention(self, slot: Slot) -> Opinions:
        mentions = slot.mentions.items()
        opinions: Opinions = {"head": {} if _heads_go_with_edges(slot) else {n: m.head for n, m in mentions if m.head}}
        for name, values in self._scheme.attributes.items():
            opinions[name] = {
                n: m.attributes.get(name) for n, m in mentions if name in m.attributes or len(values) == 1
            }
        targets = {n: self._slot_at[m.apposition] for n, m in mentions if m.apposition}
        # Whoever lacks the other side has had their say in the question about that mention.
        able = {n for target in targets.values() for n in target.mentions if n in slot.mentions}
        return opinions | {"apposition": {n: targets[n].spans if n in targets else None for n in able}}

    def _on_entity(self, part: Part) -> Opinions:
        led = _led(part)
        if not led:  # it follows another part, whichever layer is right
            return {}
        opinions: Opinions = {
            field: {n: value for n, entity in led.items() if (value := getattr(entity, field))}
            for field in ("name", "type", "speaker", "kb_id")
        }
        members = {n: tuple(sorted(self._leaders[n, key].key for key in e.members)) for n, e in led.items()}
        return opinions | {"members": members}


def _heads_go_with_edges(slot: Slot) -> bool:
    """Whether the layers that have the same edges have the same head, so that choosing edges settles it."""
    headed = {(mention.span, mention.head) for mention in slot.mentions.values() if mention.head}
    return len(headed) == len(dict(headed))


def _led(part: Part) -> dict[int, Entity]:
    """The layers' entities that the part leads: only those describe it."""
    return {n: entity for n, entity in sorted(part.entities.items()) if part.follows[n] is part}


def _undisputed(opinions: Opinions, asked: set[str]) -> dict[str, Any]:
    return {
        field: _commonest(value for _, value in sorted(values.items()))
        for field, values in opinions.items()
        if values and (field not in asked or len(set(values.values())) == 1)
    }


def _disputed(opinions: Opinions, asked: set[str]) -> Iterator[tuple[str, tuple[Option, ...]]]:
    for field, values in opinions.items():
        if field in asked and len(set(values.values())) > 1:
            yield field, tuple(Option(layers, value=value) for value, layers in sides(values).items())


def _commonest(values: Iterable[Any]) -> Any:
    present = list(filter(None, values))
    return max(present, key=present.count, default=None)


def _notes(annotated: Iterable[Mention | Entity]) -> str | None:
    return "\n".join(dict.fromkeys(each.note for each in annotated if each.note)) or None


def _those(**wanted: object) -> Mapping[str, object]:
    return {name: value for name, value in wanted.items() if value}
