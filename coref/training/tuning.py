"""Adapting the shipped heads to a project's gold."""

from collections.abc import Sequence
from dataclasses import replace

from coref.document import Document, Sentence
from coref.errors import GoldthreadError
from coref.parsing import Progress
from coref.resolvers.neural.network import blend_for
from coref.resolvers.neural.weights import Model, read_model, write_model
from coref.schemes import Scheme
from coref.training.examples import encoded, make_example
from coref.training.fitting import fit

_EPOCHS, _RATE = 4, 4e-4
_MAX_TOKENS = 10_000  # of a document: one step of training holds all of it in memory


def tune(documents: Sequence[Document], scheme: Scheme, progress: Progress | None = None) -> bytes:
    """`progress` counts the documents as they are encoded, and then the epochs."""
    golds = [document if scheme.singletons else document.without_singletons() for document in documents]
    golds = [opening for gold in golds if gold.entities and (opening := _opening(gold))]
    if not golds:
        raise GoldthreadError("There are no entities to train on.")
    shipped = read_model(None)
    heads = list(shipped.heads)
    report, total = progress or (lambda done, total: None), len(golds) + len(heads) * _EPOCHS
    examples = []
    for gold in golds:
        styles = blend_for(scheme, gold.thread).nonzero()[0].tolist()
        examples.append(make_example(encoded(gold), shipped.scaling, dict.fromkeys(styles, gold)))
        report(len(examples), total)
    for n in range(len(heads)):
        for epoch, weights in enumerate(fit(heads[n], [examples] * _EPOCHS, _RATE, n), 1):
            heads[n] = weights
            report(len(golds) + n * _EPOCHS + epoch, total)
    return write_model(Model(shipped.scaling, heads))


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
