"""Recognising a thread when it is imported again: grown, cut short, renamed, or from another source."""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import reduce
from itertools import islice
from operator import add

from django.db.models import Case, Q, When

from coref.alignment import fingerprint, without_later_comments
from coref.thread import Post, Thread
from corpus.comment_matching import characters, digest, match_comments
from corpus.documents import load_thread
from corpus.models import Document, Project

_OPENING_LENGTH = 60
_OWN_TEXT_LENGTH = 200  # less may well be all there is of two different threads: a headline, or "First!"
_CANDIDATES = 10  # each is loaded, and a mirrored site has thousands of pages called "index"
_TRACKING = ("utm_", "fbclid=", "gclid=", "replytocom=")
# Such as 10012655 or 5x7abc. People number their threads 1, 2, 3 and call their files export2.
_PLATFORM_ID = re.compile(r"(?=.{5})(\d+|[a-z\d]*\d[a-z][a-z\d]*)")


def opening(thread: Thread) -> str:
    """Its first letters, which later comments leave alone. A flat file finds its document by them."""
    body = next((post.text for post in thread.posts[1:] if post.text), "")
    return _first_letters(thread.title.text + body)


def find_same_characters(project: Project, thread: Thread, *, annotated: bool) -> Document | None:
    """The document that has or had just these characters. An annotated file may also lack some of its comments."""
    documents = project.documents.order_by("pk")
    same = documents.filter(editions__fingerprint=fingerprint(thread))
    if not annotated:
        is_own_text = thread.article.text or sum(len(post.text) for post in thread.posts) >= _OWN_TEXT_LENGTH
        return (same if is_own_text else same.filter(_has_name(thread) | _has_url(thread))).first()
    if document := same.filter(name=thread.id).first() or same.first():
        return document
    letters = _first_letters("".join(post.text for post in thread.posts))
    has_opening = Q(opening__in=[letters[:end] for end in range(1, len(letters) + 1)])
    candidates = _likeliest(project, has_opening, _has_name(thread))
    return next((document for document in candidates if posts_of(load_thread(document), thread)), None)


def find_earlier_import(project: Project, thread: Thread, absent_parents: Collection[str] = ()) -> Document | None:
    """The document that this is another copy or part of. A shared name or URL alone is not enough."""
    has_opening = Q(opening=opening(thread)) & ~Q(opening="")
    for document in _likeliest(project, _has_name(thread), _has_url(thread), has_opening):
        same_id = thread.id in (document.source_name, document.name)
        if _is_same(load_thread(document), thread, same_id, absent_parents):
            return document
    return None


def posts_of(stored: Thread, annotated: Thread) -> Thread | None:
    """Those of the stored posts that have the annotated file's characters, in the file's order."""
    matches, by_id = match_comments(stored, annotated), {comment.id: comment for comment in stored.comments}
    comments = [by_id[matches[comment.id]] for comment in annotated.comments if comment.id in matches]
    placeholders = [comment for comment in stored.comments if not comment.text]
    matched = replace(stored, posts=(*stored.posts[:2], *(c for c in comments if c.text), *placeholders))
    same = (each for each in (stored, matched) if fingerprint(each) == fingerprint(annotated))
    return next(same, None) or without_later_comments(stored, annotated)


def page(url: str) -> str:
    """What the spellings of one page's URL have in common."""
    address, _, query = url.partition("//")[2].partition("#")[0].partition("?")
    kept = "&".join(pair for pair in query.split("&") if pair and not pair.startswith(_TRACKING))
    return address.removeprefix("www.").rstrip("/") + (f"?{kept}" if kept else "")


def _likeliest(project: Project, *signs: Q) -> list[Document]:
    """Those with the most signs first, then the oldest."""
    count = reduce(add, (Case(When(sign, then=1), default=0) for sign in signs))
    documents = project.documents.filter(Q(*signs, _connector=Q.OR)).annotate(signs=count)
    return list(documents.order_by("-signs", "pk")[:_CANDIDATES])


def _has_name(thread: Thread) -> Q:
    return Q(source_name=thread.id) | Q(name=thread.id)


def _has_url(thread: Thread) -> Q:
    path, mark, query = page(thread.url or "").partition("?")
    starts = ("http://", "https://", "http://www.", "https://www.")
    spellings = [f"{start}{path}{slash}{mark}{query}" for start in starts for slash in ("", "/")]
    return Q(url__in=[thread.url or "https://", *spellings])


def _is_same(stored: Thread, thread: Thread, same_id: bool, absent_parents: Collection[str]) -> bool:
    pages = {page(each.url) for each in (stored, thread) if each.url}
    same_page, other_page = len(pages) == 1 and bool(stored.url and thread.url), len(pages) == 2
    same_title, same_article = _same_text(stored.title, thread.title), _same_text(stored.article, thread.article)
    articles = bool(stored.article.text) + bool(thread.article.text)
    titles_differ = bool(stored.title.text and thread.title.text) and not same_title
    both_have_comments = bool(stored.comments and thread.comments)
    shared = _shared_comments(stored, thread)

    if other_page or not (same_id or same_page):  # ids are unique only within a site
        if shared > 1:
            return same_article or same_title or (articles < 2 and not titles_differ)
        is_own_text = same_article and len(thread.article.text) >= _OWN_TEXT_LENGTH
        return is_own_text and not other_page and (bool(shared) or not both_have_comments)
    if same_article:
        return True
    if articles == 2:  # it may have been edited since
        return same_page + same_title + bool(shared) >= 2
    if same_page and (same_id or articles):
        return True
    if titles_differ:
        return False
    if shared or (same_title and not both_have_comments):
        return True
    return same_id and _is_further_part(stored, thread, absent_parents)


def _shared_comments(stored: Thread, thread: Thread) -> int:
    """How many, where they are more than a bot's notice or a "Thanks" that any two threads may have."""
    known, given = ({digest(c): c.published for c in each.comments if c.text} for each in (stored, thread))
    shared = known.keys() & given.keys()
    has_same_moment = any(known[key] == given[key] and "T" in (known[key] or "") for key in shared)
    return len(shared) if has_same_moment or 2 * len(shared) > min(len(known), len(given)) else 0


def _is_further_part(stored: Thread, thread: Thread, absent_parents: Collection[str]) -> bool:
    """As the article is to its comments, or one month of a dump to the next."""
    if any(each.article.text and not each.comments for each in (stored, thread)):
        return True
    known = {comment.id for comment in stored.comments}
    if not known.isdisjoint(comment.id for comment in thread.comments if comment.text):
        return False  # they would be the same comments
    return not known.isdisjoint(absent_parents) or bool(_PLATFORM_ID.fullmatch(thread.id))


def _same_text(one: Post, other: Post) -> bool:
    return bool(one.text) and characters(one.text) == characters(other.text)


def _first_letters(text: str) -> str:
    return "".join(islice(filter(str.isalnum, text), _OPENING_LENGTH))
