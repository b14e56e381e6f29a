"""A guess at a card's author or date, and the choice among them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from corpus.sources.pages.cards import Card, Part, Piece
from corpus.sources.pages.vocabulary import Role

ENOUGH = 1.5  # the strength that a guess needs
CERTAIN = 100  # that of a manager's selector
LONGEST_BYLINE = 120  # characters
_FULL_SUPPORT = 2  # added where every card has a guess in the same slot
_TIME_OF_DAY = re.compile(r"\d[:h.]\d\d")


@dataclass(frozen=True, slots=True)
class Guess:
    value: str
    strength: float
    part: Part
    pieces: list[Piece]

    @property
    def slot(self) -> str:
        """A name has the same place whether or not its owner gave an address to link it to."""
        return self.part.slot.removesuffix(">a").removesuffix(">span1")


def elect(guesses: list[list[Guess]]) -> list[Guess | None]:
    """A guess is better when other cards have one in the same slot, which a name or date in someone's text has not."""
    support = Counter(slot for found in guesses for slot in {guess.slot for guess in found})

    def strength(guess: Guess) -> float:
        return guess.strength + _FULL_SUPPORT * support[guess.slot] / len(guesses)

    return [
        max((guess for guess in found if strength(guess) >= ENOUGH), key=strength, default=None) for found in guesses
    ]


def upward(part: Part | None, levels: int = 5) -> Iterator[Part]:
    while part and levels:
        yield part
        part, levels = part.parent, levels - 1


def is_in_text(piece: Piece, card: Card, body: Part | None) -> bool:
    """Whether it is in a body that, as far as can be told, holds no byline."""
    if body is None or not body.holds(piece.part):
        return False
    return len(card.pieces) - (body.last - body.first) > (0 if body.role is Role.BODY else 1)


def is_clock(text: str) -> bool:
    return len(text) < 14 and bool(_TIME_OF_DAY.search(text))
