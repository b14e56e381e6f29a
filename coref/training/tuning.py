"""Adapting the shipped heads to a project's gold."""

import random
from collections.abc import Sequence
from dataclasses import replace

from coref.document import Document, Sentence
from coref.errors import GoldthreadError
from coref.parsing import Progress
from coref.resolvers.neural.network import style_for
from coref.resolvers.neural.weights import read_weights, write_weights
from coref.schemes import Scheme
from coref.training.examples import make_example
from coref.training.fitting import fit

_EPOCHS, _RATE, _SEED = 4, 4e-4, 1
_MAX_TOKENS = 10_000  # of a document: one step of training holds all of it in memory


def tune(documents: Sequence[Document], scheme: Scheme, progress: Progress | None = None) -> bytes:
    """`progress` counts the documents as they are encoded, and then the epochs."""
    golds = [document if scheme.singletons else document.without_singletons() for document in documents]
    golds = [opening for gold in golds if gold.entities and (opening := _opening(gold))]
    if not golds:
        raise GoldthreadError("There are no entities to train on.")
    heads = list(read_weights(None))
    report, total = progress or (lambda done, total: None), len(golds) + len(heads) * _EPOCHS
    examples = []
    for gold in golds:
        examples.append(make_example({style_for(scheme): gold}))
        report(len(examples), total)
    order = random.Random(_SEED)
    for n in range(len(heads)):
        epochs = [order.sample(examples, len(examples)) for _ in range(_EPOCHS)]
        for epoch, weights in enumerate(fit(heads[n], epochs, _RATE, _SEED), 1):
            heads[n] = weights
            report(len(golds) + n * _EPOCHS + epoch, total)
    return write_weights(heads)


def _opening(parsed: Document) -> Document | None:
    """With only the sentences that end within the limit, if there are any."""
    kept: dict[str, list[Sentence]] = {}
    tokens = 0
    for post in parsed.thread.posts:
        for sentence in (parsed.sentences or {})[post.id]:
            tokens += len(sentence.tokens)
            if tokens <= _MAX_TOKENS:
                kept.setdefault(post.id, []).append(sentence)
    return replace(parsed, sentences=kept) if kept else None
