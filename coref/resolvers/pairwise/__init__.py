"""The `pairwise` resolver: Bengtson and Roth's (2008) best-link mention-pair model, on mentions that a CRF picks.

It chooses among proposed mentions. Its own proposals are the parser's phrases. Given another resolver's chains as
proposals, with one more group of features, it is the re-ranker that adapts that resolver to a project.
"""

from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path

from coref.document import Document, Span
from coref.resolvers.chains import Chain, Guess
from coref.resolvers.pairwise.linking import link
from coref.resolvers.pairwise.model import Model
from coref.resolvers.pairwise.reading import Reading
from coref.resolvers.rules.discourse import Discourse
from coref.resolvers.rules.guesses import apposition_chains
from coref.schemes import Scheme


def find_chains(
    document: Document, scheme: Scheme, model: bytes | None = None, mentions: Collection[Span] | None = None
) -> list[Chain]:
    weights = Model.from_bytes(model) if model else _load(weights_file(scheme))
    reading = Reading(document, propose(document, scheme, mentions))
    return link(reading, weights, keep_all=mentions is not None)


def rerank(document: Document, chains: list[Chain], model: bytes, mentions: Collection[Span] | None) -> list[Chain]:
    return link(Reading(document, chains), Model.from_bytes(model), keep_all=mentions is not None)


def propose(document: Document, scheme: Scheme, mentions: Collection[Span] | None = None) -> list[Chain]:
    """Each phrase as a chain of its own."""

    def chains() -> Iterator[Chain]:
        for whole in Discourse(document, mentions).phrases:
            if whole.sides and scheme.apposition:
                yield from apposition_chains(whole)
            for phrase in whole.sides if whole.sides and not scheme.apposition else [whole]:
                yield Chain("", (Guess(phrase.span, phrase.head_range, phrase.form, 1),), phrase.kind)

    return list(chains())


def weights_file(scheme: Scheme) -> Path:
    """Written by `python -m benchmarks.pairwise_weights`."""
    return Path(__file__).with_name("weights") / f"{'all-mentions' if scheme.singletons else 'ontonotes'}.zip"


@cache
def _load(path: Path) -> Model:
    return Model.from_bytes(path.read_bytes())
