"""From ranked antecedents to entities. Each mention joins the entity whose mentions together are likeliest for it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from rapidfuzz.distance import Indel

from coref.resolvers.neural.ranking import Ranked
from coref.resolvers.neural.words import CLASSES, Words

# Odds are against having no antecedent. These were chosen on the dev data.
_SAME_SPEAKER_ODDS = 20.0
_TRUSTED_RULES, _TRUSTED_ODDS = ("misspelt name", "the article", "quoted i"), 2.0
_BOLDNESS = 1.3  # a factor: on real text the network is too shy of links
_MIN_NAME_WORDS, _LEAST_LIKENESS = 2, 0.7


@dataclass(eq=False, slots=True)
class Group:
    """An entity so far."""

    members: list["Member"] = field(default_factory=list)
    speaker: str | None = None
    gender: str | None = None  # "he" or "she"
    name: tuple[str, ...] = ()  # a person's, in full


@dataclass(eq=False, slots=True)
class Member:
    mention: Ranked
    chance: float  # that it belongs with the others, or alone
    rivals: list[tuple[Group, float]]  # best first


def link(mentions: Iterable[Ranked], words: Words) -> list[Group]:
    """In the order of their first mentions."""
    linker = _Linker(words)
    for mention in mentions:
        linker.add(mention)
    return list(dict.fromkeys(linker.groups.values()))


class _Linker:
    def __init__(self, words: Words) -> None:
        self._words = words
        self.groups: dict[int, Group] = {}  # by pivot
        self._spoken: dict[str, Group] = {}

    def add(self, mention: Ranked) -> None:
        kind, speaker = CLASSES[self._words.kind[mention.pivot]], self._speaker(mention.pivot)
        gender = kind if kind in ("he", "she") else None
        name = self._full_name(mention.pivot)
        odds = {
            group: value
            for group, value in self._odds(mention).items()
            if _agree(speaker, group.speaker) and _agree(gender, group.gender) and _may_be_one(name, group.name)
            if not self._is_quoted_by(mention.pivot, group)
        }
        if speaker in self._spoken:
            odds[self._spoken[speaker]] = _SAME_SPEAKER_ODDS * (1 + sum(odds.values()))
        total = 1 + sum(odds.values())
        rivals = sorted(((group, value / total) for group, value in odds.items()), key=lambda rival: -rival[1])
        if rivals and rivals[0][1] > 1 / total:
            group, chance = rivals.pop(0)
            if len(group.members) == 1:
                group.members[0].chance *= chance
        else:
            group, chance = Group(), 1 / total
        group.members.append(Member(mention, chance, rivals))
        group.speaker, group.gender = group.speaker or speaker, group.gender or gender
        group.name = group.name or name
        self.groups[mention.pivot] = group
        if speaker:
            self._spoken[speaker] = group

    def _speaker(self, pivot: int) -> str | None:
        """Whom the rules take it for: the "I" of a thread's post, or a comment's "you", "OP" or handle."""
        words = self._words
        phrase = words.phrases[pivot]
        if not phrase or words.quotation[pivot] or not words.discourse.thread.comments:
            return None
        is_addressed = words.post[pivot] and phrase.pronoun in ("you", None)
        return words.clusters[phrase].speaker if phrase.pronoun == "i" or is_addressed else None

    def _full_name(self, pivot: int) -> tuple[str, ...]:
        phrase = self._words.phrases[pivot]
        return phrase.name if phrase and phrase.kind == "PERSON" and len(phrase.name) >= _MIN_NAME_WORDS else ()

    def _is_quoted_by(self, pivot: int, group: Group) -> bool:
        """Whether the word is an "I" that the group's speaker quotes from someone else."""
        words = self._words
        if not (phrase := words.phrases[pivot]) or phrase.pronoun != "i" or not words.quotation[pivot]:
            return False
        return group.speaker == words.discourse.speakers[phrase.post] != words.clusters[phrase].speaker

    def _odds(self, mention: Ranked) -> dict[Group, float]:
        words, pivot = self._words, mention.pivot
        odds: defaultdict[Group, float] = defaultdict(float)
        for antecedent, value in mention.antecedents:
            odds[self.groups[antecedent]] += value * _BOLDNESS
        if words.rules[pivot] in _TRUSTED_RULES and (group := self.groups.get(words.antecedent[pivot])):
            odds[group] += _TRUSTED_ODDS
        return odds


def _may_be_one(name: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """The network takes any name for a nickname of another. Two full names need a word in common, if misspelt."""
    return not (name and other) or any(
        Indel.normalized_similarity(mine, theirs) >= _LEAST_LIKENESS for mine in name for theirs in other
    )


def _agree(one: str | None, other: str | None) -> bool:
    return one is None or other is None or one == other
