"""Lining layers up mention by mention."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from coref.agreement.kinds import disagreements
from coref.document import Document, Entity, Mention, Span
from coref.metrics.overlap import Overlap, chains_of
from coref.thread import Thread


@dataclass(eq=False)
class Slot:
    """One mention as each layer has it, with the same edges or not. Layers go by their number."""

    voters: tuple[int, ...]  # the layers that saw its post
    mentions: dict[int, Mention]
    entities: dict[int, Entity]

    @cached_property
    def spans(self) -> tuple[Span, ...]:
        """Ask only once it has all of its mentions."""
        return tuple(sorted({mention.span for mention in self.mentions.values()}))

    @property
    def is_agreed(self) -> bool:
        return len(self.mentions) == len(self.voters) and len(self.spans) == 1


def line_up(thread: Thread, layers: Sequence[Document], *, singletons: bool) -> list[Slot]:
    """In reading order. Each span is in one slot. A layer's own thread has the posts that it saw."""
    seen = [{post.id for post in layer.thread.posts} for layer in layers]
    voters = {post.id: tuple(n for n, posts in enumerate(seen) if post.id in posts) for post in thread.posts}
    if not singletons:
        layers = list(_without_lone_mentions(layers, voters))

    slots: dict[Span, Slot] = {}
    for n, layer in enumerate(layers):
        for entity, mention in layer.mentions():
            slot = slots.setdefault(mention.span, Slot(voters[mention.span.post], {}, {}))
            slot.mentions[n], slot.entities[n] = mention, entity

    texts = {post.id: post.text for post in thread.posts}
    for first, second in combinations(map(chains_of, layers), 2):
        for one, other, _ in disagreements(Overlap(first, second), texts):
            if one and other and slots[one].mentions.keys().isdisjoint(slots[other].mentions):
                kept, joined = slots[one], slots[other]
                kept.mentions |= joined.mentions
                kept.entities |= joined.entities
                slots.update(dict.fromkeys(joined.spans, kept))

    order = {post.id: n for n, post in enumerate(thread.posts)}
    return list(dict.fromkeys(slots[span] for span in sorted(slots, key=lambda s: (order[s.post], s.start, -s.end, s))))


def _without_lone_mentions(layers: Sequence[Document], voters: dict[str, tuple[int, ...]]) -> Iterator[Document]:
    """A singleton is worth no question, so it stays only if everyone marked it, or as one side of an apposition."""
    marked = [{mention.span for _, mention in layer.mentions()} for layer in layers]
    for layer in layers:
        apposed = {span for _, m in layer.mentions() if m.apposition for span in (m.span, m.apposition)}
        yield layer.with_entities(
            [
                entity
                for entity in layer.entities
                if len(entity.mentions) > 1
                or (span := entity.mentions[0].span) in apposed
                or all(span in marked[n] for n in voters[span.post])
            ]
        )
