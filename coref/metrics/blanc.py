"""BLANC for predicted mentions (Luo et al. 2014): the mean of the scores on links and on non-links."""

from collections import Counter
from math import comb

from coref.metrics.counts import Counts, Score
from coref.metrics.overlap import Overlap
from coref.metrics.pairwise import pairwise


def non_links(table: Overlap) -> Counts:
    """Pairs of mentions in different entities, counted without listing them."""
    rows: Counter[int] = Counter()
    columns: Counter[int] = Counter()
    for (k, r), spans in table.shared.items():
        rows[k] += len(spans)
        columns[r] += len(spans)
    linked = pairwise(table)
    linked_by_either = sum(comb(size, 2) for size in (*rows.values(), *columns.values())) - linked.found
    kept = comb(table.shared_mentions, 2) - linked_by_either
    in_key = comb(table.key_mentions, 2) - linked.in_key
    return Counts(kept, in_key, kept, comb(table.response_mentions, 2) - linked.in_response)


def blanc(linked: Counts, apart: Counts) -> Score:
    """A kind of pair that the key does not have is left out of the mean."""
    halves = [counts.score() for counts in (linked, apart) if counts.in_key]
    if not halves:
        return Score(recall=None, precision=None, f1=0.0 if linked.in_response or apart.in_response else None)
    return Score(
        recall=sum(half["recall"] or 0 for half in halves) / len(halves),
        precision=sum(half["precision"] or 0 for half in halves) / len(halves),
        f1=sum(half["f1"] or 0 for half in halves) / len(halves),
    )
