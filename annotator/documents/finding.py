"""Searching and filtering a project's documents."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.expressions import RawSQL

from annotator.models import Layer
from corpus.models import Document, Job, Project
from corpus.searching import documents_with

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
    """Those that have all the words, or words that begin with them, and those whose name or URL has them."""
    documents = project.documents.order_by("pk")
    if only in FILTERS:
        documents = documents.filter(FILTERS[only][1])
    if words := words.replace("\0", "").strip():
        # One array, as the ORM takes long over a list of thousands.
        with_words = RawSQL("SELECT unnest(%s::bigint[])", [list(documents_with(words))])
        documents = documents.filter(Q(pk__in=with_words) | Q(name=words) | Q(url__icontains=words))
    return documents
