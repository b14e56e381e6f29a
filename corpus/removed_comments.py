"""Comments that a manager has dropped or erased, and that no later import may bring back."""

import hashlib
from dataclasses import replace

from coref.document import Document as DocumentValue
from coref.document import Entity
from coref.privacy.erasing import blanked, is_within, quotations_of
from coref.report import Report
from coref.thread import Post, Thread
from corpus.comment_matching import DISTINCTIVE_LENGTH, characters, digest
from corpus.models import Document, Project, RemovedComment


def remember_removal(document: Document, comment: Post, *, erased: bool = False) -> None:
    """The project's own exports know the thread by the document's name, so an erasure holds for that too."""
    names = {document.source_name, document.name} if erased else {document.source_name}
    digests = _erasure_digests(comment) if erased else {digest(comment)}
    RemovedComment.objects.bulk_create(
        RemovedComment(
            project=document.home, source_name=name, url=document.url, key=comment.id, digest=each, erased=erased
        )
        for name in names
        for each in digests
    )


def remember_double(document: Document, comment: Post) -> None:
    """For a comment that was posted twice. Its words alone would also keep out the copy that stays."""
    RemovedComment.objects.create(project=document.project, key=comment.id, digest=digest(comment))


def _erasure_digests(comment: Post) -> set[str]:
    """They know the comment also under a pseudonym or another id, and after its author has edited it."""
    text = characters(comment.text)
    signs = [f"words {comment.id} {text}"] * bool(text) + [f"words {text}"] * (len(text) >= DISTINCTIVE_LENGTH)
    if comment.published and "T" in comment.published:  # an id alone may be a mere position
        signs.append(f"time {comment.id} {comment.published}")
    return {digest(comment), *(hashlib.sha256(sign.encode()).hexdigest() for sign in signs)}


def without_comments(thread: Thread, ids: set[str]) -> Thread:
    """As a deleted comment does, one keeps its place, empty, only if it has replies."""
    kept: list[Post] = []
    parents: set[str | None] = set()
    for post in reversed(thread.posts):
        if post.id in parents or not (post.id in ids or post.deleted):
            kept.append(Post(post.id, "", parent=post.parent, deleted=True) if post.id in ids else post)
            parents.add(post.parent)
    return replace(thread, posts=tuple(reversed(kept)))


def without_removed(project: Project, found: DocumentValue, report: Report) -> DocumentValue:
    """A removed comment is known by its author and words, in any thread with the same name, URL or comment id.

    Marked quotations of an erased one are blanked, as they were in the stored document.
    """
    thread = found.thread
    removed = list(project.removed_comments.all())
    if not removed:
        return found
    here = {r.digest: r.erased for r in removed if r.source_name == thread.id or (r.url and r.url == thread.url)}
    anywhere = {(r.key, r.digest): r.erased for r in removed}
    ids, quotations = set(), []
    for comment in thread.comments:
        matches = [here[each] for each in _erasure_digests(comment) if each in here] if here else []
        if (comment.id, digest(comment)) in anywhere:
            matches.append(anywhere[comment.id, digest(comment)])
        if matches and not comment.deleted:
            ids.add(comment.id)
            report.add("removed comment", "A manager removed this comment, so it stays out.", thread.id, comment.id)
            if any(matches):
                quotations.append(quotations_of(thread, comment))
                thread = blanked(thread, quotations[-1])
    if not ids:
        return found

    def left(entity: Entity) -> Entity:
        mentions = (m for m in entity.mentions if m.span.post not in ids)
        unquoted = tuple(m for m in mentions if not any(is_within(m.span, ranges) for ranges in quotations))
        return replace(entity, mentions=unquoted, speaker=None if entity.speaker in ids else entity.speaker)

    sentences = found.sentences and {key: sentences for key, sentences in found.sentences.items() if key not in ids}
    found = replace(found, thread=without_comments(thread, ids), sentences=sentences)
    return found.with_entities(list(map(left, found.entities)))
