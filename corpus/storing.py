"""Writing threads to the database. Importing one again adds what is new in it and leaves the rest alone."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from django.db import transaction

from coref import thread as values
from coref.alignment import transfer
from coref.document import Document as DocumentValue
from coref.errors import GoldthreadError
from coref.report import Report
from coref.same_tokens import same_tokens
from corpus import matching
from corpus.documents import load_document, load_thread
from corpus.locks import lock_document, lock_imports
from corpus.merging import merge
from corpus.models import Document, Project
from corpus.posts import store_sentences, write_posts
from corpus.removed_comments import without_removed

MAX_NAME_BYTES = 2_000  # an entry in a PostgreSQL index holds about 2,700
_NOT_IN_A_NAME = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


class Stored(NamedTuple):
    document: Document
    is_new: bool
    new_comments: int
    text_changed: bool  # or its tokens: suggestions have to be made again
    layer: DocumentValue | None  # an annotated file's, on those of the document's posts that the file has


@transaction.atomic
def store(
    project: Project,
    found: DocumentValue,
    report: Report,
    *,
    annotated: bool = False,
    absent_parents: Mapping[str, str] | None = None,
    is_frozen: Callable[[Document], bool] = lambda _: True,
) -> Stored:
    """Store a normalised thread, all or nothing: as a new document, or by joining the one that it already is.

    `absent_parents` are as in `corpus.sources.Found`. A document that `is_frozen` takes nothing but new comments.
    """
    _check(found.thread)
    lock_imports(project)  # or two imports of one thread would both find it new
    found = without_removed(project, replace(found, language=project.language), report)
    thread, layer, absent_parents = found.thread, found if annotated else None, absent_parents or {}

    if document := matching.find_same_characters(project, thread, annotated=annotated):
        lock_document(document)
        if thread.comments and not document.comment_count:
            message = "The document came from a flat file and stays one post. To have replies, import the thread first."
            report.add("stays flat", message, document.name)
        return _joined(document, layer, report)
    if document := matching.find_earlier_import(project, thread, absent_parents.values()):
        lock_document(document)
        stored, remarks = load_thread(document), Report()
        merged = merge(stored, thread, absent_parents, remarks, frozen=is_frozen(document))
        if not annotated or matching.posts_of(merged, thread):
            report.entries += remarks.entries
            added, has_changed = len(merged.posts) - len(stored.posts), merged.posts != stored.posts
            _update(document, stored, merged)
            joined = _joined(document, layer, report)
            return joined._replace(new_comments=added, text_changed=joined.text_changed or has_changed)
        report.add("other text", f"Its text differs from that of {document.name!r}, so it is a document of its own.")
    document = _create(project, found)
    if document.name != thread.id and "other text" not in report.counts():
        report.add("name taken", f"Another thread is called {thread.id!r} too, so this one is {document.name!r}.")
    return Stored(document, True, document.comment_count, True, layer)


@transaction.atomic
def replace_text(document: Document, thread: values.Thread) -> None:
    """Put these posts in place of the document's. The caller holds its lock, and answers for any mentions in them."""
    old = load_document(document)
    unchanged = {post.id for post in set(old.thread.posts) & set(thread.posts)}
    document.posts.exclude(key__in=[post.id for post in thread.posts]).delete()
    editions = dict(document.posts.values_list("key", "edition"))
    sentences = {key: found for key, found in (old.sentences or {}).items() if key in unchanged}
    write_posts(document, replace(old, thread=thread, sentences=sentences), editions)


def _check(thread: values.Thread) -> None:
    if not any(post.text.strip() for post in thread.posts):
        raise GoldthreadError(f"The thread {thread.id!r} has no text.")
    names = [thread.id, thread.url or "", *(post.id for post in thread.posts)]
    if any(_NOT_IN_A_NAME.search(name) or len(name.encode()) > MAX_NAME_BYTES for name in names):
        raise GoldthreadError(
            f"In thread {thread.id[:80]!r}, an id or the URL has a control character or over {MAX_NAME_BYTES:,} bytes."
        )


def _create(project: Project, found: DocumentValue) -> Document:
    thread = found.thread
    names = (thread.id if number == 1 else f"{thread.id}-{number}" for number in count(1))
    taken = set(project.documents.filter(source_name=thread.id).values_list("name", flat=True))
    document = Document.objects.create(
        project=project,
        name=next(name for name in names if name not in taken and not project.documents.filter(name=name).exists()),
        source_name=thread.id,
        url=thread.url or "",
        incomplete=thread.incomplete or "",
        has_own_tokens=found.sentences is not None,
        conll_header=found.conll_header or "",
        unassisted=_needs_unassisted_document(project),
    )
    write_posts(document, found, {})
    return document


def _needs_unassisted_document(project: Project) -> bool:
    """Whether the next document should be one: there is one from five documents on, then the project's share."""
    total = project.documents.count() + 1
    wanted = max(1, round(total * project.unassisted_percent / 100)) if project.unassisted_percent and total >= 5 else 0
    return project.documents.filter(unassisted=True).count() < wanted


def _update(document: Document, stored: values.Thread, merged: values.Thread) -> None:
    document.url, document.incomplete = merged.url or "", merged.incomplete or ""
    if merged.posts != stored.posts:
        text, editions = load_document(document), dict(document.posts.values_list("key", "edition"))
        document.edition += len(merged.posts) > len(stored.posts)
        write_posts(document, replace(text, thread=merged), editions)
    elif merged != stored:
        document.save(update_fields=["url", "incomplete"])


def _joined(document: Document, annotated: DocumentValue | None, report: Report) -> Stored:
    if annotated is None:
        return Stored(document, False, 0, False, None)
    text = load_document(document)
    posts = matching.posts_of(text.thread, annotated.thread)
    if posts is None:
        raise GoldthreadError(
            f"It has the text that {document.name!r} had before it was corrected or had a comment taken out. "
            "Annotate a new export of that document."
        )
    layer = transfer(annotated, posts, report)
    takes_tokens = layer.sentences is not None and not document.has_own_tokens and not _has_our_tokens(layer, text)
    if takes_tokens:
        store_sentences(document, layer)
    document.has_own_tokens |= takes_tokens
    document.conll_header = document.conll_header or layer.conll_header or ""
    document.save(update_fields=["has_own_tokens", "conll_header"])
    return Stored(document, False, 0, takes_tokens, layer)


def _has_our_tokens(layer: DocumentValue, text: DocumentValue) -> bool:
    """As our own export of it has, whose splits at mention edges must not spread to the exports of other layers."""

    def tokens(value: DocumentValue) -> list[list[values.Range]]:
        sentences = value.sentences or {}
        return [[token for sentence in sentences[post.id] for token in sentence.tokens] for post in layer.thread.posts]

    (exported,) = same_tokens([replace(layer, sentences=text.sentences)])
    return tokens(exported) == tokens(layer)
