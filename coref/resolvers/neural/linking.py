"""From ranked antecedents to entities. Each mention joins the entity whose mentions together are likeliest for it.

The training corpora have no threads, so what only a thread brings comes from the `rules` resolver here.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from coref.resolvers.neural.ranking import Ranked
from coref.resolvers.neural.words import CLASSES, Words

# Odds are against having no antecedent. These were chosen on the dev half of the threads.
_SAME_SPEAKER_ODDS = 20.0
_TRUSTED_RULES, _TRUSTED_ODDS = ("misspelt name", "the article", "quoted i"), 2.0
_RULES_AGREE = 4.0  # a factor for a link to another post
_PRONOUN_LEAVES_POST = 0.4
_YOU_MEANS_ANYONE = 0.03


@dataclass(eq=False, slots=True)
class Group:
    """An entity so far."""

    members: list["Member"] = field(default_factory=list)
    speaker: str | None = None
    gender: str | None = None  # "he" or "she"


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
        odds = {
            group: value
            for group, value in self._odds(mention).items()
            if _agree(speaker, group.speaker) and _agree(gender, group.gender)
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
            odds[self.groups[antecedent]] += value * self._thread_factor(pivot, antecedent)
        if words.rules[pivot] in _TRUSTED_RULES and (group := self.groups.get(words.antecedent[pivot])):
            odds[group] += _TRUSTED_ODDS
        return odds

    def _thread_factor(self, pivot: int, antecedent: int) -> float:
        words = self._words
        if words.post[pivot] and CLASSES[words.kind[pivot]] == "you" and not self._speaker(pivot):
            return _YOU_MEANS_ANYONE
        if words.post[antecedent] == words.post[pivot]:
            return 1
        if words.cluster[pivot] == words.cluster[antecedent] != 0:
            return _RULES_AGREE
        return _PRONOUN_LEAVES_POST if words.kind[pivot] < CLASSES.index("name") else 1


def _agree(one: str | None, other: str | None) -> bool:
    return one is None or other is None or one == other
