"""Turning linked mentions into chains, with a confidence, candidates, a type and appositions."""

from collections.abc import Collection, Iterator

import numpy as np

from coref.document import Span
from coref.resolvers.chains import Chain, Form, Guess
from coref.resolvers.neural.linking import Group, Member
from coref.resolvers.neural.network import TYPES
from coref.resolvers.neural.words import Words
from coref.resolvers.rules.guesses import apposition_chains
from coref.schemes import Scheme

_MAX_CANDIDATES = 5
_LEAST_CHANCE = 0.5  # of a mention that is alone in its entity
# The network is too sure of itself. These bring its log odds to the precision measured on the dev data.
_SLOPE, _SHIFT = 0.4, 0.18
# For each of the network's types, the kinds that the rules may refine it to. The first is for when they have none.
_KINDS = {
    "person": ("PERSON", "NORP"),
    "place": ("LOC", "GPE", "FAC"),
    "organization": ("ORG", "GPE"),
    "animal": ("ANIMAL",),
    "plant": ("PLANT",),
    "object": ("PRODUCT", "VEHICLE", "WEAPON"),
    "substance": ("SUBSTANCE",),
    "time": ("DATE",),
    "abstract": ("ABSTRACT", "MONEY", "PERCENT", "QUANTITY"),
    "event": ("EVENT",),
}


def as_chains(groups: list[Group], words: Words, scheme: Scheme, given: Collection[Span] | None) -> list[Chain]:
    ids = {group: f"e{n}" for n, group in enumerate(groups, 1) if _is_worth_showing(group, words, scheme)}
    exact = {words.trees.words(span): span for span in given or ()}
    chains = []
    for group, id in ids.items():
        guesses = tuple(_guess(member, words, ids, exact.get(member.mention.span)) for member in group.members)
        chains.append(Chain(id, guesses, _kind(group, words), words.discourse.first_posts.get(group.speaker)))
    spans = {guess.span for chain in chains for guess in chain.guesses}
    if given is not None:
        chains += _left_over([span for span in given if span not in spans])
    elif scheme.apposition:
        for phrase in words.discourse.phrases:
            if phrase.sides and phrase.span in spans and spans.isdisjoint(side.span for side in phrase.sides):
                chains += apposition_chains(phrase)
    return chains


def _is_worth_showing(group: Group, words: Words, scheme: Scheme) -> bool:
    """Where singletons are dropped anyway, a phrase that the rules know is kept for a re-ranker to link."""
    mention = group.members[0].mention
    is_spare = not scheme.singletons and words.phrases[mention.pivot] is not None
    return len(group.members) > 1 or mention.chance >= _LEAST_CHANCE or is_spare


def _guess(member: Member, words: Words, ids: dict[Group, str], span: Span | None) -> Guess:
    mention = member.mention
    rivals = [(ids[group], round(chance, 3)) for group, chance in member.rivals if group in ids and chance >= 0.001]
    return Guess(
        span or words.trees.span(*mention.span),
        words.trees.head(*mention.span),
        _form(words, mention.pivot),
        _calibrated(member.chance * mention.span_chance),
        tuple(rivals[:_MAX_CANDIDATES]),
    )


def _calibrated(chance: float) -> float:
    chance = min(max(chance, 0.001), 0.999)
    return round(float(1 / (1 + np.exp(-_SHIFT) * (1 / chance - 1) ** _SLOPE)), 3)


def _form(words: Words, pivot: int) -> Form:
    if phrase := words.phrases[pivot]:
        return phrase.form
    tag = words.trees.tags[pivot]
    return "pronoun" if tag.startswith("PRP") else "name" if tag.startswith("NNP") else "nominal"


def _kind(group: Group, words: Words) -> str:
    kinds = _KINDS[TYPES[np.argmax(sum(member.mention.types for member in group.members))]]
    phrases = (words.phrases[member.mention.pivot] for member in group.members)
    return next((phrase.kind for phrase in phrases if phrase and phrase.kind and phrase.kind in kinds), kinds[0])


def _left_over(spans: list[Span]) -> Iterator[Chain]:
    """Given mentions that have no word of their own stay alone."""
    for n, span in enumerate(spans, 1):
        yield Chain(f"s{n}", (Guess(span, span.ranges[-1], "nominal", _LEAST_CHANCE),))
