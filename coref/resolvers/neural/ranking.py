"""Running the network over a document: its likely mentions, each with a span and ranked antecedents."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from coref.document import Span
from coref.resolvers.neural.network import GUM, ONTONOTES, TYPES, Network
from coref.resolvers.neural.shortlist import blocks, likely_pivots
from coref.resolvers.neural.trees import WordSpan
from coref.resolvers.neural.words import Words


class Ranked(NamedTuple):
    pivot: int
    span: WordSpan
    span_chance: float  # that these are its edges
    chance: float  # that it is a mention
    types: np.ndarray  # the chance of each of TYPES
    antecedents: list[tuple[int, float]]  # pivots, with their odds against having no antecedent


def rank(network: Network, words: Words, style: int, given: Collection[Span] | None = None) -> Iterator[Ranked]:
    """In the order of their pivots. With `given`, those are the mentions."""
    spans = words.trees.pivots(filter(None, map(words.trees.words, given or ())))
    known = {pivot: span for span, pivot in spans.items()}
    scores = network.mention_scores[:, [ONTONOTES, GUM]].max(axis=1)
    pivots = likely_pivots(words, scores) if given is None else np.array(sorted(known), int)
    for mentions, candidates in blocks(words, pivots):
        links = network.links(mentions, candidates)
        odds = np.exp(links.scores[..., style].clip(-50, 50))
        lefts, rights = (_softmax(network.edge_scores(mentions, side)[..., style]) for side in (0, 1))
        chances = 1 / (1 + np.exp(-network.mention_scores[mentions, style].clip(-50, 50)))
        types = _softmax(network.type_scores[mentions]).reshape(-1, len(TYPES))
        for n, pivot in enumerate(mentions.tolist()):
            antecedents = [
                (a, o) for a, o in zip(links.antecedents[n].tolist(), odds[n].tolist(), strict=True) if o > 1e-4
            ]
            if given is None:
                span = pivot - int(lefts[n].argmax()), pivot + int(rights[n].argmax())
                yield Ranked(
                    pivot, span, float(lefts[n].max() * rights[n].max()), float(chances[n]), types[n], antecedents
                )
            else:
                yield Ranked(pivot, known[pivot], 1, 1, types[n], antecedents)


def _softmax(scores: np.ndarray) -> np.ndarray:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)
