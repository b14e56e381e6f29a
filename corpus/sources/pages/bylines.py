"""Each card's author and date."""

from dataclasses import dataclass

from corpus.sources.dates import read_dates
from corpus.sources.pages.cards import Card, Part, Piece
from corpus.sources.pages.guesses import elect, upward
from corpus.sources.pages.names import name_guesses, shared_last_word
from corpus.sources.pages.times import date_guesses


@dataclass(frozen=True, slots=True)
class Byline:
    author: str | None
    published: str | None
    written_date: str  # as the page gives it
    pieces: set[Piece]  # the texts that give the two
    permalink: str  # where the date links to


def read_bylines(cards: list[Card], bodies: list[Part | None]) -> list[Byline]:
    dates = elect([list(date_guesses(card, body)) for card, body in zip(cards, bodies, strict=True)])
    names = elect([list(name_guesses(*known)) for known in zip(cards, bodies, dates, strict=True)])
    glue = shared_last_word({name.value for name in names if name})
    published = read_dates([date.value if date else "" for date in dates])
    return [
        Byline(
            name.value.removesuffix(glue) if name else None,
            moment,
            date.value if date else "",
            {piece for guess in (name, date) if guess for piece in guess.pieces},
            next((part.attribute("href") for part in upward(date.part) if part.tag.name == "a"), "") if date else "",
        )
        for name, date, moment in zip(names, dates, published, strict=True)
    ]
