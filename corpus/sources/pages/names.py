"""The places in a card that may give its author."""

import re
from collections import Counter
from collections.abc import Iterator

from corpus.sources.dates import find_date
from corpus.sources.pages import vocabulary
from corpus.sources.pages.cards import Card, Part, Piece
from corpus.sources.pages.guesses import CERTAIN, ENOUGH, LONGEST_BYLINE, Guess, is_clock, is_in_text, upward
from corpus.sources.pages.outline import SHORT
from corpus.sources.pages.vocabulary import BEFORE_DATE, CHOSEN, WEEKDAY, Role

_BEFORE = re.compile(rf"(?:^|[\s|])[\W\d]*(?:{vocabulary.BEFORE_AUTHOR})[\s:]*", re.IGNORECASE)
_ENDS_WITH_BY = re.compile(rf"{_BEFORE.pattern}$", re.IGNORECASE)
_AFTER = re.compile(rf"\s*(?:{vocabulary.AFTER_AUTHOR})\W*$", re.IGNORECASE)
_LEAD_TO_DATE = re.compile(rf"(?:(?:^|[\s,(]+)(?:{BEFORE_DATE}|{WEEKDAY}|\d\d?:\d\d\S*|[ap]m))*\W*$", re.I)
_SHORT_DATE = re.compile(rf"(?:^| )(?:{BEFORE_DATE}) \d\d?[/.]\d.*")
_ANONYMOUS = re.compile(r"an[oó]n[iy]m|guest|gast", re.IGNORECASE)
_LAST_FIELD = re.compile(r"(?:[|·•–—]| -) ([^\W\d][^|·•–—:]*)$")
_WORDLESS_NAME = re.compile(r"\d{3,}|[^\x00-\x7f]+")
_FAR_DOWN = 20  # pieces: the earlier a name comes, the better, down to this one
_FIELD = re.compile(r"[^\W\d]{3,12}: \S")
_SENTENCE = re.compile(r" .*[^A-Z][.!?]$")
_STANDING = re.compile(
    r"\s*[(\[](?:not verified|guest|visitor|member|nicht überprüft|non vérifié|no verificado)[)\]]", re.IGNORECASE
)
_LONGEST_NAME, _LONGEST_LABEL = 70, 25  # characters
_MOST_NAME_WORDS = 5
_NAME_TAGS = frozenset({"a", "b", "strong", "cite"})
_ROLE_STRENGTH: dict[Role | None, float] = {Role.AUTHOR: 3, Role.HEADER: 0.5, Role.DATE: -1, Role.CONTROL: -3}


def name_guesses(card: Card, body: Part | None, date: Guess | None) -> Iterator[Guess]:
    for part in card.parts:
        if "author" in part.attribute(CHOSEN):
            pieces = card.pieces_of(part)
            yield Guess(" ".join(part.tag.get_text().split()), CERTAIN, part, pieces)
        elif name := part.attribute("data-author") or (part.depth == 1 and part.attribute("author")):
            yield Guess(name, 2.5, part, [])
    texts = ["", *(piece.text for piece in card.pieces), ""]
    for position, piece in enumerate(card.pieces):
        before, after = texts[position], texts[position + 2]
        if len(piece.text) > LONGEST_BYLINE or piece.part.verbatim or not (name := _name_in(piece, after)):
            continue
        strength = _name_strength(piece, before, after) - min(position, _FAR_DOWN) / _FAR_DOWN
        if date and (line := date.part.block) and line is piece.part.block and line is not body:
            strength += 3.5 if line.role is Role.CONTROL else 0.7  # it is the byline, whatever it is called
        if is_in_text(piece, card, body):
            is_templated = piece.part.usual and piece.part.tag.name == "span" and piece.part.attribute("class")
            strength -= 1.5 if is_templated else 3
        if body and body.holds(piece.part) and not piece.part.usual:
            strength = min(strength, ENOUGH)  # it may be a mention, which looks just like a byline
        if not any(_names_parent(earlier, piece) for earlier in card.pieces[max(0, position - 3) : position]):
            yield Guess(name, strength, piece.part, [piece])


def _names_parent(earlier: Piece, piece: Piece) -> bool:
    """Whether the piece goes on from an "In reply to"."""
    is_label = vocabulary.REPLY_TO.search(earlier.text[-20:]) and not vocabulary.REPLY_CONTROL.fullmatch(earlier.text)
    return bool(is_label) and earlier.part.block is piece.part.block and not earlier.text.lower().endswith("parent")


def _name_in(piece: Piece, after: str) -> str:
    """What is left of a text without "Posted by", "says" and a date."""
    text = piece.text
    if vocabulary.REPLY_CONTROL.fullmatch(text) or vocabulary.OTHER_CONTROL.fullmatch(text):
        return ""
    if piece.role is not Role.AUTHOR and is_clock(text):
        return ""
    if not piece.part.linked and (before := _BEFORE.search(text)):
        # "von Trapp" and "Stand by Me" are names, where they are marked as such.
        is_name = piece.role is Role.AUTHOR and before.end() < len(text) and (before.start() or text[:3] == "von")
        text = text if is_name and not find_date(text) else text[before.end() :]
    if date := find_date(text):
        head, tail = _LEAD_TO_DATE.sub("", text[: date[0]]), text[date[1] :]
        text = head or (tail.rpartition(", ")[2] if _AFTER.search(tail) else "".join(_LAST_FIELD.findall(tail)))
    elif not piece.part.linked and piece.role is not Role.AUTHOR and len(after) < SHORT and find_date(after):
        text = re.sub(rf" (?:{BEFORE_DATE})$", "", text)
    text = _STANDING.sub("", _AFTER.sub("", _SHORT_DATE.sub("", text))).strip(" ,:|•·—–»")
    text = re.sub(r"^(?:#?\d+[.)]|-) +", "", text)
    if vocabulary.GLUE.fullmatch(text) and not (piece.role is Role.AUTHOR and _WORDLESS_NAME.fullmatch(text)):
        return ""
    return text if len(text) <= _LONGEST_NAME else ""


def _name_strength(piece: Piece, before: str, after: str) -> float:
    text, is_marked = piece.text, piece.role is Role.AUTHOR
    around = list(upward(piece.part, 4))
    has_date = find_date(text) is not None
    signs = (
        (2.5, _is_introduced(text, before, after)),
        (2, any(vocabulary.PROFILE_LINK.search(part.attribute("href")) for part in around if part.linked)),
        (1, has_date and _BEFORE.search(text)),
        (0.7, any(part.tag.name in _NAME_TAGS for part in around[:2])),
        (0.6, has_date and not is_marked),
        (0.3, any(part.role is Role.AUTHOR for part in around[:2])),
        (-1, piece.role in (None, Role.BODY) and _SENTENCE.search(text)),
        (-1, is_marked and any(part.role is Role.CONTROL for part in around)),  # "Ann likes this"
        (-1.5, not has_date and text.count(" ") >= _MOST_NAME_WORDS),
        (-1.5, not is_marked and piece.part.attribute("href") == "#"),  # it runs a script
        (-2, text.startswith("@")),
        (-2, not is_marked and _FIELD.match(text) and not _BEFORE.match(text)),  # "Posts: 12"
        (-2, len(text) <= 2 and text.isupper() and after[:1].upper() == text[0]),  # an avatar's initials
        (-2.5, piece.fixed and not is_marked and not _ANONYMOUS.match(text)),
    )
    return _ROLE_STRENGTH.get(piece.role, 0) + sum(weight for weight, holds in signs if holds)


def _is_introduced(text: str, before: str, after: str) -> bool:
    """By words such as "Posted by" or "says". "From:" does not count, since forums put it before a place."""
    lead = _ENDS_WITH_BY.search(before[-_LONGEST_LABEL:]) or _BEFORE.match(text)
    return bool(
        (lead and "from" not in lead[0].lower()) or _AFTER.search(text[-_LONGEST_LABEL:]) or _AFTER.match(after)
    )


def shared_last_word(names: set[str]) -> str:
    """The template's "says" in any language, with the space before it. Empty if the names have none."""
    words = Counter(name[name.rfind(" ") :] for name in names if " " in name)
    word, count = max(words.items(), key=lambda item: item[1], default=("", 0))
    return word if count >= max(3, len(names) / 4) and not word[1].isupper() else ""
