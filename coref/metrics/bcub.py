"""B³ (Bagga and Baldwin 1998): for each mention, the share of its entity that the other side puts with it."""

from coref.metrics.counts import Counts
from coref.metrics.overlap import Overlap


def bcub(table: Overlap) -> Counts:
    found = right = 0.0
    for shared, in_key, in_response in table.sizes():
        found += shared * shared / in_key
        right += shared * shared / in_response
    return Counts(found, table.key_mentions, right, table.response_mentions)
