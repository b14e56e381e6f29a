"""The import page, an import's report, and the mapping step."""

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotator.importing.batches import answer_question, readable_outcomes, start_import
from annotator.importing.forms import ColumnsForm, ImportForm
from annotator.layer_import import Owner
from annotator.progress import job_progress
from coref.errors import GoldthreadError
from corpus.access import member_of
from corpus.models import Outcome


def new_import(request: HttpRequest, slug: str) -> HttpResponse:
    member = member_of(request.user, slug, "manager")
    form = ImportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        owner = Owner(form.cleaned_data["owner"], form.cleaned_data["draft"])
        try:
            return redirect(start_import(member, form.cleaned_data["links"], request.FILES.getlist("files"), owner))
        except GoldthreadError as error:
            form.add_error(None, str(error))
    batches = member.project.batches.select_related("user").order_by("-pk")
    page = Paginator(batches, 10).get_page(request.GET.get("page"))
    return render(request, "importing/new.html", {"member": member, "form": form, "page": page})


def report(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    member = member_of(request.user, slug, "manager")
    batch = get_object_or_404(member.project.batches, pk=pk)
    # Read first: once no job is left, the outcomes that follow are all that there will be.
    reading = job_progress(batch.jobs)
    counts = dict(batch.outcomes.values_list("kind").annotate(Count("pk")))
    kind = request.GET.get("kind")
    outcomes = batch.outcomes.filter(kind=kind) if kind in Outcome.Kind.values else batch.outcomes.all()
    pages = Paginator(readable_outcomes(member, outcomes).select_related("document"), 100)
    suggestions = member.project.jobs.filter(kind="preannotation", document__in=batch.outcomes.values("document"))
    context = {
        "member": member,
        "batch": batch,
        "reading": reading,
        "suggesting": job_progress(suggestions),
        "counts": [(kind, counts[kind]) for kind in Outcome.Kind.values if kind in counts],
        "page": pages.get_page(request.GET.get("page")),
    }
    return render(request, "importing/report.html", context)


def match_columns(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    member = member_of(request.user, slug, "manager")
    outcome = get_object_or_404(
        Outcome, pk=pk, batch__project=member.project, question__isnull=False, job__isnull=False
    )
    assert outcome.question
    form = ColumnsForm(request.POST or None, outcome.question)
    if form.is_valid():
        answer_question(outcome, *form.answer())
        return redirect(outcome.batch)
    return render(request, "importing/columns.html", {"member": member, "outcome": outcome, "form": form})
