"""What the shipped weights are trained on, and for how long."""

import random
from collections.abc import Sequence
from pathlib import Path

from coref.parsing import Progress, parse
from coref.resolvers.neural.network import GUM, ONTONOTES
from coref.resolvers.neural.weights import Weights
from coref.training.corpora import read_gum
from coref.training.examples import make_example
from coref.training.fitting import first_weights, fit
from coref.training.occupations import occupation_documents

# Each head's epochs, and how many of the made-up documents join GUM in each. Longer training suits GUM, not threads.
_HEADS = ((6, 10), (8, 12))
_RATE = 2e-3


def train_heads(folder: Path, genres: Sequence[str] | None, progress: Progress) -> list[Weights]:
    """None stands for all genres. `progress` counts epochs."""
    layers = zip(*(read_gum(folder, "train", name, genres) for name in ("ontogum_chains", "gum_chains")), strict=True)
    gum = [make_example({ONTONOTES: parse(ontonotes), GUM: own}) for ontonotes, own in layers]
    jobs = [make_example({ONTONOTES: parse(made), GUM: made}, partial=True) for made in occupation_documents()]
    heads, done = [], 0
    for seed, (count, added) in enumerate(_HEADS):
        order = random.Random(seed)
        epochs = [order.sample(gum + order.sample(jobs, added), len(gum) + added) for _ in range(count)]
        heads.append(first_weights(gum, seed))
        for weights in fit(heads[seed], epochs, _RATE, seed):
            heads[seed], done = weights, done + 1
            progress(done, sum(count for count, _ in _HEADS))
    return heads
