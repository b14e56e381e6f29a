"""Gradient descent on the head, on a GPU if there is one."""

import random
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch.nn import functional

from coref.resolvers.neural.likeness import VIEWS
from coref.resolvers.neural.network import STYLES, TYPES, Library, Network
from coref.resolvers.neural.pairs import EDGE_SLOTS, PAIR_SLOTS
from coref.resolvers.neural.weights import Weights
from coref.resolvers.neural.windows import ATTENTION_WIDTH, STATE_WIDTH
from coref.resolvers.neural.words import LABEL_SLOTS
from coref.training.examples import Example
from coref.training.losses import loss

_WORD, _PAIR, _SMALL, _EDGE = 256, 128, 64, 48
_TABLES = {
    "labels": (LABEL_SLOTS, _EDGE),
    "edge_features": (EDGE_SLOTS, _EDGE),
    "pair_features": (PAIR_SLOTS, _PAIR),
    "rough_features": (PAIR_SLOTS, 1),
}
_LAYERS = {
    "states": (STATE_WIDTH, _WORD),
    "label": (_EDGE, _WORD),
    "narrow": (_WORD, _SMALL),
    "context": (5 * _SMALL, _WORD),
    "itself": (_SMALL, _WORD),
    "describe": (_WORD, _PAIR),
    "mention": (_PAIR, len(STYLES)),
    "type": (_PAIR, len(TYPES)),
    **dict.fromkeys(("pivot0", "pivot1", "edge0", "edge1"), (_WORD, _EDGE)),
    **dict.fromkeys(("edge_score0", "edge_score1"), (_EDGE, len(STYLES))),
    **dict.fromkeys(("seek", "offer"), (_WORD, _SMALL)),
    "rough_likeness": (VIEWS, 1),
    **dict.fromkeys(("match", "anaphor", "antecedent"), (_WORD, _PAIR)),
    "product": (_PAIR, _PAIR),
    "likeness": (VIEWS, _PAIR),
    "attention": (ATTENTION_WIDTH, _PAIR),
    "compare": (_PAIR, _SMALL),
    "link": (_SMALL, len(STYLES)),
    "any_link": (_SMALL, 1),
}
_DROPOUT, _DECAY = 0.25, 0.1
_TABLE_SPEED = 5  # a row is seldom used, so it needs longer steps
_WARM_UP = 0.05
_AVERAGED = 0.15  # roughly the share of all steps that the result is an average of


def first_weights(seed: int) -> Weights:
    draw = np.random.default_rng(seed)
    weights = {name: draw.normal(0, 0.1, shape) for name, shape in _TABLES.items()}
    for name, (inputs, outputs) in _LAYERS.items():
        weights[name] = draw.normal(0, (3 * inputs) ** -0.5, (inputs, outputs))
        weights[f"{name}.bias"] = np.zeros(outputs)
    return {name: array.astype(np.float32) for name, array in weights.items()}


def fit(start: Weights, epochs: Sequence[Sequence[Example]], rate: float, seed: int) -> Iterator[Weights]:
    """Take a step for each example, in random order, and give the running average of the weights after each epoch."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.set_flush_denormal(True)  # tiny gradients would otherwise slow a processor many times over
    weights = {name: torch.tensor(array, device=device, requires_grad=True) for name, array in start.items()}
    averages = {name: tensor.detach().clone() for name, tensor in weights.items()}
    layers = [tensor for name, tensor in weights.items() if name not in _TABLES]
    tables = {
        "params": [weights[name] for name in _TABLES],
        "lr": _TABLE_SPEED * rate,
        "weight_decay": _DECAY / _TABLE_SPEED,
    }
    optimiser = torch.optim.AdamW([{"params": layers}, tables], rate, (0.9, 0.98), weight_decay=_DECAY, fused=True)
    steps = sum(map(len, epochs))
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min((n + 1) / steps / _WARM_UP, 1.1 - n / steps))
    library, order = _torch_library(device, seed), random.Random(seed)
    for examples in epochs:
        for example in order.sample(examples, len(examples)):
            with device:
                loss(Network(weights, example.reading, library), example).backward()
            torch.nn.utils.clip_grad_norm_(weights.values(), 300)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
            for name, average in averages.items():
                average.lerp_(weights[name].detach(), min(1, 1 / (_AVERAGED * schedule.last_epoch)))
        yield {name: average.cpu().numpy().copy() for name, average in averages.items()}


def _torch_library(device: torch.device, seed: int) -> Library:
    draw = np.random.default_rng(seed)

    def array(values: np.ndarray) -> torch.Tensor:
        return torch.as_tensor(values, device=device)

    # Drawing new random numbers for each mask would take as long as the rest of a step.
    masks = array((draw.random(2**23, np.float32) > _DROPOUT) / np.float32(1 - _DROPOUT))

    def dropout(x: torch.Tensor) -> torch.Tensor:
        if x.numel() >= len(masks):
            return functional.dropout(x, _DROPOUT)
        start = draw.integers(len(masks) - x.numel())
        return x * masks[start : start + x.numel()].view(x.shape)

    def rows(table: torch.Tensor, numbers: np.ndarray) -> torch.Tensor:
        return table.index_select(0, array(numbers.ravel())).view(*numbers.shape, -1)

    def summed_rows(table: torch.Tensor, numbers: np.ndarray) -> torch.Tensor:
        if table.shape[1] == 1:
            return table[:, 0].gather(0, array(numbers.ravel()).long()).view(numbers.shape).sum(dim=-1, keepdim=True)
        bags = array(numbers.reshape(-1, numbers.shape[-1])).int()
        return functional.embedding_bag(bags, table, mode="sum").view(*numbers.shape[:-1], -1)

    return Library(array, lambda x: x.detach().cpu().numpy(), torch.cat, rows, summed_rows, torch.relu, dropout)
