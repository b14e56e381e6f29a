"""Pairwise F1: every two mentions of one entity are a link."""

from math import comb

from coref.metrics.counts import Counts
from coref.metrics.overlap import Chains, Overlap


def pairwise(table: Overlap) -> Counts:
    kept = links(list(table.shared.values()))
    return Counts(kept, links(table.key), kept, links(table.response))


def links(chains: Chains) -> int:
    return sum(comb(len(chain), 2) for chain in chains)
