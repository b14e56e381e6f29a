"""Carrying an adjudicator's work over to a new plan, after the layers have changed."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import fields, replace

from coref.adjudication.disputes import Dispute, Option
from coref.adjudication.plan import Plan
from coref.document import Document, Entity, Mention, Span
from coref.metrics.assignment import best_assignment

_DETAILS = [field.name for field in fields(Entity) if field.name not in ("id", "mentions")]


def same_questions(old_plan: Plan, new_plan: Plan) -> Iterator[tuple[Dispute, Dispute]]:
    """Each new dispute that offers no answer that an old one did not, as (old, new)."""
    old_part = {span: key for key, spans in old_plan.spans.items() for span in spans}
    was = {key: {old_part[s] for s in spans if s in old_part} for key, spans in new_plan.spans.items()}
    asked = defaultdict(list)
    for old in old_plan.disputes:
        for part in _parts_in(old) if old.topic == "link" else [old.part]:
            asked[old.topic, old.field, part].append(old)

    def is_same_answer(old: Option, new: Option) -> bool:
        if old.value != new.value or {m.span for m in old.mentions} != {m.span for m in new.mentions}:
            return False
        return old.follows in was[new.follows] if new.follows else old.follows is None

    def is_same(old: Dispute, new: Dispute) -> bool:
        if new.topic == "link":  # as parts grow, the question whether A follows B may become whether B follows A
            return all(was[part] and was[part] <= _parts_in(old) for part in _parts_in(new))
        is_same_subject = new.topic == "entity detail" or not set(old.spans).isdisjoint(new.spans)
        return is_same_subject and all(any(is_same_answer(o, n) for o in old.options) for n in new.options)

    for new in new_plan.disputes:
        earlier = (old for part in sorted(was[new.part]) for old in asked[new.topic, new.field, part])
        if found := next((old for old in earlier if is_same(old, new)), None):
            yield found, new


def rebase(gold: Document, before: Document, now: Document, decided: Collection[Span], prefix: str) -> Document:
    """Merge three ways: `gold` grew out of what was agreed `before`, and takes in what is agreed `now`.

    A span stays as the gold has it if it was `decided` or edited. Entities are matched by their mentions, and keep the
    gold's ids. New ones get ids with the `prefix`, which the gold must never have had, or an undo could mistake them.
    """
    ours, base, theirs = ({m.span: m for _, m in layer.mentions()} for layer in (gold, before, now))
    our_ids, base_ids, their_ids = ({m.span: e.id for e, m in layer.mentions()} for layer in (gold, before, now))
    was = _aligned((base_ids[span], our_ids[span]) for span in base if span in ours)
    kept = set(decided) | {span for span in ours | base if ours.get(span) != base.get(span)}
    kept |= {span for span in base if span in ours and was.get(base_ids[span]) != our_ids[span]}

    # The untouched mentions say which entity is which.
    untouched = [(their_ids[span], our_ids[span]) for span in theirs if span in ours and span not in kept]
    successors = _aligned(untouched)
    becomes = {entity.id: prefix + entity.id for entity in now.entities} | successors
    goes_on_as = {entity.id: entity.id for entity in gold.entities}
    goes_on_as |= {key: becomes[their] for key, their in _commonest((o, t) for t, o in untouched).items()}
    goes_on_as |= {key: key for key in successors.values()}
    # Where all of an entity's earlier mentions were decided on, its new ones go with them.
    has_untouched = {their for their, _ in untouched}
    for their, key in _commonest((their_ids[span], our_ids[span]) for span in theirs if span in ours).items():
        if their not in has_untouched:
            becomes[their] = goes_on_as[key]

    mentions: defaultdict[str, list[Mention]] = defaultdict(list)
    for span, mention in theirs.items():
        if span not in kept:
            mentions[becomes[their_ids[span]]].append(mention)
    for span, mention in ours.items():
        if span in kept:
            mentions[goes_on_as[our_ids[span]]].append(mention)

    # A member that the gold no longer has must still count as one, for its loss to count as an edit.
    earlier_ids = {entity.id: was.get(entity.id, f"{prefix}lost") for entity in before.entities}
    earlier = {was[e.id]: _renamed(e, earlier_ids) for e in before.entities if e.id in was}
    entities = {becomes[entity.id]: _renamed(entity, becomes) for entity in now.entities}
    agreed = {successors[e.id]: _renamed(e, becomes) for e in now.entities if e.id in successors}
    for entity in gold.entities:
        own = _renamed(entity, goes_on_as)
        entities[entity.id] = _merged(own, earlier.get(entity.id, Entity("", ())), agreed.get(entity.id, own))
    return gold.with_entities([_filled(entities[key], key, found) for key, found in mentions.items()])


def _parts_in(dispute: Dispute) -> set[str]:
    return {dispute.part, *(option.follows for option in dispute.options if option.follows)}


def _aligned(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """One to one, so that as many of the pairs hold as can."""
    counts = Counter(pairs)
    ids = list(dict.fromkeys(key for pair in counts for key in pair))
    number = {key: n for n, key in enumerate(ids)}
    weights = {(number[one], number[other]): count for (one, other), count in counts.items()}
    return {ids[row]: ids[column] for row, column in best_assignment(weights)}


def _commonest(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    return dict(pair for pair, _ in reversed(Counter(pairs).most_common()))


def _renamed(entity: Entity, ids: Mapping[str, str]) -> Entity:
    return replace(entity, members=tuple(sorted({ids[member] for member in entity.members if member in ids})))


def _merged(ours: Entity, base: Entity, theirs: Entity) -> Entity:
    edited = {name: getattr(ours, name) for name in _DETAILS if getattr(ours, name) != getattr(base, name)}
    return replace(theirs, **edited)


def _filled(entity: Entity, key: str, mentions: list[Mention]) -> Entity:
    return replace(entity, id=key, mentions=tuple(mentions), members=tuple(m for m in entity.members if m != key))
