"""Writing a document's posts, in SQL: a model instance for each would cost as much as tokenising it."""

import json
from collections.abc import Iterator, Mapping

from django.db import connection
from psycopg2.extras import execute_values

from coref.alignment import fingerprint
from coref.document import Document as DocumentValue
from coref.tokens import tokenise
from corpus.matching import opening
from corpus.models import Document, Edition, Post
from corpus.searching import index_words
from corpus.stored_sentences import dump_sentences

_CHANGING = ("position", "parent", "author", "published", "text", "length", "quotes", "deleted", "sentences")
_WRITE = f"""
    INSERT INTO {Post._meta.db_table} (document_id, key, edition, {", ".join(_CHANGING)}) VALUES %s
    ON CONFLICT (document_id, key) DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in _CHANGING)}
"""


def write_posts(document: Document, text: DocumentValue, editions: Mapping[str, int]) -> None:
    """Add or update them, and save the document. Posts that are not in `editions` belong to its current one."""
    thread, known = text.thread, text.sentences or {}
    document.token_count = 0

    def rows() -> Iterator[tuple]:
        """One at a time, as a long thread's tokens take ten times the memory of its text."""
        for position, post in enumerate(thread.posts):
            sentences = known.get(post.id) or tokenise(post.text, text.language)
            document.token_count += sum(len(sentence.tokens) for sentence in sentences)
            yield (
                *(document.pk, post.id, editions.get(post.id, document.edition)),
                *(position, post.parent or "", post.author or "", post.published or ""),
                *(post.text, len(post.text), json.dumps(post.quotes), post.deleted, dump_sentences(sentences)),
            )

    with connection.cursor() as cursor:
        execute_values(cursor, _WRITE, rows(), page_size=1_000)
    index_words(document)
    document.title = " ".join(thread.title.text.split())[:300]
    document.opening = opening(thread)
    document.comment_count = len(thread.comments)
    document.save()
    Edition.objects.create(document=document, number=document.edition, fingerprint=fingerprint(thread))


def store_sentences(document: Document, text: DocumentValue) -> None:
    """Replace the tokens and their tags, of the posts for which `text` has some. No mention depends on them."""
    ids = dict(document.posts.values_list("key", "pk"))
    rows = [(dump_sentences(found), ids[key]) for key, found in (text.sentences or {}).items() if found]
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {Post._meta.db_table} SET sentences = %s WHERE id = %s", rows)
