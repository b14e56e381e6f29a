"""The entities so far. Sieves propose links; this is where they are checked and made."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from coref.resolvers.rules.phrases import Phrase
from coref.resolvers.rules.words import Traits


class Link(NamedTuple):
    antecedent: Phrase
    rule: str  # names the evidence, and is the key to its measured precision


@dataclass(eq=False, slots=True)
class Cluster:
    phrases: list[Phrase]
    traits: Traits
    kind: str | None
    name: tuple[str, ...]  # the longest
    pronouns: set[str] = field(default_factory=set)
    speaker: str | None = None


class Clusters:
    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self._of = {p: Cluster([p], p.traits, p.kind, p.name, {p.pronoun} if p.pronoun else set()) for p in phrases}
        self.links: dict[Phrase, Link] = {}
        self.alternatives: dict[Phrase, list[Phrase]] = {}  # antecedents that lost, best first

    def __getitem__(self, phrase: Phrase) -> Cluster:
        return self._of[phrase]

    def all(self) -> list[Cluster]:
        """In the order of their first phrases."""
        return list(dict.fromkeys(self._of.values()))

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
        kept.kind = "PERSON" if kept.traits.gender else earlier.kind or later.kind
        kept.name = max(earlier.name, later.name, key=len)
        kept.speaker = earlier.speaker or later.speaker
        kept.pronouns |= gone.pronouns
        kept.phrases += gone.phrases
        for moved in gone.phrases:
            self._of[moved] = kept

    def choose(self, phrase: Phrase, links: Iterable[Link]) -> None:
        """Make the first link that is allowed, unless a surer sieve has linked the phrase, and remember the others."""
        for link in links:
            if not self.may_join(phrase, link.antecedent):
                continue
            if phrase not in self.links:
                self.join(phrase, link)
            elif self[link.antecedent] is not self[phrase]:
                self.alternatives.setdefault(phrase, []).append(link.antecedent)
