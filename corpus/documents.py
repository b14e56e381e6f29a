"""Reading a stored document as a value."""

from django.db.models import QuerySet

from coref import thread as values
from coref.document import Document as DocumentValue
from corpus.models import Document, Post
from corpus.stored_sentences import load_sentences


def load_thread(document: Document) -> values.Thread:
    posts = load_posts(_posts(document).order_by("position"))
    return values.Thread(document.name, posts, document.url or None, document.incomplete or None)


def load_posts(posts: QuerySet[Post]) -> tuple[values.Post, ...]:
    rows = posts.values_list("key", "text", "author", "published", "parent", "quotes", "deleted")
    return tuple(
        values.Post(key, text, author or None, time or None, parent or None, tuple(map(tuple, quotes)), deleted)
        for key, text, author, time, parent, quotes, deleted in rows
    )


def load_document(document: Document) -> DocumentValue:
    """The thread with its sentences, and no layer."""
    posts = _posts(document)
    return DocumentValue(
        load_thread(document),
        sentences={key: load_sentences(stored) for key, stored in posts.values_list("key", "sentences")},
        language=document.project.language,
        conll_header=document.conll_header or None,
    )


def _posts(document: Document) -> QuerySet[Post]:
    """Comments that arrived after `document` was read are left out, so its `edition` says what was loaded."""
    return Post.objects.filter(document=document, edition__lte=document.edition)
