"""Finding mentions, whatever they are linked to."""

from coref.metrics.counts import Counts
from coref.metrics.overlap import Overlap


def mentions(table: Overlap) -> Counts:
    return Counts(table.shared_mentions, table.key_mentions, table.shared_mentions, table.response_mentions)
