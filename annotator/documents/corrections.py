"""Correcting a document, which is possible until somebody starts on it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.db import transaction

from annotator.models import Layer
from annotator.suggestions import request_suggestions
from coref.document import Document as DocumentValue
from coref.errors import GoldthreadError
from coref.normalising import normalise_text
from coref.report import Report
from coref.thread import Post, Thread, make_thread
from corpus.comment_matching import digest
from corpus.documents import load_thread
from corpus.locks import lock_document, lock_imports
from corpus.models import Document
from corpus.removed_comments import remember_double, remember_removal, without_comments, without_removed
from corpus.storing import replace_text


def has_begun(document: Document) -> bool:
    """Whether annotation has, which freezes the text."""
    return document.layers.exclude(kind=Layer.Kind.MODEL).exclude(state=Layer.State.ASSIGNED).exists()


def drop_comment(document: Document, key: str) -> None:
    with _correcting(document) as thread:
        comment = next((comment for comment in thread.comments if comment.id == key), None)
        if comment is None:
            raise GoldthreadError("That comment is no longer in the document.")
        is_double = sum(digest(other) == digest(comment) for other in thread.comments) > 1
        (remember_double if is_double else remember_removal)(document, comment)
        replace_text(document, without_comments(thread, {key}))


def correct_article(document: Document, title: str, text: str) -> None:
    with _correcting(document) as thread:
        title, text = normalise_text(title), normalise_text(text)
        if not (title or text or thread.comments):
            raise GoldthreadError("That would leave no text. To delete the document, tick it under Documents.")
        article = thread.article
        corrected = make_thread(
            thread.id,
            title=title,
            text=text,
            author=article.author,
            published=article.published,
            quotes=_quotes_in(text, article),
            comments=thread.comments,
        )
        replace_text(document, corrected)


def read_again(document: Document, thread: Thread) -> None:
    """Take this reading of the document's page in place of the stored one."""
    with _correcting(document):
        found = DocumentValue(replace(thread, id=document.source_name))
        document.incomplete = thread.incomplete or ""
        replace_text(document, without_removed(document.project, found, Report()).thread)


@contextmanager
def _correcting(document: Document) -> Iterator[Thread]:
    with transaction.atomic():
        lock_imports(document.project)  # or one that is under way would add a dropped comment again
        lock_document(document)
        if has_begun(document):
            raise GoldthreadError(f"Annotation of “{document}” has begun, so it cannot be changed.")
        yield load_thread(document)
        document.layers.filter(kind=Layer.Kind.MODEL).delete()
        request_suggestions(document)


def _quotes_in(text: str, article: Post) -> tuple[tuple[int, int], ...]:
    """Where the article's quotations are in its corrected text, of those that are still there."""
    quotes, at = [], 0
    for start, end in article.quotes:
        if (found := text.find(article.text[start:end], at)) >= 0:
            at = found + end - start
            quotes.append((found, at))
    return tuple(quotes)
