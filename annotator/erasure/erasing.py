"""The one function that erases a comment, for the page, the API and the command."""

from typing import NamedTuple

from django.db import transaction

from annotator.erasure.copies import copies_of, with_bins
from annotator.erasure.disputes import decisions_kept
from annotator.erasure.imports import delete_stored_sources, erase_from_messages
from annotator.erasure.layers import erase_from_layers
from annotator.erasure.releases import erase_from_releases, releases_holding
from annotator.erasure.scrubbing import Scrubber
from annotator.models import Release
from annotator.pseudonym_keys import lock_releases
from coref.errors import GoldthreadError
from coref.privacy.erasing import still_repeating
from coref.speakers import is_anonymous
from coref.thread import Post
from corpus.documents import load_thread
from corpus.jobs import enqueue
from corpus.locks import lock_document, lock_imports
from corpus.models import Document, Project
from corpus.removed_comments import remember_removal
from corpus.storing import replace_text


class Reach(NamedTuple):
    """What erasing a comment touches, and what it leaves. The lists of comments hold their ids."""

    comment: Post
    quoted_in: list[str]  # these marked quotations are blanked
    repeated_in: list[str]  # other people's own text, which stays
    same_author: list[str]  # these stay too, and so the name does
    releases: list[Release]


class Erased(NamedTuple):
    reach: Reach
    mentions: int
    revisions: list[Release]


def find_document(project: Project, name: str, post_id: str = "", *, or_namesakes: bool = False) -> Document:
    """A deleted one will do where no other of that name has the comment, and so may one of the project's namesakes."""
    name, post_id = (text.encode(errors="replace").decode().replace("\0", "?") for text in (name, post_id))
    projects = [each for each in with_bins(project) if or_namesakes or project.pk in (each.pk, each.bin_of_id)]
    named = Document.objects.filter(project__in=projects, name=name).order_by("-project__deleted", "-pk")
    if document := named.filter(posts__key=post_id, posts__deleted=False).first() or named.first():
        return document
    raise GoldthreadError(f"The project {project.slug!r} has no document {name!r}. Give its id in a goldthread export.")


def reach_of(document: Document, post_id: str) -> Reach:
    """Changes nothing."""
    return _reach(document, _scrubber(document, post_id))


@transaction.atomic
def erase_comment(document: Document, post_id: str) -> Erased:
    """Erase the comment with this id for good, all or nothing. Deleted copies of the document lose it too."""
    erased = _erase(document, post_id)
    mentions, revisions = erased.mentions, list(erased.revisions)
    for copy, copy_id in copies_of(document, erased.reach.comment):
        also = _erase(copy, copy_id)
        mentions += also.mentions
        revisions += also.revisions
    return Erased(erased.reach, mentions, revisions)


def _erase(document: Document, post_id: str) -> Erased:
    project = document.home
    lock_releases(project)
    lock_imports(project)  # or one that is under way would add the comment again
    lock_document(document)
    scrubber = _scrubber(document, post_id)
    # Before anything changes: finding the releases also fills in those that still rest on this text and history.
    reach, comment = _reach(document, scrubber), scrubber.comment

    with decisions_kept(document, scrubber):
        mentions = erase_from_layers(document, scrubber)
        replace_text(document, scrubber.thread)
    delete_stored_sources(document)
    erase_from_messages(document, scrubber.traces)
    revisions = erase_from_releases(document, comment)
    remember_removal(document, comment, erased=True)
    enqueue("agreement", project)
    return Erased(reach, mentions, revisions)


def _scrubber(document: Document, post_id: str) -> Scrubber:
    thread = load_thread(document)
    for comment in thread.comments:
        if comment.id == post_id and (comment.text or comment.author):
            return Scrubber(thread, comment, document.project.scheme.attributes)
    raise GoldthreadError(
        f"The document {document.name!r} has no comment {post_id!r}. It may have been erased already."
    )


def _reach(document: Document, scrubber: Scrubber) -> Reach:
    comment, left = scrubber.comment, scrubber.thread
    same = [] if is_anonymous(comment.author) else [post.id for post in left.comments if post.author == comment.author]
    copies = [document, *(copy for copy, _ in copies_of(document, comment))]
    releases = [release for copy in copies for release in releases_holding(copy, comment)]
    return Reach(
        comment, list(scrubber.quotations), still_repeating(left, comment), same, list(dict.fromkeys(releases))
    )
