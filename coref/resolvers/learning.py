"""Adapting a resolver to gold documents. The result is what `resolve` takes as `model`."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.util import find_spec

from coref.document import Document
from coref.parsing import Progress, parse
from coref.resolvers import OWN, RERANKER, find_chains, find_resolver
from coref.resolvers.chains import Chain
from coref.resolvers.packing import pack
from coref.resolvers.pairwise import propose
from coref.resolvers.pairwise.features import GROUPS, RERANKING_GROUPS
from coref.schemes import Scheme
from coref.thread import Thread

# Training reads documents until it has this many tokens, which keeps it to minutes.
MAX_TOKENS = 100_000


class Learner:
    """It remembers what the resolver made of each document, as cross-validation trains on each several times."""

    def __init__(self, name: str, scheme: Scheme) -> None:
        self._name, self._scheme = find_resolver(name).name, scheme
        self._proposed: dict[Thread, list[Chain]] = {}

    def learn(self, documents: Iterable[Document], progress: Progress, *, without: str | None = None) -> bytes:
        """`pairwise` is trained anew, `without` one group of features if need be. So is the neural head, with torch.

        Any other resolver gets a re-ranker.
        """
        from coref.resolvers.pairwise.training import train  # scikit-learn is slow to import

        chosen = list(up_to(MAX_TOKENS, documents))
        if self._name == "neural" and find_spec("torch"):
            return pack({OWN: import_module("coref.resolvers.neural").train(chosen, self._scheme, progress)})
        proposed = []
        for done, document in enumerate(chosen):
            progress(done, 2 * len(chosen))
            proposed.append((document, self._proposals(document)))
        part, groups = (OWN, GROUPS) if self._name == "pairwise" else (RERANKER, RERANKING_GROUPS)
        kept = [group for group in groups if group != without]
        model = train(proposed, self._scheme, kept, lambda done, total: progress(total + done, 2 * total))
        return pack({part: model.to_bytes()})

    def _proposals(self, document: Document) -> list[Chain]:
        if document.thread not in self._proposed:
            text, scheme = document.with_entities(()), self._scheme
            found = propose(text, scheme) if self._name == "pairwise" else find_chains(text, scheme, self._name)
            self._proposed[document.thread] = found
        return self._proposed[document.thread]


def up_to(tokens: int, documents: Iterable[Document]) -> Iterator[Document]:
    """The documents, parsed, as far as the one that brings them to this many tokens."""
    for document in map(parse, documents):
        yield document
        tokens -= sum(len(sentence.tokens) for post in (document.sentences or {}).values() for sentence in post)
        if tokens <= 0:
            return
