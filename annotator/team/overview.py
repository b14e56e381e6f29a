"""The pages that people start from."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db.models import Count, F, Q, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from annotator.demo import DEMO_SLUG, create_demo
from annotator.models import Layer
from annotator.practice import practice_scores
from annotator.progress import job_progress
from annotator.queue import layers_wanted, next_layer
from annotator.suggestions import has_suggestions
from corpus.access import member_of, projects_of, require_admin
from corpus.models import Project


def home(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    projects = projects_of(request.user).annotate(document_count=Count("documents")).order_by("name")
    offers_demo = request.user.is_superuser and not Project.objects.filter(slug__iexact=DEMO_SLUG).exists()
    return render(request, "team/home.html", {"projects": projects, "offers_demo": offers_demo})


@require_POST
def demo(request: HttpRequest) -> HttpResponse:
    return redirect(create_demo(require_admin(request.user)))


def project(request: HttpRequest, slug: str) -> HttpResponse:
    member = member_of(request.user, slug)
    project = member.project
    own = member.user.layers.filter(document__project=project)
    listed = own.select_related("document").order_by(F("finished").desc(nulls_first=True), "pk")
    context: dict[str, Any] = {
        "member": member,
        "has_documents": project.documents.exists(),
        "has_suggestions": has_suggestions(project),
        "has_open_layer": own.filter(state=Layer.State.STARTED).exists(),
        "page": Paginator(listed, 20).get_page(request.GET.get("page")),
        "practice": practice_scores(own),
    }
    if member.is_reviewer:
        context |= {
            "figures": _figures(project),
            "reading": job_progress(project.jobs.filter(kind="importing")),
            "suggesting": job_progress(project.jobs.filter(kind="preannotation")),
        }
    return render(request, "team/project.html", context)


def next_document(request: HttpRequest, slug: str) -> HttpResponse:
    member = member_of(request.user, slug, "annotator")
    if layer := next_layer(member):
        return redirect("editor", layer.pk)
    seen = member.project.documents.filter(exposures__user=member.user).exclude(layers__user=member.user)
    why = " Those on which you have seen other layers are not handed to you." if seen.exists() else ""
    messages.success(request, f"No document is waiting for you.{why}")
    return redirect(member.project)


def _figures(project: Project) -> dict[str, int]:
    corpus = project.documents.filter(practice=False)
    finished = Layer.objects.filter(document__in=corpus, state=Layer.State.FINISHED)
    size = corpus.aggregate(documents=Count("pk"), comments=Sum("comment_count", default=0))
    return {
        **size,
        **finished.aggregate(
            layers=Count("pk", filter=Q(kind=Layer.Kind.ANNOTATOR)), gold=Count("pk", filter=Q(kind=Layer.Kind.GOLD))
        ),
        "layers_wanted": layers_wanted(project, size["documents"]),
    }
