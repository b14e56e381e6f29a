"""Comments' ids, and the links by which one comment names another as its parent."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import sha256

from corpus.sources.pages import vocabulary
from corpus.sources.pages.cards import Card, Part
from corpus.sources.pages.places import Place

_ID_ATTRIBUTES = ("data-comment-id", "data-commentid", "data-fullname", "thingid", "id", "data-id", "data-post-id")
_PARENT_ATTRIBUTES = ("data-parent-id", "data-parentid", "data-parent", "data-parent-comment-id", "parentid")
_ANCHOR = re.compile(r"(?:[\w-]*(?:comment|komment|post|msg|message|cmt|reply)[a-z_-]*|[cpt][-_]?)?\d+$", re.IGNORECASE)
_PERMALINK = re.compile(r"(?:#|/comments?/|/posts?[/-]|[?&](?:id|cid|p|comment|commentId)=)([\w-]+)/?$")
# A key of letters and digits, as opposed to a number with a prefix.
_KEY = re.compile(
    r"(?:t1_|\bc_)([a-z\d]{5,})$|([a-f\d]{8}(?:-?[a-f\d]{4}){3}-?[a-f\d]{4,})$|(?<![a-z\d])(?=[a-z]*\d+[a-z])([a-z\d]{6,})$",
    re.I,
)
_NAVIGATION = re.compile(r"(?:perma)?link|prev|next|root|top\b|first|start|context", re.IGNORECASE)


def own_ids(
    cards: Sequence[Card], places: Sequence[Place], permalinks: Sequence[str], *, numbered_by_database: bool
) -> list[str | None]:
    """The page's id for each comment, without a prefix such as "comment-". None where it has none.

    Numbers that start at 0 or 1 only count the comments, unless the platform is known to store them.
    """
    found = [list(_id_guesses(*card)) for card in zip(cards, places, permalinks, strict=True)]
    uses = Counter(key for guesses in found for key in {key for _, key in guesses})
    counters = {form for guesses in found for form, key in guesses if key.lstrip("0") in ("", "1")}
    distrusted = set() if numbered_by_database else counters
    forms = Counter(form for guesses in found for form in {form for form, _ in guesses})

    def is_sound(form: str, key: str) -> bool:
        # Twice is a featured comment. More often, it is the article's id or the parent's.
        is_distinct = uses[key] <= (2 if len(cards) > 2 else 1)
        is_usual = forms[form] * 2 > len(cards) or not key.isdecimal()
        return is_distinct and is_usual and form not in distrusted

    return [next((key for form, key in guesses if is_sound(form, key)), None) for guesses in found]


def derived_id(author: str | None, published: str | None, text: str) -> str:
    return sha256(f"{author}\n{published}\n{text}".encode(errors="replace")).hexdigest()[:16]


def bare_id(name: str) -> str | None:
    """The number or key in an id: 12 in "li-comment-12"."""
    if found := _KEY.search(name[-80:]):
        return found[found.lastindex or 0]
    return max(re.findall(r"\d+", name[-80:]), key=len, default=None)


def _id_guesses(card: Card, place: Place, permalink: str) -> Iterator[tuple[str, str]]:
    """Each id that may be the comment's, best first, with the form that it is written in."""
    names = [place.wrappers[0].get(attribute, "") for attribute in _ID_ATTRIBUTES]
    names += [name for name in _anchors(card) if _ANCHOR.match(name)]
    names += _PERMALINK.findall(permalink)
    names += [wrapper.get(attribute, "") for wrapper in place.wrappers[1:3] for attribute in _ID_ATTRIBUTES]
    for name in filter(None, names):
        if key := bare_id(name):
            yield vocabulary.without_digits(name.replace(key, "")), key


def _anchors(card: Card) -> Iterator[str]:
    for part in card.parts:
        if not part.verbatim and (name := part.attribute("id") or (part.tag.name == "a" and part.attribute("name"))):
            yield name


def named_parents(
    cards: Sequence[Card], bodies: Sequence[Part | None], places: Sequence[Place], ids: Sequence[str | None]
) -> list[int | None]:
    """The position of the earlier or later comment that each says it replies to, in a link or an attribute."""
    anchors = {wrapper.get("id"): position for position, place in enumerate(places) for wrapper in place.wrappers}
    anchors |= {name: position for position, card in enumerate(cards) for name in _anchors(card)}
    keys = {key: position for position, key in enumerate(ids) if key}
    parents: list[int | None] = []
    for position, (card, body, place) in enumerate(zip(cards, bodies, places, strict=True)):
        targets = (anchors.get(name, keys.get(bare_id(name) or "")) for name in _parent_names(card, body, place))
        parents.append(next((target for target in targets if target not in (None, position)), None))
    return parents


def _parent_names(card: Card, body: Part | None, place: Place) -> Iterator[str]:
    yield from filter(None, (wrapper.get(name) for wrapper in place.wrappers[:2] for name in _PARENT_ATTRIBUTES))
    for part in card.parts:
        if part.tag.name != "a" or part.verbatim or not (target := _PERMALINK.search(part.attribute("href"))):
            continue
        text = " ".join(piece.text for piece in card.pieces_of(part))
        before = card.pieces[part.first - 1].text[-30:] if part.first else ""
        names = f"{part.attribute('class')} {part.attribute('title')} {part.parent and part.parent.attribute('class')}"
        is_labelled = vocabulary.REPLY_TO.search(f"{text} {names} {before if len(before) > 7 else ''}")
        in_header = not (body and body.holds(part))
        if is_labelled or (in_header and text and "#" in target[0] and not _NAVIGATION.match(text)):
            yield target[1]


def id_in_link(url: str) -> str | None:
    """The id of the comment that a link leads to."""
    found = _PERMALINK.search(url)
    return bare_id(found[1]) if found else None
