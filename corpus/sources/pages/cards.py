"""A card is one comment's own markup, without its replies, as Beautiful Soup and as a flat list of its texts."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bs4 import NavigableString, Tag

from corpus.sources.markup import BLOCKS, UNREAD, is_quotation
from corpus.sources.pages import vocabulary
from corpus.sources.pages.outline import Outline, Stretch
from corpus.sources.pages.soup import move_to_soup
from corpus.sources.pages.vocabulary import Role

MOST = 0.6  # the share of the cards that shows something to be the template's
LABEL_LENGTH = 70  # characters: a box with more holds writing
_WRAPPER_SHARE = 0.65  # of a card's text
_SKIPPED = UNREAD - {"button"} | {"br"}  # a name or a date may be a button
_GRID = frozenset({"div", "td", "tr", "span"})  # tags whose position is the template's doing, unlike a paragraph's
_NUMBERED_ID = re.compile(r"(\D+)\d+")
_HIDDEN = re.compile(r"display:\s*none")


@dataclass(slots=True, eq=False)
class Part:
    """An element of a card. Parts that fill the same place in the page's template share a slot."""

    tag: Tag
    parent: "Part | None"
    slot: str
    role: Role | None = None
    depth: int = 0
    linked: bool = False
    verbatim: bool = False  # it is in a quotation or in code, where a name or a date is not the comment's own
    first: int = 0  # its pieces are card.pieces[first:last]
    last: int = 0
    block: "Part | None" = None
    usual: bool = False  # most cards have its slot, so the template may have made it

    def attribute(self, name: str) -> str:
        return str(self.tag.attrs.get(name, ""))

    def holds(self, other: "Part") -> bool:
        return self.depth <= other.depth and self.first <= other.first and other.last <= self.last


@dataclass(slots=True, eq=False)
class Piece:
    """A stretch of text between two tags."""

    string: NavigableString
    text: str
    part: Part
    role: Role | None = None  # that of the nearest part around it that has one
    fixed: bool = False  # most cards have it, so it is the template's


@dataclass(slots=True, eq=False)
class Card:
    parts: list[Part] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)

    def pieces_of(self, part: Part) -> list[Piece]:
        return self.pieces[part.first : part.last]


def cut_out(outline: Outline, items: Sequence[Stretch]) -> list[Card]:
    """Take the items out of the page, which leaves the article, and return them as cards."""
    cards = [_card(tag) for tag in move_to_soup(outline, items)]
    _assign_roles(cards)
    _mark_recurring(cards)
    return cards


def _card(root: Tag) -> Card:
    card = Card([Part(root, None, "")])
    walk = [(card.parts[0], iter(root.contents), Counter[str]())]
    while walk:
        part, children, seen = walk[-1]
        child = next(children, None)
        if child is None:
            part.last = len(card.pieces)
            walk.pop()
        elif isinstance(child, NavigableString):
            if text := " ".join(child.split()):
                card.pieces.append(Piece(child, text, part))
        elif isinstance(child, Tag) and child.name not in _SKIPPED:
            card.parts.append(_part(child, part, seen, len(card.pieces)))
            walk.append((card.parts[-1], iter(child.contents), Counter()))
    return card


def _slot(name: str, attributes: Mapping[str, Any], parent: Part, siblings: Counter[str]) -> str:
    """By its class or its numbered id, or else by its position among the nameless `siblings` so far."""
    label = attributes.get("class") or attributes.get("itemprop") or attributes.get("data-testid") or ""
    if kind := vocabulary.kind_of(name, label):
        return kind
    if numbered := _NUMBERED_ID.fullmatch(attributes.get("id", "")):
        return f"{name}#{numbered[1]}"
    siblings[name] += 1
    return f"{parent.slot[-60:]}>{name}{siblings[name] if name in _GRID else ''}"


def _part(tag: Tag, parent: Part, siblings: Counter[str], first: int) -> Part:
    name, attributes = tag.name, tag.attrs
    is_root = parent.depth == 0 and len(parent.tag.contents) == 1
    # The root's class often tells the comment's state, such as "by-author", and all the same it has one place.
    slot = "root" if is_root else _slot(name, attributes, parent, siblings)
    role = vocabulary.naming(name, attributes).role  # type: ignore[arg-type]
    if role is not Role.BODY and ("hidden" in attributes or _HIDDEN.search(str(attributes.get("style", "")))):
        role = Role.CONTROL
    linked = parent.linked or (name == "a" and "href" in attributes)
    quoted = not is_root and is_quotation(name, attributes)  # type: ignore[arg-type]
    quoted = quoted and not vocabulary.is_unread(str(attributes.get("class", "")))
    verbatim = parent.verbatim or name in ("pre", "code") or (quoted and role is not Role.BODY)
    part = Part(tag, parent, slot, role, parent.depth + 1, linked, verbatim, first)
    part.block = part if name in BLOCKS or name == "td" else parent.block
    return part


def _assign_roles(cards: list[Card]) -> None:
    """A wrapper around the whole comment may be named for anything in it, as in "reply" or "by-member"."""
    held: Counter[tuple[str, Role | None]] = Counter()
    available: Counter[tuple[str, Role | None]] = Counter()
    times: Counter[tuple[str, Role | None]] = Counter()
    for card in cards:
        lengths = [0]
        for piece in card.pieces:
            lengths.append(lengths[-1] + len(piece.text))
        for part in card.parts:
            if part.role not in (None, Role.BODY):
                held[part.slot, part.role] += lengths[part.last] - lengths[part.first]
                available[part.slot, part.role] += lengths[-1]
                times[part.slot, part.role] += 1
    wrappers = {key for key in held if held[key] > max(_WRAPPER_SHARE * available[key], LABEL_LENGTH * times[key])}
    for card in cards:
        inherited: dict[Part | None, Role | None] = {None: None}
        for part in card.parts:
            if (part.slot, part.role) in wrappers or (
                part.role is not Role.BODY and part.last - part.first == len(card.pieces)
            ):
                part.role = None
            outer = inherited[part.parent]
            keeps_outer = outer in (Role.CONTROL, Role.AUTHOR, Role.DATE) and part.role is Role.BODY
            inherited[part] = outer if keeps_outer or part.role is None else part.role
        for piece in card.pieces:
            piece.role = inherited[piece.part]


def _mark_recurring(cards: list[Card]) -> None:
    slots = Counter(slot for card in cards for slot in {part.slot for part in card.parts})
    counts = Counter(key for card in cards for key in {(piece.part.slot, piece.text) for piece in card.pieces})
    for card in cards:
        for part in card.parts:
            part.usual = slots[part.slot] > len(cards) / 2
        for piece in card.pieces:
            piece.fixed = counts[piece.part.slot, piece.text] >= max(3, MOST * len(cards))
