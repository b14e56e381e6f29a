"""What the shipped weights are trained on, and for how long."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from coref.parsing import parse
from coref.resolvers.neural.network import GUM, LITBANK, ONTONOTES
from coref.resolvers.neural.weights import Weights
from coref.training.corpora import read_gum, read_litbank
from coref.training.examples import Example, make_example
from coref.training.fitting import first_weights, fit
from coref.training.occupations import occupation_documents

EPOCHS = 20
_RATE, _SEED = 2e-3, 0
# All of GUM is in each epoch, and this many documents of the others.
_NOVELS, _OCCUPATIONS = 16, 8


def trained(folder: Path, genres: Sequence[str] | None) -> Iterator[Weights]:
    """The weights after each epoch. None stands for all genres."""
    layers = zip(*(read_gum(folder, "train", name, genres) for name in ("ontogum_chains", "gum_chains")), strict=True)
    gum = [make_example({ONTONOTES: parse(ontonotes), GUM: own}) for ontonotes, own in layers]
    novels = [make_example({LITBANK: parse(novel)}) for novel in read_litbank(folder)]
    jobs = [make_example({ONTONOTES: parse(made), GUM: made}, partial=True) for made in occupation_documents()]
    return fit(first_weights(gum, _SEED), mixed_epochs(gum, novels, jobs), _RATE, _SEED)


def mixed_epochs(gum: list[Example], novels: list[Example], jobs: list[Example]) -> list[list[Example]]:
    order = random.Random(_SEED)
    epochs = []
    for epoch in range(EPOCHS):
        examples = [*gum, *_in_turn(novels, _NOVELS, epoch), *_in_turn(jobs, _OCCUPATIONS, epoch)]
        epochs.append(order.sample(examples, len(examples)))
    return epochs


def _in_turn(examples: list[Example], count: int, epoch: int) -> list[Example]:
    return [examples[n % len(examples)] for n in range(epoch * count, (epoch + 1) * count)]
