"""The `neural` resolver: a small head on an adapted encoder, which also sees the parse and the rules' links."""

from collections.abc import Collection, Sequence

from coref.document import Document, Span
from coref.parsing import Progress
from coref.resolvers.chains import Chain
from coref.resolvers.neural.encoding import encode
from coref.resolvers.neural.gender import other_readings
from coref.resolvers.neural.guesses import as_chains
from coref.resolvers.neural.linking import link
from coref.resolvers.neural.network import Network, blend_for
from coref.resolvers.neural.ranking import rank
from coref.resolvers.neural.reading import Reading
from coref.resolvers.neural.weights import read_model
from coref.resolvers.neural.windows import cut
from coref.resolvers.neural.words import Words
from coref.resolvers.rules.discourse import Discourse
from coref.schemes import Scheme


def find_chains(
    document: Document, scheme: Scheme, model: bytes | None = None, mentions: Collection[Span] | None = None
) -> list[Chain]:
    """`model` comes from `train`, and None means the shipped weights. With `mentions`, exactly those are linked."""
    (scaling, adapters, head), discourse = read_model(model), Discourse(document)
    if not any(discourse.passages.values()):
        return []
    words = Words(discourse)
    reading = Reading(words, encode(cut(discourse, other_readings(words)), adapters), scaling)
    ranked = rank(Network(head, reading), reading, blend_for(scheme, document.thread), mentions)
    return as_chains(link(ranked, words), words, scheme, mentions)


def train(documents: Sequence[Document], scheme: Scheme, progress: Progress | None = None) -> bytes:
    """The shipped weights, tuned to parsed documents with gold entities. This alone needs torch."""
    from coref.training.tuning import tune

    return tune(documents, scheme, progress)
