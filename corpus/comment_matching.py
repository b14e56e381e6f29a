"""Recognising a thread's comments among the stored ones, and adding those that are new.

Ids may differ between sources, or be mere positions that shift, so words count for more than ids do.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date

from coref.privacy.pseudonyms import is_pseudonym
from coref.speakers import is_anonymous
from coref.thread import Post, Thread, make_thread

DISTINCTIVE_LENGTH = 60  # nobody else writes this many of the same characters by chance
_TWINS_TRIED = 50  # of the comments with the same words, so that ten thousand of "+1" take no longer than others
_DAYS_OF_DOUBT = 2  # sources differ in their time zones

# A blog shows as curly quotes, dashes and an ellipsis what its export has as it was typed.
_AS_TYPED = str.maketrans(dict.fromkeys("\u2018\u2019\u201a\u2032", "'") | dict.fromkeys("“”„″", '"') | {"…": "..."})
_DASHES = re.compile("[-\u2013\u2014]+")


def characters(text: str) -> str:
    """Without white space and typography."""
    text = "".join(text.split())
    return _DASHES.sub("-", text if text.isascii() else text.translate(_AS_TYPED))


def digest(comment: Post) -> str:
    return hashlib.sha256(f"{_author(comment)}\n{characters(comment.text)}".encode()).hexdigest()


def match_comments(stored: Thread, thread: Thread) -> dict[str, str]:
    """The stored id of each of the thread's comments that is known, by its own id."""
    by_id = {comment.id: comment for comment in stored.comments}
    matches = {c.id: c.id for c in thread.comments if c.text and c.id in by_id and digest(c) == digest(by_id[c.id])}
    _match_by_words(stored, thread, matches)
    ids_hold = all(own == known for own, known in matches.items())

    taken = set(matches.values())
    for comment in thread.comments:
        old = by_id.get(comment.id)
        if old and comment.id not in matches and old.id not in taken and _is_edit(old, comment, ids_hold):
            matches[comment.id] = old.id
            taken.add(old.id)
    # A comment that one side has only as a placeholder is known by its replies.
    own = {comment.id: comment for comment in thread.comments}
    for reply in reversed(thread.comments):
        if reply.id in matches and reply.parent and reply.parent not in matches:
            old = by_id.get(by_id[matches[reply.id]].parent or "")
            if old and old.id not in taken and (old.deleted or own[reply.parent].deleted):
                matches[reply.parent] = old.id
                taken.add(old.id)
    return matches


def with_new_comments(
    stored: Thread, thread: Thread, matches: Mapping[str, str], absent_parents: Mapping[str, str]
) -> tuple[Thread, dict[str, str]]:
    """The stored thread with the other's new comments, and the id that each of the other's comments has in it."""
    new: list[Post] = []
    needed: set[str | None] = set()
    for comment in reversed(thread.comments):
        if comment.id not in matches and (comment.id in needed or not comment.deleted):
            new.append(comment)
            needed.add(comment.parent)

    known = {comment.id for comment in stored.comments}
    ids, taken, added = dict(matches), set(known), []
    for comment in reversed(new):
        free_id = comment.id
        while free_id in taken:
            free_id += "+"
        ids[comment.id] = free_id
        taken.add(free_id)
        earlier_parent = absent_parents.get(comment.id)
        parent = ids[comment.parent] if comment.parent else earlier_parent if earlier_parent in known else None
        added.append(replace(comment, id=free_id, parent=parent))
    return with_comments(stored, [*stored.comments, *added]), ids


def with_comments(thread: Thread, comments: list[Post]) -> Thread:
    """In place of its own, and in reading order."""
    return replace(thread, posts=thread.posts[:2] + make_thread(thread.id, comments=comments).comments)


def _match_by_words(stored: Thread, thread: Thread, matches: dict[str, str]) -> None:
    twins = defaultdict(list)
    for comment in reversed(stored.comments):
        if comment.id not in matches and comment.text:
            twins[characters(comment.text)].append(comment)
    for comment in thread.comments:
        free = [] if comment.id in matches else twins[characters(comment.text)]
        tried = range(len(free))[::-1][:_TWINS_TRIED]
        fitting = [n for n in tried if _is_copy(free[n], comment, matches)]
        if fitting:
            best = max(
                fitting, key=lambda n: (free[n].author == comment.author, free[n].published == comment.published)
            )
            matches[comment.id] = free.pop(best).id


def _is_copy(old: Post, new: Post, matches: Mapping[str, str]) -> bool:
    """For two with the same words. Many write "Thanks", and one person may write it many times."""
    if len(new.text) >= DISTINCTIVE_LENGTH:  # an export may have a login where the page has a name
        return _may_have_same_author(old, new) or not _days_apart(old, new)
    other_parent = old.parent and matches.get(new.parent or "", old.parent) != old.parent
    is_same_person = _may_have_same_author(old, new) or old.id == new.id
    return is_same_person and not other_parent and not _days_apart(old, new)


def _is_edit(old: Post, new: Post, ids_hold: bool) -> bool:
    """For two with the same id. Where that may be a mere position, something else has to agree too."""
    if old.deleted or new.deleted:
        return ids_hold
    if not _may_have_same_author(old, new):
        return False
    if old.published == new.published and "T" in (old.published or ""):
        return True
    old_words, new_words = set(old.text.split()), set(new.text.split())
    is_similar = 2 * len(old_words & new_words) >= min(len(old_words), len(new_words))
    return is_similar or (ids_hold and not is_anonymous(old.author) and not _days_apart(old, new))


def _may_have_same_author(one: Post, other: Post) -> bool:
    return _author(one) == _author(other) or is_pseudonym(one.author) or is_pseudonym(other.author)


def _author(comment: Post) -> str:
    return "" if is_anonymous(comment.author) else (comment.author or "").casefold()


def _days_apart(one: Post, other: Post) -> bool:
    with suppress(ValueError):
        first, second = (date.fromisoformat((post.published or "")[:10]) for post in (one, other))
        return abs((first - second).days) > _DAYS_OF_DOUBT
    return False
