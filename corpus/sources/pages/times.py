"""The places in a card that may give its date."""

import re
from collections.abc import Iterator

from corpus.sources.dates import find_date, read_date
from corpus.sources.pages import vocabulary
from corpus.sources.pages.cards import Card, Part, Piece
from corpus.sources.pages.guesses import CERTAIN, LONGEST_BYLINE, Guess, is_clock, is_in_text, upward
from corpus.sources.pages.vocabulary import CHOSEN, Role

_YEAR = re.compile(r"\d{4}|\d[/.-]\d\d?[/.-]\d\d")
_OTHER_EVENT = re.compile(r"edit|modif|updated|joined|regist|member since|bearbeitet|dabei seit", re.IGNORECASE)
_DATE_ATTRIBUTE = re.compile(r"time|date|title|tooltip|content$|^ts$")


def date_guesses(card: Card, body: Part | None) -> Iterator[Guess]:
    for part in card.parts:
        chosen = "time" in part.attribute(CHOSEN)
        if (chosen or part.role is Role.DATE) and not part.verbatim and part.last - part.first < 8:
            pieces = card.pieces_of(part)
            pieces += _clock_at(card, part.last) if pieces and not chosen else []
            text = " ".join(piece.text for piece in pieces)
            if chosen or find_date(text) or _stated_date(part):
                yield _date_guess(card, part, pieces, text, CERTAIN if chosen else 1.5)
    for position, piece in enumerate(card.pieces):
        text = vocabulary.byline_of(piece.text)
        if len(text) <= LONGEST_BYLINE and not piece.part.verbatim and find_date(text):
            strength = (piece.role is Role.HEADER) - (piece.role is Role.CONTROL) - 2 * is_in_text(piece, card, body)
            clock = _clock_at(card, position + 1)
            yield _date_guess(card, piece.part, [piece, *clock], " ".join([text, *(it.text for it in clock)]), strength)


def _clock_at(card: Card, position: int) -> list[Piece]:
    """The time of day, where it follows the date as a text of its own."""
    return [piece for piece in card.pieces[position : position + 1] if is_clock(piece.text)]


def _date_guess(card: Card, part: Part, pieces: list[Piece], text: str, strength: float) -> Guess:
    stated = next(filter(None, map(_stated_date, upward(part, 2))), "")
    value = text if not stated or (":" not in stated and ":" in (read_date(text) or "")) else stated
    start = card.pieces.index(pieces[0], part.first) if pieces else part.first
    label = card.pieces[start - 1].text[-20:] if start else ""
    other_event = _OTHER_EVENT.search(f"{label if len(label) < 16 else ''} {text[:20]} {part.attribute('itemprop')}")
    return Guess(
        value,
        strength + bool(stated) + 0.5 * (":" in value) + bool(_YEAR.search(value)) - 4 * bool(other_event),
        part,
        pieces,
    )


def _stated_date(part: Part) -> str:
    """The date in an attribute, which is exact where the text says "2 days ago"."""
    names = sorted(filter(_DATE_ATTRIBUTE.search, part.tag.attrs), key=lambda name: name != "datetime")
    values = map(part.attribute, names)
    return next((value for value in values if read_date(value, day_first=True)), "")
