"""CEAF (Luo 2005): the similarity of the best one-to-one alignment of entities."""

from coref.metrics.assignment import best_assignment
from coref.metrics.counts import Counts
from coref.metrics.overlap import Overlap


def ceafm(table: Overlap) -> Counts:
    best = _best_total({cell: len(spans) for cell, spans in table.shared.items()})
    return Counts(best, table.key_mentions, best, table.response_mentions)


def ceafe(table: Overlap) -> Counts:
    best = _best_total(entity_similarities(table))
    return Counts(best, len(table.key), best, len(table.response))


def entity_similarities(table: Overlap) -> dict[tuple[int, int], float]:
    return {
        (k, r): 2 * len(spans) / (len(table.key[k]) + len(table.response[r])) for (k, r), spans in table.shared.items()
    }


def _best_total(similarities: dict[tuple[int, int], float]) -> float:
    return sum(similarities[cell] for cell in best_assignment(similarities))
