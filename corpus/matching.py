"""Recognising a thread, and each of its comments, when it is imported again."""

import hashlib
import re
from collections import defaultdict
from dataclasses import replace
from itertools import islice

from django.db.models import Q

from coref.alignment import fingerprint, without_later_comments
from coref.privacy.pseudonyms import is_pseudonym
from coref.thread import Post, Thread, make_thread
from corpus.documents import load_thread
from corpus.models import Document, Project

_OPENING_LENGTH = 60


def characters(text: str) -> str:
    return "".join(text.split())


def digest(comment: Post) -> str:
    return hashlib.sha256(f"{comment.author}\n{characters(comment.text)}".encode()).hexdigest()


def opening(text: str) -> str:
    """The first letters of a title and article, by which a flat file finds its document without knowing its posts."""
    return "".join(islice(filter(str.isalnum, text), _OPENING_LENGTH))


def find_same_characters(project: Project, thread: Thread, *, annotated: bool) -> Document | None:
    """The document that has or had just these characters. An annotated file may also lack some of its comments."""
    documents = project.documents.order_by("pk")
    same = documents.filter(editions__fingerprint=fingerprint(thread)).first()
    if same or not annotated:
        return same
    letters = opening("".join(post.text for post in thread.posts))
    candidates = documents.filter(opening__in=[letters[:end] for end in range(1, len(letters) + 1)])
    return next((document for document in candidates if without_later_comments(load_thread(document), thread)), None)


def find_earlier_import(project: Project, thread: Thread) -> Document | None:
    """The document that this thread was before it got more comments. A shared name or URL alone is not enough."""
    candidates = project.documents.filter(Q(source_name=thread.id) | Q(url=thread.url) & ~Q(url=""))
    return next((document for document in candidates.order_by("pk") if _is_same(load_thread(document), thread)), None)


def _is_same(stored: Thread, thread: Thread) -> bool:
    shares_comment = not {digest(c) for c in stored.comments if c.text}.isdisjoint(map(digest, thread.comments))
    if stored.url and thread.url and _page(stored.url) != _page(thread.url) and not shares_comment:
        return False  # ids are unique only within a site
    if _same_text(stored.article, thread.article):
        return True
    same_url = bool(stored.url) and stored.url == thread.url
    same_title = _same_text(stored.title, thread.title)
    # An article may have been edited since, and an export of comments may have none.
    nothing_differs = not (stored.article.text and thread.article.text) and not (
        stored.title.text and thread.title.text
    )
    return sum([same_url, same_title, shares_comment, nothing_differs]) >= 2


def match_comments(stored: Thread, thread: Thread) -> dict[str, str]:
    """The stored id of each of the thread's comments that is known, by its own id.

    Ids may differ between sources, or be mere positions, so words count for more. An edited comment is known by its id.
    """
    by_id = {comment.id: comment for comment in stored.comments}
    matches = {c.id: c.id for c in thread.comments if c.id in by_id and digest(c) == digest(by_id[c.id])}

    by_words = defaultdict(list)
    for comment in reversed(stored.comments):
        if comment.id not in matches and comment.text:
            by_words[digest(comment)].append(comment.id)
    for comment in thread.comments:
        if comment.id not in matches and (twins := by_words.get(digest(comment))):
            matches[comment.id] = twins.pop()

    taken = set(matches.values())
    for comment in thread.comments:
        old = by_id.get(comment.id)
        is_free = comment.id not in matches and comment.id not in taken
        if old and is_free and _may_have_same_author(old, comment):
            matches[comment.id] = old.id
    return matches


def merge(stored: Thread, thread: Thread) -> Thread:
    """The stored thread with the other's new comments."""
    ids, taken = match_comments(stored, thread), {post.id for post in stored.posts}
    new = [comment for comment in thread.comments if comment.id not in ids]
    for comment in new:
        free_id = comment.id
        while free_id in taken:
            free_id += "+"
        ids[comment.id] = free_id
        taken.add(free_id)
    added = [replace(comment, id=ids[comment.id], parent=comment.parent and ids[comment.parent]) for comment in new]
    comments = make_thread(stored.id, comments=[*stored.comments, *added]).comments
    return replace(stored, posts=stored.posts[:2] + comments)


def _may_have_same_author(one: Post, other: Post) -> bool:
    return one.author == other.author or any(post.deleted or is_pseudonym(post.author) for post in (one, other))


def _same_text(one: Post, other: Post) -> bool:
    return bool(one.text) and characters(one.text) == characters(other.text)


def _page(url: str) -> str:
    return re.split("[?#]", url.partition("//")[2])[0].removeprefix("www.").rstrip("/")
