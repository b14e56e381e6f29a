"""The kinds of disagreement between two layers."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from coref.document import Span
from coref.metrics.assignment import best_assignment
from coref.metrics.ceaf import entity_similarities
from coref.metrics.heads import guess_head
from coref.metrics.matching import pair_up
from coref.metrics.overlap import Overlap, chain_numbers

KINDS = {
    "missed": "Missed mention",
    "boundary": "Boundary",
    "wrong_entity": "Wrong entity",
    "split": "Split or merged entity",
}


class Case(NamedTuple):
    """One mention as each of two layers has it. None: that layer does not."""

    first: Span | None
    second: Span | None
    kind: str | None = None

    @property
    def span(self) -> Span:
        return next(span for span in (self.first, self.second) if span)


def disagreements(exact: Overlap, texts: Mapping[str, str]) -> Iterator[Case]:
    """A split or merged entity is one case for each part that is split off, shown by that part's first mention."""
    matches = _same_mentions(exact, texts)
    partner = {ours: theirs for theirs, ours in matches.items()}
    yield from (Case(span, None, "missed") for chain in exact.key for span in chain if span not in partner)
    yield from (Case(None, span, "missed") for chain in exact.response for span in chain if span not in matches)
    yield from (Case(ours, theirs, "boundary") for ours, theirs in partner.items() if ours != theirs)

    table = Overlap(exact.key, exact.response, matches)
    aligned = dict(best_assignment(entity_similarities(table)))
    taken = set(aligned.values())
    for (k, r), spans in table.shared.items():
        if k not in aligned or r not in taken:
            yield Case(spans[0], partner[spans[0]], "split")
        elif aligned[k] != r:
            yield from (Case(span, partner[span], "wrong_entity") for span in spans)


def _same_mentions(exact: Overlap, texts: Mapping[str, str]) -> dict[Span, Span]:
    """Overlapping spans are one mention if their head or their entity is the same, unlike "his" and "his mother"."""
    ours, theirs = chain_numbers(exact.key), chain_numbers(exact.response)

    def same(one: Span, other: Span) -> bool:
        text = texts[one.post]
        return (ours[one], theirs[other]) in exact.shared or guess_head(one, text) == guess_head(other, text)

    return pair_up(ours, theirs, same)
