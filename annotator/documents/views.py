"""The list of documents, and one document's page."""

from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from annotator.access import hidden_documents
from annotator.documents.corrections import has_begun
from annotator.documents.finding import FILTERS, find_documents
from annotator.documents.rows import page_of_posts
from annotator.models import Layer
from annotator.progress import job_progress
from annotator.suggestions import has_suggestions
from corpus.access import member_of
from corpus.models import Member

PEOPLES_LAYERS = Prefetch(
    "layers", Layer.objects.exclude(kind=Layer.Kind.MODEL).select_related("user").order_by("kind", "pk")
)


def documents(request: HttpRequest, slug: str) -> HttpResponse:
    member = member_of(request.user, slug, "reviewer")
    found = find_documents(member.project, request.GET.get("q", ""), request.GET.get("only", ""))
    with_layers = found.prefetch_related(PEOPLES_LAYERS)
    context = {
        "member": member,
        "page": Paginator(with_layers, 50).get_page(request.GET.get("page")),
        "filters": {name: label for name, (label, _) in FILTERS.items()},
        "annotators": _annotators(member),
    }
    return render(request, "documents/list.html", context)


def document(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    member = member_of(request.user, slug, "reviewer")
    document = get_object_or_404(member.project.documents.prefetch_related(PEOPLES_LAYERS), pk=pk)
    page, rows = page_of_posts(document, request.GET.get("page"))
    context = {
        "member": member,
        "document": document,
        "page": page,
        "rows": rows,
        "is_frozen": has_begun(document),
        "is_hidden": hidden_documents(member).filter(pk=pk).exists(),
        "can_adjudicate": any(layer.state == Layer.State.FINISHED for layer in document.layers.all()),
        "annotators": _annotators(member),
        "has_suggestions": has_suggestions(member.project),
        "suggesting": job_progress(document.jobs.filter(kind="preannotation")),
        "outcomes": document.outcomes.select_related("batch").order_by("-pk")[:10],
        "is_web_link": document.url.startswith(("http://", "https://")),
    }
    return render(request, "documents/document.html", context)


def _annotators(member: Member) -> list[Member]:
    return list(member.project.members.filter(is_annotator=True).select_related("user").order_by("user__username"))
