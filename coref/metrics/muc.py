"""MUC (Vilain et al. 1995): the fewest links that hold each entity together."""

from coref.metrics.counts import Counts
from coref.metrics.overlap import Overlap


def muc(table: Overlap) -> Counts:
    kept = table.shared_mentions - len(table.shared)
    return Counts(kept, table.key_mentions - len(table.key), kept, table.response_mentions - len(table.response))
