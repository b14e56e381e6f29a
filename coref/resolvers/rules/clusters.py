"""The entities so far. Sieves propose links; this is where they are checked and made."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from coref.resolvers.rules.phrases import Phrase
from coref.resolvers.rules.words import Traits

_MAX_OFFERS = 12


class Link(NamedTuple):
    antecedent: Phrase
    rule: str  # names the evidence, and is the key to its measured precision


@dataclass(eq=False, slots=True)
class Cluster:
    phrases: list[Phrase]
    traits: Traits
    kinds: Counter[str]
    name: tuple[str, ...]  # the longest
    pronouns: set[str] = field(default_factory=set)
    speaker: str | None = None

    @property
    def kind(self) -> str | None:
        """What most of its phrases were taken for."""
        return max(self.kinds, key=self.kinds.__getitem__, default=None)


def _alone(phrase: Phrase) -> Cluster:
    kinds = Counter([phrase.kind] if phrase.kind else [])
    return Cluster([phrase], phrase.traits, kinds, phrase.name, {phrase.pronoun} if phrase.pronoun else set())


class Clusters:
    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self._of = {phrase: _alone(phrase) for phrase in phrases}
        self.links: dict[Phrase, Link] = {}
        self._offered: dict[Phrase, list[Phrase]] = {}

    def __getitem__(self, phrase: Phrase) -> Cluster:
        return self._of[phrase]

    def all(self) -> list[Cluster]:
        """In the order of their first phrases."""
        return list(dict.fromkeys(self._of.values()))

    def rivals(self, phrase: Phrase) -> list[Cluster]:
        """The other clusters that were offered for it, best first."""
        offered = dict.fromkeys(self[other] for other in self._offered.get(phrase, ()))
        return [cluster for cluster in offered if cluster is not self[phrase]]

    def may_join(self, phrase: Phrase, antecedent: Phrase) -> bool:
        one, other = self[phrase], self[antecedent]
        if phrase.contains(antecedent) or (antecedent.contains(phrase) and not phrase.pronoun):
            return False
        return all(
            a is None or b is None or a == b
            for a, b in ((one.speaker, other.speaker), (one.traits.gender, other.traits.gender))
        )

    def join(self, phrase: Phrase, link: Link) -> None:
        self.links.setdefault(phrase, link)
        earlier, later = self[link.antecedent], self[phrase]
        if earlier is later:
            return
        kept, gone = (earlier, later) if len(earlier.phrases) >= len(later.phrases) else (later, earlier)
        kept.traits = Traits._make(b if a is None else a for a, b in zip(earlier.traits, later.traits, strict=True))
        kept.kinds.update(gone.kinds)
        kept.name = max(earlier.name, later.name, key=len)
        kept.speaker = earlier.speaker or later.speaker
        kept.pronouns |= gone.pronouns
        kept.phrases += gone.phrases
        for moved in gone.phrases:
            self._of[moved] = kept

    def choose(self, phrase: Phrase, links: Iterable[Link]) -> None:
        """Make the first link that is allowed, unless a surer sieve has linked the phrase, and remember the others."""
        for link in links:
            if phrase not in self.links and self.may_join(phrase, link.antecedent):
                self.join(phrase, link)
            else:
                self.offer(phrase, [link.antecedent])

    def offer(self, phrase: Phrase, antecedents: Iterable[Phrase]) -> None:
        """Remember antecedents that are too weak to link, for the annotator to choose from."""
        offered = self._offered.setdefault(phrase, [])
        for antecedent in antecedents:
            if len(offered) < _MAX_OFFERS and self[antecedent] is not self[phrase]:
                offered.append(antecedent)
