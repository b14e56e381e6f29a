"""Running the network over a document: its likely mentions, each with a span and ranked antecedents."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np
from scipy.special import expit, softmax

from coref.document import Span
from coref.resolvers.neural.network import Network
from coref.resolvers.neural.pairs import edge_choices
from coref.resolvers.neural.reading import Block, Reading
from coref.resolvers.neural.shortlist import blocks, likely_pivots
from coref.resolvers.neural.trees import WordSpan

_LEAST_ODDS, _MOST_LOG_ODDS = 1e-4, 50


class Ranked(NamedTuple):
    pivot: int
    span: WordSpan
    span_chance: float  # that these are its edges
    chance: float  # that it is a mention
    types: np.ndarray  # the chance of each of TYPES
    antecedents: list[tuple[int, float]]  # pivots, with their odds against having no antecedent


def rank(
    network: Network, reading: Reading, blend: np.ndarray, given: Collection[Span] | None = None
) -> Iterator[Ranked]:
    """In the order of their pivots. `blend` weighs the styles. With `given`, those are the mentions."""
    words = reading.words
    spans = words.trees.pivots(filter(None, map(words.trees.words, given or ())))
    known = {pivot: span for span, pivot in spans.items()}
    scores = network.mention_scores
    likely = likely_pivots(words, scores.max(axis=1))
    for mentions, candidates in blocks(words, likely if given is None else np.array(sorted(known), int)):
        antecedents = _antecedents(network, reading, reading.block(mentions, candidates), blend)
        sides = (edge_choices(words, mentions, side) for side in (0, 1))
        lefts, rights = (softmax(network.edge_scores(edges) @ blend, axis=1) for edges in sides)
        types = softmax(network.type_scores[mentions], axis=1)
        chances = expit(scores[mentions] @ blend)
        for n, pivot in enumerate(mentions.tolist()):
            if given is None:
                span = pivot - int(lefts[n].argmax()), pivot + int(rights[n].argmax())
                span_chance = float(lefts[n].max() * rights[n].max())
                yield Ranked(pivot, span, span_chance, float(chances[n]), types[n], antecedents[n])
            else:
                yield Ranked(pivot, known[pivot], 1, 1, types[n], antecedents[n])


def _antecedents(network: Network, reading: Reading, block: Block, blend: np.ndarray) -> list[list[tuple[int, float]]]:
    shortlist = reading.shortlist(block, network.rough_scores(block))
    scores = network.link_scores(block, shortlist) @ blend
    odds = shortlist.in_view * np.exp(scores.clip(-_MOST_LOG_ODDS, _MOST_LOG_ODDS))
    rows = zip(shortlist.antecedents.tolist(), odds.tolist(), strict=True)
    return [[pair for pair in zip(*row, strict=True) if pair[1] > _LEAST_ODDS] for row in rows]
