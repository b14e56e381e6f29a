"""Running the networks over a document: its likely mentions, each with a span and ranked antecedents."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from coref.document import Span
from coref.resolvers.neural.network import GUM, IMPOSSIBLE, ONTONOTES, Network
from coref.resolvers.neural.shortlist import blocks, likely_pivots
from coref.resolvers.neural.trees import WordSpan
from coref.resolvers.neural.words import Words

_LEAST_ODDS = 1e-4


class Ranked(NamedTuple):
    pivot: int
    span: WordSpan
    span_chance: float  # that these are its edges
    chance: float  # that it is a mention
    types: np.ndarray  # the chance of each of TYPES
    antecedents: list[tuple[int, float]]  # pivots, with their odds against having no antecedent


def rank(networks: list[Network], words: Words, style: int, given: Collection[Span] | None = None) -> Iterator[Ranked]:
    """In the order of their pivots, by the networks' average. With `given`, those are the mentions."""
    spans = words.trees.pivots(filter(None, map(words.trees.words, given or ())))
    known = {pivot: span for span, pivot in spans.items()}
    scores = np.mean([network.mention_scores for network in networks], axis=0)
    likely = likely_pivots(words, scores[:, [ONTONOTES, GUM]].max(axis=1))
    for mentions, candidates in blocks(words, likely if given is None else np.array(sorted(known), int)):
        odds = _link_odds(networks, mentions, candidates, style)
        lefts, rights = (_chances(n.edge_scores(mentions, side)[..., style] for n in networks) for side in (0, 1))
        types = _chances(network.type_scores[mentions] for network in networks)
        chances = (1 + np.tanh(scores[mentions, style] / 2)) / 2
        for n, pivot in enumerate(mentions.tolist()):
            worthwhile = np.flatnonzero(odds[n] > _LEAST_ODDS)
            antecedents = list(zip(candidates[worthwhile].tolist(), odds[n, worthwhile].tolist(), strict=True))
            if given is None:
                span = pivot - int(lefts[n].argmax()), pivot + int(rights[n].argmax())
                span_chance = float(lefts[n].max() * rights[n].max())
                yield Ranked(pivot, span, span_chance, float(chances[n]), types[n], antecedents)
            else:
                yield Ranked(pivot, known[pivot], 1, 1, types[n], antecedents)


def _link_odds(networks: list[Network], mentions: np.ndarray, candidates: np.ndarray, style: int) -> np.ndarray:
    """[mention, candidate], against having no antecedent."""
    scores = np.full((len(networks), len(mentions), len(candidates) + 1), IMPOSSIBLE)
    scores[..., -1] = 0
    for own, network in zip(scores, networks, strict=True):
        links = network.links(mentions, candidates)
        np.put_along_axis(own, np.searchsorted(candidates, links.antecedents), links.scores[..., style], axis=1)
    chances = _chances(scores)
    return chances[:, :-1] / chances[:, -1:]


def _chances(scores: Iterable[np.ndarray]) -> np.ndarray:
    """The mean of each network's softmax over the last axis."""
    stacked = np.array(list(scores))
    odds = np.exp((stacked - stacked.max(axis=-1, keepdims=True)).clip(-50))
    return (odds / odds.sum(axis=-1, keepdims=True)).mean(axis=0)
