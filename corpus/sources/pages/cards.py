"""A card is one comment's own markup, without its replies, as Beautiful Soup and as a flat list of its texts."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from bs4 import BeautifulSoup, NavigableString, Tag
from lxml import etree

from corpus.sources.markup import BLOCKS, UNREAD, is_emoji, is_quotation
from corpus.sources.pages import vocabulary
from corpus.sources.pages.outline import Outline, Stretch, containers
from corpus.sources.pages.vocabulary import CHOSEN, Role

_CARD = "goldthread-card"
_SKIPPED = UNREAD - {"button"} | {"br", _CARD}  # a name or a date may be a button
_BOXES = BLOCKS - {"pre", "p"}
_TELLING = {"id", "content", "datetime", "data-time", "data-timestamp", CHOSEN}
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
    """Take the items out of the page, which leaves the article, and return them as cards.

    Only this much is parsed by Beautiful Soup, which takes twenty times as long as lxml over the same markup.
    """
    starts = {item.start for item in items}
    for item, container in zip(items, containers(items), strict=True):
        if container is None:
            _drop_empty(outline, item, starts)
    markup = [_detach(outline, item) for item in reversed(items)]
    soup = BeautifulSoup("".join(reversed(markup)), "lxml", multi_valued_attributes=None)
    cards = [_card(tag) for tag in soup.find_all(_CARD)]
    _assign_roles(cards)
    _mark_recurring(cards)
    return cards


def _drop_empty(outline: Outline, item: Stretch, starts: set[int]) -> None:
    """Icons, avatars, form fields and indentation are half of a comment's markup, and say nothing."""
    for index in range(item.end - 1, item.start, -1):
        element, tag = outline.elements[index], outline.tags[index]
        if outline.parents[index] < item.start or index in starts:
            continue
        if tag in _BOXES and (element.tail or "x").isspace():
            element.tail = None
        if len(element):
            if tag in _BOXES and (element.text or "x").isspace():
                element.text = None
        elif _says_nothing(tag, outline.attributes[index], element.text):
            element.drop_tree()


def _says_nothing(tag: str, attributes: dict[str, str], text: str | None) -> bool:
    if tag == "img":
        return not is_emoji(attributes)
    # An empty div stays where it may be all that parts two lines.
    is_blank = not text or (tag == "div" and text.isspace())
    is_decoration = tag in ("span", "i", "input", "button", "source") or (tag == "div" and "class" in attributes)
    return is_blank and is_decoration and not _TELLING & attributes.keys()


def _detach(outline: Outline, item: Stretch) -> str:
    markup, index = [], item.start
    is_run = outline.ends[index] < item.end
    while index < item.end:
        element = outline.elements[index]
        # Out of their list or table, these would close the card when parsed again.
        if element.tag in ("li", "dt", "dd", "tr", "td", "tbody"):
            element.tag = "div"
        markup.append(etree.tostring(element, encoding="unicode", method="html", with_tail=is_run))
        element.clear(keep_tail=not is_run)
        element.tag = "span"
        index = outline.ends[index]
    return f"<{_CARD}>{''.join(markup)}</{_CARD}>"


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
            seen[child.name] += 1
            card.parts.append(_part(child, part, seen[child.name], len(card.pieces)))
            walk.append((card.parts[-1], iter(child.contents), Counter()))
    return card


def _part(tag: Tag, parent: Part, ordinal: int, first: int) -> Part:
    name, attributes = tag.name, tag.attrs
    label = str(attributes.get("class") or attributes.get("itemprop") or attributes.get("data-testid") or "").split()
    if label:
        slot = f"{name}.{vocabulary.without_digits(label[0])}"
    else:
        slot = f"{parent.slot[-60:]}>{name}{ordinal if name in ('div', 'td', 'tr', 'span') else ''}"
    role = vocabulary.naming(name, attributes).role  # type: ignore[arg-type]
    if role is not Role.BODY and ("hidden" in attributes or _HIDDEN.search(str(attributes.get("style", "")))):
        role = Role.CONTROL
    linked = parent.linked or (name == "a" and "href" in attributes)
    is_root = parent.depth == 0 and len(parent.tag.contents) == 1
    quoted = not is_root and is_quotation(name, attributes)  # type: ignore[arg-type]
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
    wrappers = {key for key in held if held[key] > 0.65 * available[key] and held[key] > 70 * times[key]}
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
            piece.fixed = counts[piece.part.slot, piece.text] >= max(3, 0.6 * len(cards))
