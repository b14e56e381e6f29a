"""Each card's author and date."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from corpus.sources.dates import find_date, read_date, read_dates
from corpus.sources.pages import vocabulary
from corpus.sources.pages.cards import Card, Part, Piece
from corpus.sources.pages.outline import SHORT
from corpus.sources.pages.vocabulary import CHOSEN, Role

_BEFORE = re.compile(rf"(?:^|[\s|])[\W\d]*(?:{vocabulary.BEFORE_AUTHOR})[\s:]*", re.IGNORECASE)
_AFTER = re.compile(rf"\s*(?:{vocabulary.AFTER_AUTHOR})\W*$", re.IGNORECASE)
_WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?"
_LEAD_TO_DATE = re.compile(
    rf"(?:(?:^|[\s,(]+)(?:on|at|am|le|el|il|op|posted|{_WEEKDAY}|\d\d?:\d\d\S*|[ap]m))*\W*$", re.I
)
_ANONYMOUS = re.compile(r"an[oó]n[iy]m|guest|gast", re.IGNORECASE)
_YEAR = re.compile(r"\d{4}")
_TIME_OF_DAY = re.compile(r"\d[:h.]\d\d")
_NOT_VERIFIED = re.compile(r"\s*\((?:not verified|guest|nicht überprüft|non vérifié|no verificado)\)", re.IGNORECASE)
_EDITED = re.compile(r"edit|modif|updated|joined|regist|member since|bearbeitet|dabei seit", re.IGNORECASE)
_DATE_ATTRIBUTE = re.compile(r"time|date|title|tooltip|content$|^ts$")


@dataclass(frozen=True, slots=True)
class Byline:
    author: str | None
    published: str | None
    written_date: str  # as the page gives it
    pieces: set[Piece]  # the texts that give the two
    permalink: str  # where the date links to


def read_bylines(cards: list[Card], bodies: list[Part | None]) -> list[Byline]:
    """A guess is better when other cards have one in the same slot, which a name or date in someone's text has not."""
    names = _elect([list(_name_guesses(card, body)) for card, body in zip(cards, bodies, strict=True)])
    dates = _elect([list(_date_guesses(card, body)) for card, body in zip(cards, bodies, strict=True)])
    published = read_dates([date.value if date else "" for date in dates])
    return [
        Byline(
            name.value if name else None,
            moment,
            date.value if date else "",
            {piece for guess in (name, date) if guess for piece in guess.pieces},
            next((part.attribute("href") for part in _upward(date.part) if part.tag.name == "a"), "") if date else "",
        )
        for name, date, moment in zip(names, dates, published, strict=True)
    ]


@dataclass(frozen=True, slots=True)
class _Guess:
    value: str
    strength: float
    part: Part
    pieces: list[Piece]


def _elect(guesses: list[list[_Guess]]) -> list[_Guess | None]:
    support = Counter(slot for found in guesses for slot in {guess.part.slot for guess in found})

    def strength(guess: _Guess) -> float:
        return guess.strength + 2 * support[guess.part.slot] / len(guesses)

    return [max((guess for guess in found if strength(guess) >= 1.5), key=strength, default=None) for found in guesses]


def _upward(part: Part | None, levels: int = 5) -> Iterator[Part]:
    while part and levels:
        yield part
        part, levels = part.parent, levels - 1


def _is_in_text(piece: Piece, card: Card, body: Part | None) -> bool:
    """Whether it is in a body that, as far as can be told, holds no byline."""
    if body is None or not body.holds(piece.part):
        return False
    return len(card.pieces) - (body.last - body.first) > (0 if body.role is Role.BODY else 1)


def _name_guesses(card: Card, body: Part | None) -> Iterator[_Guess]:
    for part in card.parts:
        if "author" in part.attribute(CHOSEN):
            pieces = card.pieces_of(part)
            yield _Guess(" ".join(part.tag.get_text().split()), 100, part, pieces)
        elif name := part.attribute("data-author") or (part.depth == 1 and part.attribute("author")):
            yield _Guess(name, 2.5, part, [])
    texts = ["", *(piece.text for piece in card.pieces), ""]
    for position, piece in enumerate(card.pieces):
        if len(piece.text) > SHORT + 30 or piece.part.verbatim or not (name := _name_in(piece)):
            continue
        strength = _name_strength(piece, texts[position], texts[position + 2]) - min(position, 20) / 20
        if not any(_names_parent(earlier, piece) for earlier in card.pieces[max(0, position - 3) : position]):
            yield _Guess(name, strength - 3 * _is_in_text(piece, card, body), piece.part, [piece])


def _names_parent(earlier: Piece, piece: Piece) -> bool:
    """Whether the piece goes on from an "In reply to"."""
    is_label = vocabulary.REPLY_TO.search(earlier.text[-20:]) and not vocabulary.REPLY_CONTROL.fullmatch(earlier.text)
    return bool(is_label) and earlier.part.block is piece.part.block and not earlier.text.lower().endswith("parent")


def _name_in(piece: Piece) -> str:
    """What is left of a text without "Posted by", "says" and a date."""
    text = piece.text
    if vocabulary.REPLY_CONTROL.fullmatch(text) or vocabulary.OTHER_CONTROL.fullmatch(text):
        return ""
    if not piece.part.linked and (before := _BEFORE.search(text)):
        # "von Trapp" and "Stand by Me" are names, where they are marked as such.
        is_name = piece.role is Role.AUTHOR and before.end() < len(text) and (before.start() or text[:3] == "von")
        text = text if is_name and not find_date(text) else text[before.end() :]
    if date := find_date(text):
        head, tail = _LEAD_TO_DATE.sub("", text[: date[0]]), text[date[1] :]
        text = head or (tail.rpartition(", ")[2] if _AFTER.search(tail) else "")
    text = _NOT_VERIFIED.sub("", _AFTER.sub("", text)).strip(" ,:|•·—–»")
    text = re.sub(r"^(?:#?\d+[.)]|-) +", "", text)
    is_word = re.search(r"[^\W\d]", text) or (piece.role is Role.AUTHOR and re.fullmatch(r"\d{3,}|[^\x00-\x7f]+", text))
    return text if is_word and len(text) <= 70 and text.lower() not in ("on", "at", "am", "le", "posted") else ""


def _name_strength(piece: Piece, before: str, after: str) -> float:
    around = list(_upward(piece.part))
    tags = {part.tag.name for part in around[:2]}
    strength = {Role.AUTHOR: 3.0, Role.HEADER: 0.5, Role.CONTROL: -3.0, Role.DATE: -1.0}.get(piece.role, 0)  # type: ignore[arg-type]
    strength += 2 * any(vocabulary.PROFILE_LINK.search(part.attribute("href")) for part in around[:4])
    strength += 0.3 * any(part.role is Role.AUTHOR for part in around[:2])
    strength += 0.7 * bool(tags & {"a", "b", "strong", "cite"})
    introduced = (found := _BEFORE.search(before[-30:])) and found.end() == len(before[-30:])
    strength += 2.5 * bool(introduced or _BEFORE.match(piece.text) or _AFTER.search(piece.text) or _AFTER.match(after))
    strength -= piece.role in (None, Role.BODY) and piece.text.endswith((".", "!", "?")) and " " in piece.text
    strength -= 2 * piece.text.startswith("@")
    strength -= 2.5 * (piece.fixed and piece.role is not Role.AUTHOR and not _ANONYMOUS.match(piece.text))
    if find_date(piece.text):
        return strength + 0.6 * (piece.role is not Role.AUTHOR)
    return strength - 1.5 * (piece.text.count(" ") > 4)


def _date_guesses(card: Card, body: Part | None) -> Iterator[_Guess]:
    for part in card.parts:
        chosen = "time" in part.attribute(CHOSEN)
        if (chosen or part.role is Role.DATE) and not part.verbatim and part.last - part.first < 8:
            pieces = card.pieces_of(part)
            text = " ".join(piece.text for piece in pieces)
            if chosen or find_date(text) or _stated_date(part):
                yield _date_guess(card, part, pieces, text, 100 if chosen else 1.5)
    for position, piece in enumerate(card.pieces):
        text = vocabulary.byline_of(piece.text)
        if len(text) < SHORT + 30 and not piece.part.verbatim and find_date(text):
            strength = (piece.role is Role.HEADER) - (piece.role is Role.CONTROL) - 2 * _is_in_text(piece, card, body)
            clock = [it for it in card.pieces[position + 1 : position + 2] if _is_clock(it.text)]
            yield _date_guess(card, piece.part, [piece, *clock], " ".join([text, *(it.text for it in clock)]), strength)


def _is_clock(text: str) -> bool:
    return len(text) < 14 and bool(_TIME_OF_DAY.search(text))


def _date_guess(card: Card, part: Part, pieces: list[Piece], text: str, strength: float) -> _Guess:
    stated = next(filter(None, map(_stated_date, _upward(part, 2))), "")
    value = text if not stated or (":" not in stated and ":" in (read_date(text) or "")) else stated
    start = card.pieces.index(pieces[0], part.first) if pieces else part.first
    label = card.pieces[start - 1].text[-20:] if start else ""
    other_event = _EDITED.search(f"{label if len(label) < 16 else ''} {text[:20]} {part.attribute('itemprop')}")
    return _Guess(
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
