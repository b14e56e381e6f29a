"""What a resolver finds, and how that becomes a layer in the project's scheme."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Literal

from coref.document import Document, Entity, Mention, Span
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
    "PLANT": ("plant",),
    "SUBSTANCE": ("substance",),
    "ABSTRACT": ("abstract",),
    "EVENT": ("event",),
    "DATE": ("time",),
    "TIME": ("time",),
    "MONEY": ("number",),
    "PERCENT": ("number",),
    "QUANTITY": ("number",),
}
# A scheme that has this type marks things of every kind. Any other scheme with types marks only those.
_ANY_OTHER_TYPE = "other"
_EMOJI = re.compile("[\u200d\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]+")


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


def as_entities(chains: Sequence[Chain], document: Document, scheme: Scheme, *, given: bool = False) -> list[Entity]:
    """Keep what the scheme marks, on whole tokens. Where guesses then share a span, the most confident has it.

    Mentions that the resolver was `given` stay as they are, whatever type it takes them for.
    """
    if not given:
        chains = _snapped([chain for chain in chains if not scheme.entity_types or _type(chain, scheme)], document)
    chains = _one_guess_a_span(chains)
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


def _snapped(chains: Sequence[Chain], document: Document) -> list[Chain]:
    tokens = {post: [t for s in found for t in s.tokens] for post, found in (document.sentences or {}).items()}
    texts = document.texts()

    def snap(span: Span) -> Span:
        return Span(span.post, tuple(_whole_tokens(part, tokens[span.post], texts[span.post]) for part in span.ranges))

    def snapped(guess: Guess) -> Guess:
        span, head = snap(guess.span), guess.head
        if not span.start <= head[0] < span.end:  # it was an emoji
            head = tokens[span.post][bisect_left(tokens[span.post], span.end, key=itemgetter(0)) - 1]
        return replace(guess, span=span, head=head, apposition=guess.apposition and snap(guess.apposition))

    return [replace(chain, guesses=tuple(map(snapped, chain.guesses))) for chain in chains]


def _whole_tokens(part: Range, tokens: Sequence[Range], text: str) -> Range:
    """Without emoji at the edges, which the parser takes for part of a name."""
    first = bisect_right(tokens, part[0], key=itemgetter(1))
    last = bisect_left(tokens, part[1], key=itemgetter(0)) - 1
    words = [token for token in tokens[first : last + 1] if not _EMOJI.fullmatch(text, *token)]
    return (words[0][0], words[-1][1]) if words else (tokens[first][0], tokens[last][1])


def _one_guess_a_span(chains: Sequence[Chain]) -> list[Chain]:
    by_confidence = sorted((guess for chain in chains for guess in chain.guesses), key=lambda guess: guess.confidence)
    best = {guess.span: guess for guess in by_confidence}
    kept = (replace(chain, guesses=tuple(g for g in chain.guesses if best[g.span] is g)) for chain in chains)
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
