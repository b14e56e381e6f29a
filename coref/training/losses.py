"""How wrong the network is about an example."""

import numpy as np
import torch
from torch.nn import functional

from coref.resolvers.neural.network import Network
from coref.resolvers.neural.pairs import REACH, edge_choices
from coref.resolvers.neural.reading import Reading
from coref.resolvers.neural.shortlist import blocks, likely_pivots
from coref.training.examples import Example

_TYPE_WEIGHT, _ROUGH_WEIGHT, _EDGE_WEIGHT = 0.3, 0.3, 0.5


def loss(network: Network, reading: Reading, example: Example) -> torch.Tensor:
    """Summed over its words and its layers."""
    words = example.words
    marked = np.flatnonzero(sum(gold.entity for gold in example.layers.values()))
    scores = network.mention_scores.detach().cpu().numpy().max(axis=1)
    total = _link_loss(network, reading, example, np.union1d(likely_pivots(words, scores), marked))
    if example.partial or not len(marked):
        return total + 0 * network.mention_scores.sum()
    for style, gold in example.layers.items():
        is_pivot = torch.as_tensor(gold.entity > 0).float()
        total += functional.binary_cross_entropy_with_logits(
            network.mention_scores[:, style], is_pivot, reduction="sum"
        )
        total += _TYPE_WEIGHT * _choice_loss(network.type_scores, gold.type)
    for side, reach in enumerate(REACH):
        edge_scores = network.edge_scores(edge_choices(words, marked, side))
        for style, gold in example.layers.items():
            steps = gold.edges[marked, side]
            pivots = (gold.entity[marked] > 0) & (steps < reach)
            in_sentence = words.sentence[marked + (steps if side else -steps)] == words.sentence[marked]
            total += _EDGE_WEIGHT * _choice_loss(edge_scores[..., style], np.where(pivots & in_sentence, steps, -1))
    return total


def _link_loss(network: Network, reading: Reading, example: Example, pivots: np.ndarray) -> torch.Tensor:
    total = torch.zeros(())
    for mentions, candidates in blocks(reading.words, pivots):
        block, later = reading.block(mentions, candidates), mentions[:, None]
        rough_scores = network.rough_scores(block)
        shortlist = reading.shortlist(block, rough_scores.detach().cpu().numpy())
        scores, right_in_any = network.link_scores(block, shortlist), np.zeros_like(block.in_view)
        for style, gold in example.layers.items():
            entity = np.where(gold.entity[later] > 0, gold.entity[later], -1)
            right = (entity == gold.entity[candidates]) & block.in_view
            offered = (entity == gold.entity[shortlist.antecedents]) & shortlist.in_view
            # A mention whose antecedents all missed the shortlist must not learn that it has none.
            counted = offered.any(axis=1) | (~right.any(axis=1) & (not example.partial))
            total = total + _marginal_loss(scores[..., style], offered)[torch.as_tensor(counted)].sum()
            right_in_any |= right
        linked = right_in_any.any(axis=1)
        rough = _marginal_loss(rough_scores[torch.as_tensor(linked)], right_in_any[linked])
        total = total + _ROUGH_WEIGHT * rough.sum()
    return total


def _marginal_loss(scores: torch.Tensor, right: np.ndarray) -> torch.Tensor:
    """For each row, minus the log of the summed chance of its right antecedents, or of having none."""
    scores = functional.pad(scores, (1, 0))
    wrong = torch.as_tensor(~np.column_stack([~right.any(axis=1), right]))
    # Clamped, because exp() is many times slower on values that underflow.
    chances = scores.clamp(min=-30).log_softmax(dim=1)
    return -chances.masked_fill(wrong, -60).logsumexp(dim=1)


def _choice_loss(scores: torch.Tensor, right: np.ndarray) -> torch.Tensor:
    return functional.cross_entropy(scores, torch.as_tensor(right), ignore_index=-1, reduction="sum")
