"""Aligning the layers' entities, by cutting them into the parts that no layer divides.

Parts are put in an order, the aligned ones first. A layer's entity is then led by its first part, and its other parts
follow that one. So each layer says one thing about each part: whom it follows. Following only ever points backwards,
which is why any mix of the layers' answers makes a valid layer, and one layer's answers give that layer back.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import blake2s
from itertools import combinations

from coref.adjudication.slots import Slot
from coref.document import Entity
from coref.metrics.assignment import best_assignment

Leaders = dict[tuple[int, str], "Part"]  # by layer and entity id


@dataclass(eq=False)
class Part:
    key: str  # from its first span: it tells nothing of the layers, and outlasts changes to other parts
    slots: list[Slot]
    voters: tuple[int, ...]
    entities: dict[int, Entity]  # by layer. A voter that is not here has none of these mentions
    follows: dict[int, "Part"] = field(default_factory=dict)  # by layer: itself, where it leads

    @property
    def is_missed(self) -> bool:
        return len(self.entities) < len(self.voters)


def cut_into_parts(slots: Sequence[Slot]) -> tuple[list[Part], Leaders]:
    parts: list[Part] = []
    leaders: Leaders = {}
    for group in _aligned_first(_undivided(slots)):
        whole = _part(group)
        is_known = any((n, entity.id) in leaders for n, entity in whole.entities.items())
        # Each mention that someone missed of a known entity is a judgement of its own. A missed entity is one.
        for part in [_part([slot]) for slot in group] if whole.is_missed and is_known else [whole]:
            part.follows = {n: leaders.setdefault((n, entity.id), part) for n, entity in part.entities.items()}
            leader, *others = set(part.follows.values())
            if leader is part or others or part.is_missed:
                parts.append(part)
            else:  # in posts that only some layers saw
                leader.slots.extend(part.slots)
    return parts, leaders


def _part(slots: list[Slot]) -> Part:
    first = slots[0]
    key = blake2s(repr(tuple(first.spans[0])).encode(), digest_size=6).hexdigest()
    return Part(key, slots, first.voters, first.entities)


def _undivided(slots: Sequence[Slot]) -> list[list[Slot]]:
    groups = defaultdict(list)
    for slot in slots:
        groups[slot.voters, frozenset((n, entity.id) for n, entity in slot.entities.items())].append(slot)
    return list(groups.values())


def _aligned_first(groups: list[list[Slot]]) -> list[list[Slot]]:
    """First those that nobody missed, then those that most layers saw, then those where aligned entities meet."""
    numbers: dict[tuple[int, str], int] = {}
    shared: defaultdict[tuple[int, int], Counter[tuple[int, int]]] = defaultdict(Counter)
    meetings = []
    for group in groups:
        entities = [(n, numbers.setdefault((n, e.id), len(numbers))) for n, e in sorted(group[0].entities.items())]
        meetings.append([((m, n), (one, other)) for (m, one), (n, other) in combinations(entities, 2)])
        for layers, cell in meetings[-1]:
            shared[layers][cell] += len(group)
    aligned = {cell for weights in shared.values() for cell in best_assignment(dict(weights))}

    def rank(n: int) -> tuple[int, ...]:
        voters, found = len(groups[n][0].voters), len(groups[n][0].entities)
        return voters - found, -voters, -sum(cell in aligned for _, cell in meetings[n]), -len(groups[n])

    return [groups[n] for n in sorted(range(len(groups)), key=rank)]
