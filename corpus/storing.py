"""Writing threads to the database. Importing one again adds its new comments and leaves the rest alone."""

from dataclasses import replace
from itertools import count
from typing import NamedTuple

from django.db import connection, transaction

from coref import thread as values
from coref.alignment import fingerprint, transfer, without_later_comments
from coref.document import Document as DocumentValue
from coref.errors import GoldthreadError
from coref.report import Report
from coref.same_tokens import same_tokens
from coref.tokens import tokenised
from corpus import matching
from corpus.documents import load_document, load_thread
from corpus.models import Document, Edition, Post, Project
from corpus.removed_comments import without_removed
from corpus.stored_sentences import dump_sentences

MAX_NAME_BYTES = 2_000  # an entry in a PostgreSQL index holds about 2,700
_LOCK_SPACE = 2


class Stored(NamedTuple):
    document: Document
    is_new: bool
    new_comments: int
    text_changed: bool  # or its tokens: suggestions have to be made again
    layer: DocumentValue | None  # an annotated file's, on those of the document's posts that the file has


@transaction.atomic
def store(project: Project, found: DocumentValue, report: Report, *, annotated: bool = False) -> Stored:
    """Store a normalised thread, all or nothing: as a new document, or by joining the one that it already is."""
    _check(found.thread)
    lock_imports(project)  # or two imports of one thread would both find it new
    found = without_removed(project, replace(found, language=project.language), report)

    if document := matching.find_same_characters(project, found.thread, annotated=annotated):
        lock_document(document)
        if found.thread.comments and not document.comment_count:
            message = "The document came from a flat file and stays one post. To have replies, import the thread first."
            report.add("stays flat", message, document.name)
        return _joined(document, found if annotated else None, 0, report)
    if document := matching.find_earlier_import(project, found.thread):
        lock_document(document)
        stored = load_thread(document)
        merged = matching.merge(stored, found.thread)
        if not annotated or without_later_comments(merged, found.thread):
            _report_edits(stored, found.thread, report)
            added = _add_comments(document, stored, merged, found.thread.incomplete)
            return _joined(document, found if annotated else None, added, report)
    document = _create(project, found)
    return Stored(document, True, document.comment_count, True, found if annotated else None)


def lock_imports(project: Project) -> None:
    """Keep any other thread from being stored in the project until the transaction ends."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s, %s)", [_LOCK_SPACE, project.pk])


def lock_document(document: Document) -> None:
    """Keep other writers of its text out until the transaction ends, and bring `document` up to date."""
    document.refresh_from_db(from_queryset=Document.objects.select_for_update(no_key=True))


def store_sentences(document: Document, text: DocumentValue) -> None:
    """Replace the tokens and their tags, of the posts for which `text` has some. No mention depends on them."""
    ids = dict(document.posts.values_list("key", "pk"))
    rows = [(dump_sentences(found), ids[key]) for key, found in (text.sentences or {}).items() if found]
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {Post._meta.db_table} SET sentences = %s WHERE id = %s", rows)


@transaction.atomic
def replace_text(document: Document, thread: values.Thread) -> None:
    """Put these posts in place of the document's. The caller holds its lock, and answers for any mentions in them."""
    old = load_document(document)
    unchanged = {post.id for post in set(old.thread.posts) & set(thread.posts)}
    document.posts.exclude(key__in=[post.id for post in thread.posts]).delete()
    editions = dict(document.posts.values_list("key", "edition"))
    sentences = {key: found for key, found in (old.sentences or {}).items() if key in unchanged}
    _write_posts(document, replace(old, thread=thread, sentences=sentences), editions)


def _check(thread: values.Thread) -> None:
    if not any(post.text.strip() for post in thread.posts):
        raise GoldthreadError(f"The thread {thread.id!r} has no text.")
    names = [thread.id, thread.url or "", *(post.id for post in thread.posts)]
    if any(not name.isprintable() or len(name.encode()) > MAX_NAME_BYTES for name in names):
        raise GoldthreadError(
            f"In thread {thread.id[:80]!r}, an id or the URL has a control character or over {MAX_NAME_BYTES:,} bytes."
        )


def _create(project: Project, found: DocumentValue) -> Document:
    thread = found.thread
    names = (thread.id if number == 1 else f"{thread.id}-{number}" for number in count(1))
    document = Document.objects.create(
        project=project,
        name=next(name for name in names if not project.documents.filter(name=name).exists()),
        source_name=thread.id,
        url=thread.url or "",
        incomplete=thread.incomplete or "",
        has_own_tokens=found.sentences is not None,
        conll_header=found.conll_header or "",
        unassisted=_needs_unassisted_document(project),
    )
    _write_posts(document, found, {})
    return document


def _needs_unassisted_document(project: Project) -> bool:
    """Whether the next document should be one: there is one from five documents on, then the project's share."""
    total = project.documents.count() + 1
    wanted = max(1, round(total * project.unassisted_percent / 100)) if project.unassisted_percent and total >= 5 else 0
    return project.documents.filter(unassisted=True).count() < wanted


def _add_comments(document: Document, stored: values.Thread, merged: values.Thread, incomplete: str | None) -> int:
    added = len(merged.posts) - len(stored.posts)
    if added:
        text, editions = load_document(document), dict(document.posts.values_list("key", "edition"))
        document.edition += 1
        document.incomplete = incomplete or ""
        _write_posts(document, replace(text, thread=merged), editions)
    return added


def _write_posts(document: Document, text: DocumentValue, editions: dict[str, int]) -> None:
    """Posts that are not in `editions` belong to the document's current one."""
    thread, sentences = text.thread, tokenised(text).sentences or {}
    posts = (
        Post(
            document=document,
            key=post.id,
            position=position,
            edition=editions.get(post.id, document.edition),
            parent=post.parent or "",
            author=post.author or "",
            published=post.published or "",
            text=post.text,
            length=len(post.text),
            quotes=post.quotes,
            deleted=post.deleted,
            sentences=dump_sentences(sentences[post.id]),
        )
        for position, post in enumerate(thread.posts)
    )
    Post.objects.bulk_create(
        posts,
        batch_size=1_000,
        update_conflicts=True,
        unique_fields=["document", "key"],
        update_fields=["position", "parent", "author", "published", "text", "length", "quotes", "deleted", "sentences"],
    )
    document.title = " ".join(thread.title.text.split())[:300]
    document.opening = matching.opening(thread.title.text + thread.article.text)
    document.comment_count = len(thread.comments)
    document.token_count = sum(len(sentence.tokens) for found in sentences.values() for sentence in found)
    document.save()
    Edition.objects.create(document=document, number=document.edition, fingerprint=fingerprint(thread))


def _report_edits(stored: values.Thread, thread: values.Thread, report: Report) -> None:
    posts = {post.id: post for post in stored.posts}
    known = matching.match_comments(stored, thread) | {values.TITLE: values.TITLE, values.ARTICLE: values.ARTICLE}
    for post in thread.posts:
        old = posts.get(known.get(post.id, ""))
        if old and post.text and matching.characters(old.text) != matching.characters(post.text):
            report.add("text kept", "It differs in the source now. The stored text stays as it is.", stored.id, old.id)


def _joined(document: Document, annotated: DocumentValue | None, added: int, report: Report) -> Stored:
    if annotated is None:
        return Stored(document, False, added, bool(added), None)
    text = load_document(document)
    layer = transfer(annotated, without_later_comments(text.thread, annotated.thread) or text.thread, report)
    takes_tokens = layer.sentences is not None and not document.has_own_tokens and not _has_our_tokens(layer, text)
    if takes_tokens:
        store_sentences(document, layer)
    document.has_own_tokens |= takes_tokens
    document.conll_header = document.conll_header or layer.conll_header or ""
    document.save(update_fields=["has_own_tokens", "conll_header"])
    return Stored(document, False, added, takes_tokens or bool(added), layer)


def _has_our_tokens(layer: DocumentValue, text: DocumentValue) -> bool:
    """As our own export of it has, whose splits at mention edges must not spread to the exports of other layers."""

    def tokens(value: DocumentValue) -> list[list[values.Range]]:
        sentences = value.sentences or {}
        return [[token for sentence in sentences[post.id] for token in sentence.tokens] for post in layer.thread.posts]

    (exported,) = same_tokens([replace(layer, sentences=text.sentences)])
    return tokens(exported) == tokens(layer)
