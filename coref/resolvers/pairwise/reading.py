"""A document as the model sees it: the proposed mentions, and the few earlier ones that each may refer to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from coref.document import Document
from coref.resolvers.chains import Chain, Guess
from coref.resolvers.pairwise.wordnet import Meaning, meaning
from coref.resolvers.rules.clusters import Cluster, Clusters
from coref.resolvers.rules.discourse import Discourse, Index
from coref.resolvers.rules.phrases import Phrase
from coref.resolvers.rules.sieves import names, speakers
from coref.resolvers.rules.words import singular
from coref.thread import ARTICLE

# Bounds on the antecedents, which keep the cost in proportion to the text.
_NEAR_A_PRONOUN, _NEAR_A_NOUN, _IN_ANOTHER_POST, _WITH_A_KEY = 20, 8, 6, 5


@dataclass(eq=False, slots=True)
class Proposal:
    phrase: Phrase
    guess: Guess
    chain: Chain  # as proposed
    role: Cluster  # shared by the words for one speaker or addressee
    alias: Cluster  # shared by the spellings of one name
    lemma: str
    meaning: Meaning
    type: str
    previous: "Proposal | None" = None  # in its chain
    new: float = 0  # the tagger's chances that it is an entity's first mention, and that it is a later one
    anaphoric: float = 0

    @property
    def chance(self) -> float:
        return self.new + self.anaphoric


class Reading:
    def __init__(self, document: Document, proposed: Sequence[Chain]) -> None:
        surest_last = sorted(((g, chain) for chain in proposed for g in chain.guesses), key=lambda x: x[0].confidence)
        guesses = {guess.span: (guess, chain) for guess, chain in surest_last}
        self.discourse = discourse = Discourse(document, guesses)
        roles, aliases = Clusters(discourse.phrases), Clusters(discourse.phrases)
        speakers.link_speakers(discourse, roles)
        for sieve in (names.link_same_names, names.link_acronyms, names.link_misspelt_names):
            sieve(discourse, aliases)
        self.proposals = [
            Proposal(
                phrase,
                *guesses[phrase.span],
                roles[phrase],
                aliases[phrase],
                phrase.pronoun or singular(phrase.noun),
                meaning(phrase.noun) if phrase.form == "nominal" else Meaning(),
                _type(phrase),
            )
            for phrase in discourse.phrases
        ]
        latest: dict[int, Proposal] = {}
        for proposal in self.proposals:
            proposal.previous, latest[id(proposal.chain)] = latest.get(id(proposal.chain)), proposal

    def pairs(self, least_chance: float) -> Iterator[tuple[Proposal, list[Proposal]]]:
        """Each proposal that the tagger gives a chance, with its possible antecedents, nearest first."""
        kept = {proposal.phrase: proposal for proposal in self.proposals if proposal.chance >= least_chance}
        index = Index(self.discourse, lambda phrase: _keys(kept[phrase]) if phrase in kept else ())
        for phrase, proposal in kept.items():
            found = list(self._near(phrase, kept))
            for key in _keys(proposal):
                found += islice(index.in_context(key, phrase), 2 * _WITH_A_KEY)
                found += islice(index.latest(key, phrase), _WITH_A_KEY)
            earlier = (kept[other] for other in sorted(set(found), key=lambda other: -other.order))
            yield proposal, [other for other in earlier if _may_link(proposal, other)]

    def _near(self, phrase: Phrase, kept: dict[Phrase, Proposal]) -> Iterator[Phrase]:
        def first(phrases: Sequence[Phrase], count: int) -> Iterator[Phrase]:
            return islice(filter(kept.__contains__, phrases), count)

        count = _NEAR_A_PRONOUN if phrase.pronoun else _NEAR_A_NOUN
        yield from first(self.discourse.before(phrase, 4 * count), count)
        if phrase.post != ARTICLE:
            for post in self.discourse.context(phrase.post)[1:]:
                yield from first(self.discourse.by_post[post], _IN_ANOTHER_POST)


def _type(phrase: Phrase) -> str:
    if phrase.form == "nominal":
        return "definite" if phrase.determiner in ("the", "this", "possessive") else "indefinite"
    return {"she": "he", "you": "i", "we": "i"}.get(phrase.pronoun or "", phrase.pronoun or "name")


def _keys(proposal: Proposal) -> list[object]:
    """What it has in common with antecedents that may be far away."""
    return list(
        dict.fromkeys([proposal.lemma, *proposal.phrase.name[:3], proposal.role, proposal.alias, id(proposal.chain)])
    )


def _may_link(anaphor: Proposal, antecedent: Proposal) -> bool:
    """A non-pronoun never takes a pronoun, unless the resolver that is being re-ranked has linked them."""
    if antecedent.phrase.order >= anaphor.phrase.order:
        return False
    return bool(anaphor.phrase.pronoun or not antecedent.phrase.pronoun or anaphor.chain is antecedent.chain)
