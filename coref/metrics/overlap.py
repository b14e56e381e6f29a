"""The sparse table from which every metric is counted: which mentions each two entities share."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from coref.document import Document, Span

# A layer as the metrics see it: each entity's spans, with no span twice.
Chains = Sequence[Sequence[Span]]


def chains_of(document: Document, *, singletons: bool = True) -> list[list[Span]]:
    """A span that is in several entities stays in the first, as it does in the reference scorer."""
    owner: dict[Span, int] = {}
    for number, entity in enumerate(document.entities):
        for mention in entity.mentions:
            owner.setdefault(mention.span, number)
    chains = defaultdict(list)
    for span, number in owner.items():
        chains[number].append(span)
    return [chain for chain in chains.values() if singletons or len(chain) > 1]


def chain_numbers(chains: Chains) -> dict[Span, int]:
    return {span: number for number, chain in enumerate(chains) for span in chain}


class Overlap:
    """`shared[k, r]` has the key's spans that are in both its entity k and the response's entity r.

    `matches` gives the key's span for each matched span of the response. Without it, equal spans match.
    """

    def __init__(self, key: Chains, response: Chains, matches: Mapping[Span, Span] | None = None) -> None:
        self.key = key
        self.response = response
        self.shared: dict[tuple[int, int], list[Span]] = {}
        owners = chain_numbers(response)
        if matches is not None:
            owners = {theirs: owners[span] for span, theirs in matches.items()}
        for k, chain in enumerate(key):
            for span in chain:
                if (r := owners.get(span)) is not None:
                    self.shared.setdefault((k, r), []).append(span)
        self.key_mentions = sum(map(len, key))
        self.response_mentions = sum(map(len, response))
        self.shared_mentions = sum(map(len, self.shared.values()))

    def sizes(self) -> Iterator[tuple[int, int, int]]:
        """For each two entities that meet: how many mentions they share, the key's has, and the response's has."""
        return ((len(spans), len(self.key[k]), len(self.response[r])) for (k, r), spans in self.shared.items())
