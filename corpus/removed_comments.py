"""Comments that a manager has dropped or erased, and that no later import may bring back."""

from dataclasses import replace

from coref.document import Document as DocumentValue
from coref.report import Report
from coref.thread import Post, Thread
from corpus.matching import digest
from corpus.models import Document, Project, RemovedComment


def remember_removal(document: Document, comment: Post) -> None:
    RemovedComment.objects.create(
        project=document.project,
        source_name=document.source_name,
        url=document.url,
        key=comment.id,
        digest=digest(comment),
    )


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
    """A removed comment is known by its author and words, in any thread with the same name, URL or comment id."""
    thread = found.thread
    removed = list(project.removed_comments.all())
    if not removed:
        return found
    digests = {r.digest for r in removed if r.source_name == thread.id or (r.url and r.url == thread.url)}
    with_ids = {(comment.key, comment.digest) for comment in removed}
    ids = {c.id for c in thread.comments if digest(c) in digests or (c.id, digest(c)) in with_ids}
    for key in sorted(ids):
        report.add("removed comment", "A manager removed this comment, so it stays out.", thread.id, key)
    if not ids:
        return found
    entities = [replace(e, mentions=tuple(m for m in e.mentions if m.span.post not in ids)) for e in found.entities]
    sentences = found.sentences and {key: sentences for key, sentences in found.sentences.items() if key not in ids}
    return replace(found, thread=without_comments(thread, ids), sentences=sentences).with_entities(entities)
