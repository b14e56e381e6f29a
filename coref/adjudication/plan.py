"""Everything that adjudicating some layers starts from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from coref.adjudication.details import Details
from coref.adjudication.disputes import Dispute, Option, sides
from coref.adjudication.parts import Part, cut_into_parts
from coref.adjudication.slots import Slot, line_up
from coref.document import Document, Entity, Span
from coref.schemes import Scheme
from coref.thread import Thread

Spans = tuple[Span, ...]


@dataclass(frozen=True)
class Plan:
    agreed: Document  # each part is an entity of its own here, with the mentions that everyone has
    disputes: list[Dispute]  # in reading order
    spans: dict[str, Spans]  # of each part, in any layer
    entities: dict[str, Entity]  # each part's undisputed details, also if it has no agreed mention
    appositions: list[tuple[Spans, Spans]]  # undisputed, to hold as soon as both sides are mentions


def plan_adjudication(thread: Thread, layers: Sequence[Document], scheme: Scheme) -> Plan:
    """A layer's own thread has the posts that it saw. It has no say about the others."""
    slots = line_up(thread, layers, singletons=scheme.singletons)
    parts, leaders = cut_into_parts(slots)
    details = Details(scheme, slots, leaders)
    place = {span: n for n, slot in enumerate(slots) for span in slot.spans}

    spans = {p.key: tuple(sorted((s for slot in p.slots for s in slot.spans), key=place.__getitem__)) for p in parts}
    disputes = [dispute for part in parts for dispute in _disputes(part, spans[part.key], details)]
    disputes += [dispute for part in parts for dispute in details.disputes(part, spans[part.key])]
    disputes.sort(key=lambda dispute: place[dispute.spans[0]])

    appositions = {slot.spans: other for slot in slots if (other := details.apposition(slot))}
    entities = {part.key: details.entity(part) for part in parts}

    # The editor gives neighbouring numbers colours that are far apart, which the large entities need most.
    ids = {part.key: str(n) for n, part in enumerate(sorted(parts, key=lambda part: -len(part.slots)))}

    def agreed(part: Part) -> Entity:
        mentions = []
        for slot in filter(lambda slot: slot.is_agreed, part.slots):
            mention, other = details.mention(slot, slot.spans[0]), appositions.get(slot.spans)
            mentions.append(replace(mention, apposition=other[0]) if other else mention)
        members = tuple(ids[key] for key in entities[part.key].members)
        return replace(entities[part.key], id=ids[part.key], mentions=tuple(mentions), members=members)

    layer = Document(thread).with_entities(list(map(agreed, parts)))
    return Plan(layer, disputes, spans, entities, list(appositions.items()))


def _disputes(part: Part, spans: Spans, details: Details) -> Iterator[Dispute]:
    follows = {n: leader.key for n, leader in part.follows.items()}
    is_linked_alike = len(set(follows.values())) == 1
    if part.is_missed or (len(part.slots) == 1 and not part.slots[0].is_agreed and not is_linked_alike):
        yield Dispute("mention", part.key, spans, _options(part.slots, follows, details))
        return
    if not is_linked_alike:
        options = (Option(layers, follows=leader) for leader, layers in sides(follows).items())
        yield Dispute("link", part.key, spans, tuple(sorted(options, key=lambda option: option.follows == part.key)))
    for slot in part.slots:
        if not slot.is_agreed:
            yield Dispute("mention", part.key, slot.spans, _options([slot], {}, details))


def _options(slots: list[Slot], follows: dict[int, str], details: Details) -> tuple[Option, ...]:
    answers = {
        n: (tuple((slot, slot.mentions[n].span) for slot in slots if n in slot.mentions), follows.get(n))
        for n in slots[0].voters
    }
    options = [
        Option(layers, tuple(details.mention(slot, span) for slot, span in marked), leader)
        for (marked, leader), layers in sides(answers).items()
    ]
    return tuple(sorted(options, key=lambda option: not option.mentions))  # "yes" is always before "no"
