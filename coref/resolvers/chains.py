"""What a resolver finds, and how that becomes a layer in the project's scheme."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from coref.document import Entity, Mention, Span
from coref.schemes import Scheme
from coref.thread import Range

Form = Literal["name", "nominal", "pronoun"]

# What the schemes call each kind of thing, which resolvers name as spaCy does. The first name that a scheme has wins.
_TYPE_NAMES = {
    "PERSON": ("person", "PER"),
    "NORP": ("person", "PER"),
    "ORG": ("organization", "ORG"),
    "GPE": ("place", "GPE"),
    "LOC": ("place", "LOC"),
    "FAC": ("place", "FAC"),
    "VEHICLE": ("object", "VEH"),
    "WEAPON": ("object", "WEA"),
    "PRODUCT": ("object",),
    "ANIMAL": ("animal",),
    "EVENT": ("event",),
    "DATE": ("time",),
    "TIME": ("time",),
    "MONEY": ("number",),
    "PERCENT": ("number",),
    "QUANTITY": ("number",),
}
# A scheme that has this type marks things of every kind. Any other scheme with types marks only those.
_ANY_OTHER_TYPE = "other"


@dataclass(frozen=True, slots=True)
class Guess:
    """A mention as a resolver sees it, whatever the scheme."""

    span: Span
    head: Range
    form: Form
    confidence: float
    candidates: tuple[tuple[str, float], ...] = ()  # (chain id, score), best first
    apposition: Span | None = None


@dataclass(frozen=True, slots=True)
class Chain:
    id: str
    guesses: tuple[Guess, ...]
    kind: str | None = None  # a key of _TYPE_NAMES, if it is known
    speaker: str | None = None  # a post's id


def as_entities(chains: Sequence[Chain], scheme: Scheme) -> list[Entity]:
    """Keep what the scheme marks. Where guesses share a span, the most confident one has it."""
    chains = _one_guess_a_span([chain for chain in chains if not scheme.entity_types or _type(chain, scheme)])
    if not scheme.singletons:
        chains = _linked(chains, scheme)
    ids = {chain.id for chain in chains}
    return [
        Entity(
            chain.id,
            tuple(_mention(guess, ids, scheme) for guess in chain.guesses),
            type=_type(chain, scheme),
            speaker=chain.speaker,
        )
        for chain in chains
    ]


def _one_guess_a_span(chains: Sequence[Chain]) -> list[Chain]:
    best: dict[Span, Guess] = {}
    for chain in chains:
        for guess in chain.guesses:
            if guess.span not in best or guess.confidence > best[guess.span].confidence:
                best[guess.span] = guess
    kept = (
        replace(c, guesses=tuple(g for g in c.guesses if best.get(g.span) is g and best.pop(g.span))) for c in chains
    )
    return [chain for chain in kept if chain.guesses]


def _linked(chains: Sequence[Chain], scheme: Scheme) -> list[Chain]:
    """Without singletons, but for the two sides of an apposition."""
    appositions = [(g.span, g.apposition) for c in chains for g in c.guesses if scheme.apposition and g.apposition]
    sides = {span for pair in appositions for span in pair}
    return [chain for chain in chains if len(chain.guesses) > 1 or chain.guesses[0].span in sides]


def _mention(guess: Guess, ids: set[str], scheme: Scheme) -> Mention:
    return Mention(
        guess.span,
        head=guess.head if scheme.head else None,
        attributes={name: guess.form for name, values in scheme.attributes.items() if guess.form in values},
        apposition=guess.apposition if scheme.apposition else None,
        origin="model",
        confidence=guess.confidence,
        candidates=tuple(candidate for candidate in guess.candidates if candidate[0] in ids),
    )


def _type(chain: Chain, scheme: Scheme) -> str | None:
    names = (*_TYPE_NAMES.get(chain.kind or "", ()), _ANY_OTHER_TYPE)
    return next((name for name in names if name in scheme.entity_types), None)
