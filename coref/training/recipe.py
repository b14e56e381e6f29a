"""What the shipped weights are trained on, and for how long."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import count, cycle, islice
from pathlib import Path

import numpy as np
import torch

from coref.parsing import Progress, parse
from coref.resolvers.neural.encoder import load_encoder
from coref.resolvers.neural.encoding import encode
from coref.resolvers.neural.likeness import Scaling
from coref.resolvers.neural.network import GUM, ONTOGUM, STYLES, WRITTEN
from coref.resolvers.neural.reading import Reading
from coref.resolvers.neural.weights import Model
from coref.training.adapting import UpperLayers, first_adapters
from coref.training.corpora import read_gum
from coref.training.examples import Example, make_example
from coref.training.fitting import fit
from coref.training.head import first_head
from coref.training.occupations import occupation_documents
from coref.training.torch_arrays import TORCH
from coref.training.written import written_documents

# First the head learns alone, which is ten times as fast. Then it learns with the adapters.
_FIRST_EPOCHS, _FIRST_RATE = 3, 2e-3
_EPOCHS, _RATE = 5, 1e-3
# An epoch has all of GUM, and one of so many parts of the made-up texts, which would otherwise outweigh it.
_WRITTEN_PARTS, _JOBS_PARTS = 4, 2


def train_model(folder: Path, genres: Sequence[str] | None, progress: Progress) -> Model:
    """None stands for all genres. `progress` counts epochs."""
    upper = UpperLayers()  # first, since it may have to download
    layers = (read_gum(folder, "train", chains, genres) for chains in ("ontogum_chains", "gum_chains"))
    gum = [make_example(parse(one), {ONTOGUM: one, GUM: other}) for one, other in zip(*layers, strict=True)]
    written = [make_example(parse(made), {WRITTEN: made}) for made in written_documents()]
    jobs = [make_example(parse(made), dict.fromkeys(STYLES, made), partial=True) for made in occupation_documents()]
    parts = zip(_parts(written, _WRITTEN_PARTS), _parts(jobs, _JOBS_PARTS), strict=False)
    first, *epochs = ([*gum, *some, *more] for some, more in islice(parts, 1 + _EPOCHS))
    steps = count(1)

    def report() -> None:
        progress(next(steps), _FIRST_EPOCHS + _EPOCHS)

    return _with_adapters(_head_alone(first, report), upper, epochs, report)


def _head_alone(examples: list[Example], report: Callable[[], None]) -> Model:
    adapters = first_adapters()
    encodings = {example: encode(example.windows, adapters) for example in examples}
    scaling = Scaling.of(np.concatenate([each.states[::8] for each in encodings.values()], dtype=np.float32))
    readings = {example: Reading(example.words, encoding, scaling) for example, encoding in encodings.items()}
    head = fit(first_head(), [examples] * _FIRST_EPOCHS, lambda example, _: readings[example], _FIRST_RATE, report)
    return Model(scaling, adapters, head)


def _with_adapters(start: Model, upper: UpperLayers, epochs: list[list[Example]], report: Callable[[], None]) -> Model:
    @cache
    def frozen(example: Example) -> np.ndarray:
        states = [load_encoder().frozen(window.readings[0]) for window in example.windows]
        return np.concatenate(states, dtype=np.float16)

    def read(example: Example, weights: Mapping[str, torch.Tensor]) -> Reading:
        return Reading(example.words, upper.encode(example.windows, frozen(example), weights), start.scaling, TORCH)

    weights = fit(start.adapters | start.head, epochs, read, _RATE, report)
    return Model(start.scaling, *({name: weights[name] for name in part} for part in (start.adapters, start.head)))


def _parts(examples: list[Example], parts: int) -> Iterator[list[Example]]:
    """Without end, and each example once before any comes again."""
    shuffled = random.Random(0).sample(examples, len(examples))
    return cycle(shuffled[part::parts] for part in range(parts))
