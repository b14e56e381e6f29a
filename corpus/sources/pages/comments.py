"""From the items that were found on a page to its comments."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from coref.thread import Post
from corpus.sources.dates import read_date
from corpus.sources.markup import typed_quotes
from corpus.sources.pages.bodies import body_text, find_bodies
from corpus.sources.pages.bylines import read_bylines
from corpus.sources.pages.cards import Card, cut_out
from corpus.sources.pages.identities import derived_id, named_parents, own_ids
from corpus.sources.pages.outline import Outline, Stretch
from corpus.sources.pages.places import Place, find_places

_PINGBACK = re.compile(r"\b(?:ping|track)back\b", re.IGNORECASE)
_EXCERPT = re.compile(r"\[(?:…|\.\.\.)\].*\[(?:…|\.\.\.)\]", re.DOTALL)
_DELETED = re.compile(
    r"\[(?:deleted|removed|flagged|dead)\]|\W*(?:this )?(?:comment|post) (?:has been |was )?(?:deleted|removed)"
    r"(?: by (?:the |an? )?\w+(?: \w+)?)?\W*",
    re.IGNORECASE,
)


def take_comments(
    outline: Outline, items: Sequence[Stretch], *, is_sure: bool, numbered_by_database: bool
) -> list[Post]:
    """Read the items as comments, and remove them from the page. `is_sure`: a manager chose them."""
    if not items:
        return []
    places = find_places(outline, items)
    cards = cut_out(outline, items)
    bodies = find_bodies(cards)
    bylines = read_bylines(cards, bodies)
    ids = own_ids(cards, places, [byline.permalink for byline in bylines], numbered_by_database=numbered_by_database)

    comments = []
    for card, place, body, byline, own_id in zip(cards, places, bodies, bylines, ids, strict=True):
        text, quotes = body_text(card, body, byline.pieces) if body else ("", ())
        # The date is read on its own, since later comments may settle how 01/02 is meant and the id must stay.
        comment_id = own_id or derived_id(byline.author, read_date(byline.written_date), text)
        if not text or _DELETED.fullmatch(text) or _is_pingback(card, place, text):
            comments.append(Post(comment_id, "", published=byline.published, deleted=True))
        else:
            comments.append(
                Post(comment_id, text, byline.author, byline.published, quotes=quotes or typed_quotes(text))
            )
    if len(comments) < 3 and not any(comment.author or comment.published for comment in comments) and not is_sure:
        return []  # a notice such as "Log in to comment"
    named = named_parents(cards, bodies, places, ids)
    parents = [place.above if parent is None else parent for place, parent in zip(places, named, strict=True)]
    return link(comments, parents, repeatable=[own_id is None for own_id in ids])


def _is_pingback(card: Card, place: Place, text: str) -> bool:
    opening = card.pieces[0].text if card.pieces else ""
    is_labelled = opening.lower().startswith(("pingback:", "trackback:", "pingback by", "pingback from"))
    return is_labelled or bool(_PINGBACK.search(place.wrappers[0].get("class", "")) or _EXCERPT.fullmatch(text))


def link(comments: Sequence[Post], parents: Sequence[int | None], repeatable: Sequence[bool]) -> list[Post]:
    """Give the comments the parents at those positions, and drop the deleted ones that nothing replies to.

    A comment that comes twice with the page's own id and one author is shown twice, as a featured one is. With a
    derived id (`repeatable`) it was posted twice. Then, and where two people's share an id, the second gets a suffix.
    """
    seen: Counter[str] = Counter()
    authors: dict[str, str | None] = {}
    ids = []
    for comment, may_repeat in zip(comments, repeatable, strict=True):
        seen[comment.id] += 1
        is_another = may_repeat or authors.setdefault(comment.id, comment.author) != comment.author
        ids.append(f"{comment.id}-{seen[comment.id]}" if is_another and seen[comment.id] > 1 else comment.id)
    parent_of = {key: None if at is None else ids[at] for key, at in zip(ids, parents, strict=True)}
    by_id = dict(zip(ids, comments, strict=True))

    kept: set[str] = set()
    for key in (key for key, comment in by_id.items() if not comment.deleted):
        path: set[str] = set()
        current: str | None = key
        while current is not None and current not in kept:
            kept.add(current)
            path.add(current)
            if parent_of[current] in path:  # links that run in a circle
                parent_of[current] = None
            current = parent_of[current]
    return [replace(comment, id=key, parent=parent_of[key]) for key, comment in by_id.items() if key in kept]
