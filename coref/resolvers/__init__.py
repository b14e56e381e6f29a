"""Resolvers suggest a layer for a document. A new one is a module with `find_chains`, and a line in `RESOLVERS`.

`find_chains(parsed document, scheme)` returns a list of `Chain`. If the resolver's line says so, it also takes
`mentions=`, the spans to link in place of finding its own. One that can be trained takes its weights as `model=`.
"""

import os
from collections.abc import Collection
from dataclasses import dataclass
from importlib import import_module

from coref.document import Document, Span
from coref.errors import GoldthreadError
from coref.parsing import Progress, parse
from coref.resolvers.chains import Chain, as_entities
from coref.resolvers.packing import unpack
from coref.schemes import Scheme

CORENLP_URL = "GOLDTHREAD_CORENLP_URL"
# The parts that a trained model may have: the resolver's own weights, and a re-ranker of its chains.
OWN, RERANKER = "own", "reranker"


@dataclass(frozen=True)
class Resolver:
    name: str  # also of its module here, which is imported on first use
    summary: str
    languages: tuple[str, ...] = ("en",)
    takes_mentions: bool = False
    setting: str | None = None  # an environment variable that it cannot work without

    @property
    def is_ready(self) -> bool:
        return not self.setting or bool(os.environ.get(self.setting))

    def check_ready(self) -> None:
        if not self.is_ready:
            raise GoldthreadError(f"The {self.name} resolver needs the environment variable {self.setting}.")

    def check(self, language: str, *, given_mentions: bool = False) -> None:
        self.check_ready()
        if language not in self.languages:
            raise GoldthreadError(
                f"The {self.name} resolver has no suggestions for the language {language!r}: "
                f"it knows {', '.join(self.languages)}."
            )
        if given_mentions and not self.takes_mentions:
            raise GoldthreadError(f"The {self.name} resolver finds its own mentions, and cannot be given the gold's.")


RESOLVERS = {
    resolver.name: resolver
    for resolver in (
        Resolver("neural", "A trained network on RoBERTa: the most accurate, and the slowest", takes_mentions=True),
        Resolver("rules", "Deterministic sieves on spaCy's parses", takes_mentions=True),
        Resolver("pairwise", "Bengtson and Roth's mention-pair model, on mentions from a CRF", takes_mentions=True),
        Resolver("corenlp", "A Stanford CoreNLP server, which is sent each document's text", setting=CORENLP_URL),
    )
}
DEFAULT_RESOLVER = "neural"


def find_resolver(name: str) -> Resolver:
    if name.casefold() not in RESOLVERS:
        raise GoldthreadError(f"There is no resolver {name!r}. Choose from {', '.join(RESOLVERS)}.")
    return RESOLVERS[name.casefold()]


def resolve(
    document: Document,
    scheme: Scheme,
    name: str = DEFAULT_RESOLVER,
    progress: Progress | None = None,
    *,
    model: bytes | None = None,
    mentions: Collection[Span] | None = None,
) -> Document:
    """The document, parsed, with the resolver's layer in place of its own. `progress(done, total)` counts sentences."""
    find_resolver(name).check(document.language, given_mentions=mentions is not None)
    parsed = parse(document, progress)
    chains = find_chains(parsed, scheme, name, model, mentions)
    return parsed.with_entities(as_entities(chains, parsed, scheme, given=mentions is not None))


def find_chains(
    parsed: Document, scheme: Scheme, name: str, model: bytes | None = None, mentions: Collection[Span] | None = None
) -> list[Chain]:
    """`model` comes from `coref.resolvers.learning`."""
    parts = unpack(model) if model else {}
    given = {key: value for key, value in (("model", parts.get(OWN)), ("mentions", mentions)) if value is not None}
    chains = import_module(f"{__name__}.{find_resolver(name).name}").find_chains(parsed, scheme, **given)
    if RERANKER in parts:
        return import_module(f"{__name__}.pairwise").rerank(parsed, chains, parts[RERANKER], mentions)
    return chains
