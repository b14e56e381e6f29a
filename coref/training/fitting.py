"""Gradient descent on the head, and on whatever else its readings depend on."""

import random
from collections.abc import Callable, Mapping, Sequence

import torch

from coref.resolvers.neural.arrays import Weights
from coref.resolvers.neural.network import Network
from coref.resolvers.neural.reading import Reading
from coref.training.examples import Example
from coref.training.head import TABLES
from coref.training.losses import loss
from coref.training.torch_arrays import DEVICE, TORCH

Reader = Callable[[Example, Mapping[str, torch.Tensor]], Reading]  # given the weights so far

_DECAY = 0.1
# Factors of the learning rate. A table's row is seldom used, so it needs longer steps.
_TABLE_SPEED, _ADAPTER_SPEED = 5, 1.5
_WARM_UP = 0.05
_AVERAGED = 0.15  # roughly the share of all steps that the result is an average of


def fit(
    start: Weights, epochs: Sequence[Sequence[Example]], read: Reader, rate: float, after_epoch: Callable[[], None]
) -> Weights:
    """Take a step for each example, in random order, and return the running average of the weights."""
    torch.manual_seed(0)
    torch.set_flush_denormal(True)  # tiny gradients would otherwise slow a processor many times over
    weights = {name: torch.tensor(array, device=DEVICE, requires_grad=True) for name, array in start.items()}
    averages = {name: tensor.detach().clone() for name, tensor in weights.items()}
    groups = [
        {
            "params": [tensor for name, tensor in weights.items() if _speed(name) == speed],
            "lr": rate * speed,
            "weight_decay": _DECAY / speed,
        }
        for speed in set(map(_speed, weights))
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    steps, order = sum(map(len, epochs)), random.Random(0)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min((n + 1) / steps / _WARM_UP, 1.1 - n / steps))
    for examples in epochs:
        for example in order.sample(examples, len(examples)):
            with DEVICE:
                reading = read(example, weights)
                loss(Network(weights, reading, TORCH), reading, example).backward()
            torch.nn.utils.clip_grad_norm_(weights.values(), 300)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
            for name, average in averages.items():
                average.lerp_(weights[name].detach(), min(1, 1 / (_AVERAGED * schedule.last_epoch)))
        after_epoch()
    return {name: average.cpu().numpy() for name, average in averages.items()}


def _speed(name: str) -> float:
    return _TABLE_SPEED if name in TABLES else _ADAPTER_SPEED if name.endswith((".down", ".up")) else 1
