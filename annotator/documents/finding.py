"""Searching and filtering a project's documents."""

import re

from django.contrib.postgres.search import SearchQuery
from django.db.models import Exists, OuterRef, Q, QuerySet

from annotator.models import Layer
from corpus.models import Document, Job, Post, Project
from corpus.models.document import POST_WORDS

_MAX_WORDS = 20
_WORD = re.compile(r"[^\s'\\]{1,200}")  # PostgreSQL refuses a word of over 2 KB

_layers = Layer.objects.filter(document=OuterRef("pk"))
_annotators = _layers.filter(kind=Layer.Kind.ANNOTATOR)
_finished = _layers.exclude(kind=Layer.Kind.MODEL).filter(state=Layer.State.FINISHED)

FILTERS = {
    "unassigned": ("Nobody on it yet", ~Exists(_annotators.exclude(state=Layer.State.WITHDRAWN))),
    "open": ("Being annotated", Exists(_annotators.filter(state__in=Layer.OPEN))),
    "finished": ("Finished by someone", Exists(_annotators.filter(state=Layer.State.FINISHED))),
    "gold": ("With final gold", Exists(_finished.filter(kind=Layer.Kind.GOLD))),
    "new-text": ("New comments since finishing", Exists(_finished.filter(edition__lt=OuterRef("edition")))),
    "incomplete": ("Incomplete threads", ~Q(incomplete="")),
    "no-comments": ("Without comments", Q(comment_count=0)),
    "failed": ("Suggestions failed", Exists(Job.objects.filter(document=OuterRef("pk"), state=Job.State.FAILED))),
}


def find_documents(project: Project, words: str = "", only: str = "") -> QuerySet[Document]:
    """Those with a post that has all the words, or words that begin with them, and those whose name or URL has them."""
    documents = project.documents.order_by("pk")
    if only in FILTERS:
        documents = documents.filter(FILTERS[only][1])
    if words := words.replace("\0", "").strip():
        # Quoted, each is text to PostgreSQL and never an operator.
        terms = [f"'{word}':*" for word in _WORD.findall(words)[:_MAX_WORDS]]
        query = SearchQuery(" & ".join(terms), config="simple", search_type="raw")
        posts = Post.objects.alias(words=POST_WORDS).filter(words=query)
        documents = documents.filter(Q(pk__in=posts.values("document")) | Q(name=words) | Q(url__icontains=words))
    return documents
