"""Adapting the shipped head to a project's gold."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from coref.document import Document, Sentence
from coref.errors import GoldthreadError
from coref.parsing import Progress
from coref.resolvers.neural.encoding import encode
from coref.resolvers.neural.network import blend_for
from coref.resolvers.neural.reading import Reading
from coref.resolvers.neural.weights import read_model, write_model
from coref.schemes import Scheme
from coref.training.examples import make_example
from coref.training.fitting import fit

_EPOCHS, _RATE = 4, 4e-4
_MAX_TOKENS = 10_000  # of a document: one step of training holds all of it in memory


def tune(documents: Sequence[Document], scheme: Scheme, progress: Progress | None = None) -> bytes:
    """`progress` counts the documents as they are encoded, and then the epochs."""
    golds = [document if scheme.singletons else document.without_singletons() for document in documents]
    golds = [opening for gold in golds if gold.entities and (opening := _opening(gold))]
    if not golds:
        raise GoldthreadError("There are no entities to train on.")
    shipped, readings = read_model(None), {}
    steps, total = count(1), len(golds) + _EPOCHS

    def report() -> None:
        if progress:
            progress(next(steps), total)

    for gold in golds:
        example = make_example(gold, dict.fromkeys(blend_for(scheme, gold.thread).nonzero()[0].tolist(), gold))
        readings[example] = Reading(example.words, encode(example.windows, shipped.adapters), shipped.scaling)
        report()
    head = fit(shipped.head, [list(readings)] * _EPOCHS, lambda example, _: readings[example], _RATE, report)
    return write_model(shipped._replace(head=head))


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
