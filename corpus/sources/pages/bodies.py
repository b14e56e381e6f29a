"""Which part of each card is the comment's text. All cards are weighed together, since one template made them."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import accumulate

from bs4 import NavigableString, PageElement, Tag

from coref.thread import Range
from corpus.sources.dates import find_date
from corpus.sources.markup import TextWriter
from corpus.sources.pages import vocabulary
from corpus.sources.pages.cards import LABEL_LENGTH, MOST, Card, Part, Piece
from corpus.sources.pages.outline import SHORT
from corpus.sources.pages.vocabulary import CHOSEN, Role

_CONTAINERS = frozenset({"div", "td", "dd", "section", "article", "span", "font", "li"})
_LINK_WEIGHT = 0.2  # most of a card's links are the template's
# The least share of all the writing that a body holds, and the most that may stand beside it.
_BODY_SHARES, _NAMED_BODY_SHARES = (0.6, 0.03), (0.45, 0.1)
_NEARLY_ALL = 0.9
# What forums add to the text itself: a signature under its rule, or a note of the last edit.
_APPENDED = re.compile(
    r"\n(?:[-_]{3,}|(?:_{17,18}\n|Last edited\b|Edited (?:.{5,40} by |\d{4}-)|Zuletzt bearbeitet|Dernière édition par)"
    r"(?s:.){0,400})\Z"
)


def find_bodies(cards: list[Card]) -> list[Part | None]:
    """The smallest part of each card that holds all its text. None where a card lacks it, as a deleted one does."""
    if any(_chosen(card) for card in cards):
        return [_chosen(card) for card in cards]
    weights = [_weigh(card) for card in cards]
    heaviest = [_heaviest_by_slot(weight) for weight in weights]
    slot = _body_slot(weights, heaviest)
    return [parts.get(slot) or _named_body(weight) for weight, parts in zip(weights, heaviest, strict=True)]


def _chosen(card: Card) -> Part | None:
    return next((part for part in card.parts if "text" in part.attribute(CHOSEN)), None)


def _weigh(card: Card) -> dict[Part, float]:
    """How much of what a person wrote is in each part."""
    totals = [0.0, *accumulate(map(_weight, card.pieces))]
    return {part: totals[part.last] - totals[part.first] for part in card.parts}


def _weight(piece: Piece) -> float:
    if piece.role not in (None, Role.BODY) and not piece.part.verbatim:
        return 0
    if piece.role is None and len(piece.text) < SHORT and (piece.fixed or find_date(piece.text)):
        return len(vocabulary.after_byline(piece.text))
    return len(piece.text) * (_LINK_WEIGHT if piece.part.linked else 1)


def _heaviest_by_slot(weight: dict[Part, float]) -> dict[str, Part]:
    parts: dict[str, Part] = {}
    for part in weight:
        if not part.verbatim and weight[part] >= weight[parts.get(part.slot, part)]:
            parts[part.slot] = part
    return parts


def _body_slot(weights: list[dict[Part, float]], heaviest: list[dict[str, Part]]) -> str:
    """The deepest slot that most cards have, that holds most of the writing, and that leaves no paragraph out."""
    held: Counter[str] = Counter()
    beside: Counter[str] = Counter()
    filled: Counter[str] = Counter()
    examples: dict[str, Part] = {}
    for weight, parts in zip(weights, heaviest, strict=True):
        loose = _loose_writing(weight)
        for slot, part in parts.items():
            held[slot] += round(weight[part])
            filled[slot] += weight[part] > 0
            beside[slot] += round(loose[part.parent] - (weight[part] if _is_loose(part) else 0))
            examples.setdefault(slot, part)

    def qualifies(slot: str) -> bool:
        part = examples[slot]
        named = part.role is Role.BODY
        least_held, most_beside = _NAMED_BODY_SHARES if named else _BODY_SHARES
        if filled[slot] < MOST * filled[""] or held[slot] < least_held * held[""]:
            return False
        in_paragraph = part.block is not None and _is_loose(part.block)
        is_box = (part.tag.name in _CONTAINERS or ">" not in slot) and not in_paragraph
        return (named or is_box) and beside[slot] <= most_beside * held[slot]

    best = ""
    for slot in sorted(filter(qualifies, examples), key=lambda slot: examples[slot].depth):
        loses_name = examples[best].role is Role.BODY and examples[slot].role is not Role.BODY
        if not loses_name or held[slot] >= _NEARLY_ALL * held[best]:
            best = slot
    return best


def _is_loose(part: Part) -> bool:
    """Whether it is something that a person's writing is made of, as opposed to a box of the template's."""
    return part.verbatim or (part.tag.name in ("p", "ul", "ol") and not part.tag.get("class"))


def _loose_writing(weight: dict[Part, float]) -> dict[Part | None, float]:
    """How much writing stands directly in each part: as bare text, paragraphs, lists or quotations."""
    loose: dict[Part | None, float] = dict([(None, 0), *weight.items()])
    for part in weight:
        if part.parent and not _is_loose(part):
            loose[part.parent] -= weight[part]
    return loose


def _named_body(weight: dict[Part, float]) -> Part | None:
    named = [part for part in reversed(weight) if part.role is Role.BODY or part.tag.name == "p"]
    best = max(named, key=weight.__getitem__, default=None)
    if best is None or not weight[best]:
        return None
    return best if best.role is Role.BODY else best.parent


def body_text(card: Card, body: Part, byline: Collection[Piece]) -> tuple[str, tuple[Range, ...]]:
    """The body's text without the byline, a subject line, controls and whatever else the template put in it."""
    pieces = card.pieces_of(body)
    inside = [piece for piece in byline if body.holds(piece.part)]
    lines = {piece.part.block for piece in inside}
    if len(inside) > 1 and (box := _byline_box(card, inside, body)):
        byline, lines = card.pieces_of(box), {box.block} - {body}
    replaced = {id(piece.string): "" for piece in pieces if _is_furniture(piece, body, lines)}
    replaced |= {id(piece.string): vocabulary.after_byline(piece.text) for piece in byline}
    text, quotes = _write(body.tag, replaced)
    appended = _APPENDED.search(text, quotes[-1][1] if quotes else 0)
    return text[: appended.start()].rstrip() if appended else text, quotes


def _byline_box(card: Card, byline: list[Piece], body: Part) -> Part | None:
    """The small element inside the body that has both the name and the date, and so none of the text."""
    box = byline[0].part
    while box.parent and not all(box.holds(piece.part) for piece in byline):
        box = box.parent
    rest = sum(len(piece.text) for piece in card.pieces_of(box) if piece not in byline)
    return box if box.last - box.first < body.last - body.first and rest < LABEL_LENGTH and not _is_loose(box) else None


def _is_furniture(piece: Piece, body: Part, byline_blocks: set[Part | None]) -> bool:
    part, text = piece.part, piece.text
    if part.verbatim:
        return text.lower().startswith("click to expand")
    if part.block in byline_blocks and (piece.fixed or (len(text) < SHORT and vocabulary.GLUE.fullmatch(text))):
        return True
    if part is body:
        return False
    if piece.role is not Role.BODY and _is_boxed_off(part, body):
        return True
    if _is_control_link(piece) or (piece.fixed and not any(map(str.isalnum, text))):
        return True
    if body.role is Role.BODY and not byline_blocks:
        return False
    # The body is only a wrapper, so its text is mixed with the template's boxes.
    if not part.usual or (part.block and _is_loose(part.block)):
        return False
    is_subject = part.block is not None and part.block is not body and re.fullmatch(r"h\d", part.block.tag.name)
    is_permalink = re.search(r"#\D*\d+$", part.attribute("href"))
    return bool(is_subject or is_permalink) or piece.role in (Role.AUTHOR, Role.DATE) or piece.fixed


def _is_control_link(piece: Piece) -> bool:
    """Anyone may write a link called "link", but not in every comment, and not one that runs a script."""
    if not piece.part.linked:
        return False
    if vocabulary.REPLY_CONTROL.fullmatch(piece.text):
        block = piece.part.block
        return piece.fixed or block is None or not _is_loose(block) or block.last - block.first == 1
    is_outside = piece.part.attribute("href").startswith("http")
    return bool(vocabulary.OTHER_CONTROL.fullmatch(piece.text)) and (piece.fixed or not is_outside)


def _is_boxed_off(part: Part | None, body: Part) -> bool:
    """Whether it lies in a header or a control inside the body."""
    while part and part is not body:
        if part.role in (Role.CONTROL, Role.HEADER):
            return True
        part = part.parent
    return False


def _write(tag: Tag, replaced: dict[int, str]) -> tuple[str, tuple[Range, ...]]:
    """A tag's contents as plain text, with some strings, given by their `id`, replaced."""
    writer = TextWriter()
    waiting: list[PageElement | tuple[str]] = [*reversed(tag.contents)]
    while waiting:
        node = waiting.pop()
        if isinstance(node, tuple):
            writer.end(*node)
        elif isinstance(node, Tag):
            writer.start(node.name, node.attrs)  # type: ignore[arg-type]
            waiting += (node.name,), *reversed(node.contents)
        elif isinstance(node, NavigableString):
            writer.data(f" {replaced[id(node)]} " if id(node) in replaced else node)
    return writer.close()
