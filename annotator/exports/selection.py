"""Which layers an export or a release holds, and which of their posts."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from django.db.models import QuerySet

from annotator.access import hidden_documents, reveal
from annotator.adjudication.standing import standings
from annotator.models import Layer
from coref.document import Document as DocumentValue
from coref.errors import GoldthreadError
from coref.report import Report
from corpus.accounts import RESERVED_NAMES, find_user
from corpus.models import Document, Member, Project

NO_GOLD = "no final gold"
FLAGGED = "gold may be out of date"
_NAMES_SHOWN = 100


def corpus_documents(project: Project) -> QuerySet[Document]:
    return project.documents.filter(practice=False)


class GoldStanding(NamedTuple):
    final: int
    without: int
    first_without: list[str]  # the documents' names
    hidden: int  # of the final ones, from this viewer


def gold_standing(viewer: Member) -> GoldStanding:
    documents = corpus_documents(viewer.project)
    final = documents.filter(layers__kind=Layer.Kind.GOLD, layers__state=Layer.State.FINISHED)
    count, hidden = final.count(), final.filter(pk__in=hidden_documents(viewer)).count()
    names = documents.exclude(pk__in=final).order_by("pk").values_list("name", flat=True)
    return GoldStanding(count, documents.count() - count, list(names[:_NAMES_SHOWN]), hidden)


def select_layers(project: Project, owner: str, report: Report, viewer: Member | None = None) -> QuerySet[Layer]:
    """The layers of "gold", "model" or a user, in the order of import. Documents that have none are reported.

    A `viewer` gets only what they may see, and is recorded as having seen it. Having none to give is an error.
    """
    kind = owner.casefold() if owner.casefold() in RESERVED_NAMES else Layer.Kind.ANNOTATOR
    documents = corpus_documents(project)
    layers = Layer.objects.filter(document__in=documents, kind=kind)
    if kind == Layer.Kind.ANNOTATOR:
        layers = layers.filter(user=find_user(owner)).exclude(state=Layer.State.ASSIGNED)
    else:
        layers = layers.filter(state=Layer.State.FINISHED)
    if not layers.exists():
        raise GoldthreadError(_why_nothing(project, kind, owner))

    lacks = {"gold": NO_GOLD, "model": "no suggestions"}.get(kind, "not annotated")
    for name in documents.exclude(layers__in=layers).order_by("pk").values_list("name", flat=True):
        report.add(lacks, "The document is left out.", name)
    if viewer:
        layers = _shown_to(viewer, layers, report)
    if kind == Layer.Kind.GOLD:
        names = dict(documents.values_list("pk", "name"))
        for standing in standings(layers.values_list("document", flat=True)):
            if standing.news:
                report.add(FLAGGED, " ".join(standing.news), names[standing.document_id])
    return layers.select_related("document__project").order_by("document_id")


def _why_nothing(project: Project, kind: str, owner: str) -> str:
    documents = corpus_documents(project)
    if not (count := documents.count()):
        return f"There is nothing to export: the project {project.slug!r} has no documents."
    if kind == Layer.Kind.MODEL:
        return "There is nothing to export: no document has suggestions yet. `goldthread serve` makes them."
    worked_on = Layer.objects.filter(document__in=documents, user__isnull=False).exclude(state=Layer.State.ASSIGNED)
    users = ", ".join(sorted(set(worked_on.values_list("user__username", flat=True))))
    others = f" These annotators have layers to export: {users}." if users else ""
    if kind == Layer.Kind.ANNOTATOR:
        return f"There is nothing to export: {owner} has no layer in {project.slug!r}.{others}"
    names = ", ".join(documents.order_by("pk").values_list("name", flat=True)[:5]) + ", …" * (count > 5)
    return f"There is nothing to export: no document has final gold ({names}). Adjudicate one first.{others}"


def _shown_to(viewer: Member, layers: QuerySet[Layer], report: Report) -> QuerySet[Layer]:
    # Anyone sees their own layer, and the suggestions that they would be offered.
    guarded = layers.exclude(user=viewer.user).exclude(kind=Layer.Kind.MODEL, document__unassisted=False)
    hidden = guarded.filter(document__in=hidden_documents(viewer))
    for name in hidden.order_by("document_id").values_list("document__name", flat=True):
        report.add("yours to finish", "It is left out, because you have yet to finish annotating it.", name)
    shown = Layer.objects.filter(pk__in=list(layers.exclude(pk__in=hidden).values_list("pk", flat=True)))
    if not shown.exists():
        raise GoldthreadError("You have to finish your own annotation of these documents before you can export them.")
    reveal(viewer, Document.objects.filter(layers__in=guarded & shown).only("pk"))
    return shown


def only_posts(text: DocumentValue, covered: Collection[str], report: Report) -> DocumentValue:
    """The text without the comments that its layer did not cover, which would look as if they had no mentions."""
    thread = text.thread
    missing = {post.id for post in thread.comments}.difference(covered)
    if not missing:
        return text
    if count := sum(bool(post.text) for post in thread.comments if post.id in missing):
        report.add("comments left out", f"The layer was finished without {count:,} of the comments.", thread.id)
    posts = tuple(replace(p, parent=None) if p.parent in missing else p for p in thread.posts if p.id not in missing)
    sentences = {post: found for post, found in (text.sentences or {}).items() if post not in missing}
    return replace(text, thread=replace(thread, posts=posts), sentences=sentences)
