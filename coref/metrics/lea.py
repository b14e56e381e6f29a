"""LEA (Moosavi and Strube 2016): the share of each entity's links that is kept, weighted by the entity's size."""

from coref.metrics.counts import Counts
from coref.metrics.overlap import Overlap


def lea(table: Overlap) -> Counts:
    found = right = 0.0
    for shared, in_key, in_response in table.sizes():
        if shared > 1:
            found += shared * (shared - 1) / (in_key - 1)
            right += shared * (shared - 1) / (in_response - 1)
        elif in_key == in_response == 1:  # a singleton's one link is to itself
            found += 1
            right += 1
    return Counts(found, table.key_mentions, right, table.response_mentions)
