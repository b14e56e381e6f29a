"""What the shipped weights are trained on, and for how long."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from coref.parsing import Progress, parse
from coref.resolvers.neural.likeness import Scaling
from coref.resolvers.neural.network import GUM, ONTOGUM, STYLES, WRITTEN
from coref.resolvers.neural.weights import Model
from coref.training.corpora import read_gum
from coref.training.examples import Example, encoded, make_example
from coref.training.fitting import first_weights, fit
from coref.training.occupations import occupation_documents
from coref.training.written import written_documents

_HEADS, _EPOCHS, _RATE = 3, 8, 2e-3
# An epoch has all of GUM, and these shares of the made-up texts, which would otherwise outweigh it.
_WRITTEN_SHARE, _JOBS_SHARE = 1 / 2, 1 / 2


def train_model(folder: Path, genres: Sequence[str] | None, progress: Progress) -> Model:
    """None stands for all genres. `progress` counts epochs."""
    onto = [parse(document) for document in read_gum(folder, "train", "ontogum_chains", genres)]
    texts = [encoded(document) for document in onto]
    scaling = Scaling.of(np.concatenate([encoding.states[::4] for _, encoding in texts]).astype(np.float32))
    layers = zip(texts, onto, read_gum(folder, "train", "gum_chains", genres), strict=True)
    gum = [make_example(text, scaling, {ONTOGUM: one, GUM: other}) for text, one, other in layers]
    written = [make_example(encoded(parse(made)), scaling, {WRITTEN: made}) for made in written_documents()]
    jobs = [
        make_example(encoded(parse(made)), scaling, dict.fromkeys(STYLES, made), partial=True)
        for made in occupation_documents()
    ]
    heads = []
    for seed in range(_HEADS):
        order = random.Random(seed)
        added = zip(_shares(written, _WRITTEN_SHARE, order), _shares(jobs, _JOBS_SHARE, order), strict=False)
        epochs = [[*gum, *some, *more] for some, more in islice(added, _EPOCHS)]
        heads.append(first_weights(seed))
        for epoch, weights in enumerate(fit(heads[seed], epochs, _RATE, seed), 1):
            heads[seed] = weights
            progress(seed * _EPOCHS + epoch, _HEADS * _EPOCHS)
    return Model(scaling, heads)


def _shares(examples: list[Example], share: float, order: random.Random) -> Iterator[list[Example]]:
    """Without end, and each example once before any comes again."""
    parts = round(1 / share)
    while True:
        shuffled = order.sample(examples, len(examples))
        yield from (shuffled[part::parts] for part in range(parts))
