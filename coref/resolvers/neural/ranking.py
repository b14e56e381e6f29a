"""Running the networks over a document: its likely mentions, each with a span and ranked antecedents."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from coref.document import Span
from coref.resolvers.neural.network import Network
from coref.resolvers.neural.pairs import edge_choices
from coref.resolvers.neural.reading import Block, Reading
from coref.resolvers.neural.shortlist import blocks, likely_pivots
from coref.resolvers.neural.trees import WordSpan

_LEAST_ODDS = 1e-4


class Ranked(NamedTuple):
    pivot: int
    span: WordSpan
    span_chance: float  # that these are its edges
    chance: float  # that it is a mention
    types: np.ndarray  # the chance of each of TYPES
    antecedents: list[tuple[int, float]]  # pivots, with their odds against having no antecedent


def rank(
    networks: list[Network], reading: Reading, blend: np.ndarray, given: Collection[Span] | None = None
) -> Iterator[Ranked]:
    """In the order of their pivots, by the networks' average. `blend` weighs the styles.

    With `given`, those are the mentions.
    """
    words = reading.words
    spans = words.trees.pivots(filter(None, map(words.trees.words, given or ())))
    known = {pivot: span for span, pivot in spans.items()}
    scores = np.mean([network.mention_scores for network in networks], axis=0)
    likely = likely_pivots(words, scores.max(axis=1))
    for mentions, candidates in blocks(words, likely if given is None else np.array(sorted(known), int)):
        antecedents = _antecedents(networks, reading, reading.block(mentions, candidates), blend)
        sides = (edge_choices(words, mentions, side) for side in (0, 1))
        lefts, rights = (_chances(network.edge_scores(edges) @ blend for network in networks) for edges in sides)
        types = _chances(network.type_scores[mentions] for network in networks)
        chances = (1 + np.tanh(scores[mentions] @ blend / 2)) / 2
        for n, pivot in enumerate(mentions.tolist()):
            if given is None:
                span = pivot - int(lefts[n].argmax()), pivot + int(rights[n].argmax())
                span_chance = float(lefts[n].max() * rights[n].max())
                yield Ranked(pivot, span, span_chance, float(chances[n]), types[n], antecedents[n])
            else:
                yield Ranked(pivot, known[pivot], 1, 1, types[n], antecedents[n])


def _antecedents(
    networks: list[Network], reading: Reading, block: Block, blend: np.ndarray
) -> list[list[tuple[int, float]]]:
    shortlist = reading.shortlist(block, np.mean([network.rough_scores(block) for network in networks], axis=0))
    with_none = (np.pad(network.link_scores(block, shortlist) @ blend, ((0, 0), (0, 1))) for network in networks)
    chances = _chances(with_none)
    odds = shortlist.in_view * chances[:, :-1] / chances[:, -1:]
    rows = zip(shortlist.antecedents.tolist(), odds.tolist(), strict=True)
    return [[pair for pair in zip(*row, strict=True) if pair[1] > _LEAST_ODDS] for row in rows]


def _chances(scores: Iterable[np.ndarray]) -> np.ndarray:
    """The mean of each network's softmax over the last axis."""
    stacked = np.array(list(scores))
    odds = np.exp((stacked - stacked.max(axis=-1, keepdims=True)).clip(-50))
    return (odds / odds.sum(axis=-1, keepdims=True)).mean(axis=0)
