"""What a stored thread takes from another copy of it."""

from collections.abc import Mapping
from dataclasses import replace

from coref.report import Report
from coref.thread import ARTICLE, TITLE, Thread
from corpus.comment_matching import characters, match_comments, with_comments, with_new_comments

_TOO_LATE = "Annotation has begun, so the stored thread stays as it is."


def merge(stored: Thread, thread: Thread, absent_parents: Mapping[str, str], report: Report, *, frozen: bool) -> Thread:
    """It takes the new comments. Until it is frozen, it also takes a title, an article or parents that it lacked."""
    matches = match_comments(stored, thread)
    merged, ids = with_new_comments(stored, thread, matches, absent_parents)
    _report_edits(stored, thread, matches, report)
    merged = _with_head(merged, thread, report, frozen)
    merged = _with_parents(merged, thread, ids, report, frozen)

    known = set(matches.values())
    is_no_less = all(comment.id in known for comment in stored.comments if comment.text)
    # Only a copy that has all the stored comments can say what is still missing.
    incomplete = thread.incomplete if is_no_less and merged != stored else stored.incomplete
    return replace(merged, url=stored.url or thread.url, incomplete=incomplete)


def _report_edits(stored: Thread, thread: Thread, matches: Mapping[str, str], report: Report) -> None:
    posts, known = {post.id: post for post in stored.posts}, {TITLE: TITLE, ARTICLE: ARTICLE, **matches}
    for post in thread.posts:
        old = posts.get(known.get(post.id, ""))
        if old and old.text and post.text and characters(old.text) != characters(post.text):
            report.add("text kept", "It differs in the source now. The stored text stays as it is.", stored.id, old.id)


def _with_head(stored: Thread, thread: Thread, report: Report, frozen: bool) -> Thread:
    head = list(stored.posts[:2])
    for position, post in enumerate(thread.posts[:2]):
        if post.text and not head[position].text:
            if frozen:
                report.add("came too late", f"The source has the {post.id} that was missing. {_TOO_LATE}", stored.id)
            else:
                report.add("filled in", f"The {post.id} was missing, and has been filled in.", stored.id)
                head[position] = post
    if head[1] != stored.article:  # the article's author also speaks in its title
        head[0] = replace(head[0], author=head[1].author, published=head[1].published)
    return replace(stored, posts=(*head, *stored.comments))


def _with_parents(stored: Thread, thread: Thread, ids: Mapping[str, str], report: Report, frozen: bool) -> Thread:
    given = {ids[c.id]: ids[c.parent] for c in thread.comments if c.id in ids and c.parent and c.parent in ids}
    found = {c.id: given[c.id] for c in stored.comments if c.id in given and c.parent is None}
    if not found:
        return stored
    if frozen:
        report.add("came too late", f"Comments whose parent is known only now: {len(found):,}. {_TOO_LATE}", stored.id)
        return stored
    report.add("filled in", f"Comments that now stand under their parent: {len(found):,}.", stored.id)
    return with_comments(stored, [replace(c, parent=found.get(c.id, c.parent)) for c in stored.comments])
