"""The lab's pages. Managers choose and train the resolver; adjudicators may evaluate too."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from annotator.access import reveal
from annotator.agreement.views import CASES_A_PAGE
from annotator.lab import evaluations
from annotator.lab.forms import EvaluationForm
from annotator.lab.gold import final_gold
from annotator.lab.mistakes import Mistakes, on_unchanged_gold
from annotator.lab.training import LEAST_DOCUMENTS, request_training, use_named
from annotator.progress import job_progress
from annotator.suggestions import has_suggestions, resolver_in_use
from coref.agreement.comparison import TOPICS
from coref.errors import GoldthreadError
from coref.evaluation.tables import tables
from coref.resolvers import RESOLVERS
from corpus.access import member_of
from corpus.models import Job


def lab(request: HttpRequest, slug: str) -> HttpResponse:
    member = member_of(request.user, slug, "reviewer")
    project = member.project
    name, version = resolver_in_use(project)
    in_use = str(version or name)
    context = {
        "member": member,
        "has_suggestions": has_suggestions(project),
        "resolvers": RESOLVERS.values(),
        "in_use": in_use,
        "suggesting": job_progress(project.jobs.filter(kind="preannotation")),
        "gold": final_gold(project).count(),
        "least": LEAST_DOCUMENTS,
        "training": project.jobs.filter(kind="training").order_by("pk").last(),
        "versions": project.versions.defer("model").order_by("-number"),
        "form": EvaluationForm(project, initial={"resolvers": [in_use]}),
        "evaluations": evaluations.evaluations(project),
        "evaluating": evaluations.evaluations(project).filter(state__in=Job.UNFINISHED).exists(),
    }
    return render(request, "lab/lab.html", context)


@require_POST
def choose(request: HttpRequest, slug: str) -> HttpResponse:
    project, name = member_of(request.user, slug, "manager").project, request.POST.get("resolver", "")
    count = use_named(project, name)
    anew = f"It will suggest anew on {count:,} document{'s' * (count != 1)}. " if count else ""
    messages.success(request, f"The resolver is now {name}. {anew}Nobody's annotation changes.")
    return redirect("lab", slug)


@require_POST
def train(request: HttpRequest, slug: str) -> HttpResponse:
    member = member_of(request.user, slug, "manager")
    request_training(member.project, request.POST.get("resolver", ""), member.user)
    return redirect("lab", slug)


@require_POST
def evaluate(request: HttpRequest, slug: str) -> HttpResponse:
    member = member_of(request.user, slug, "reviewer")
    form = EvaluationForm(member.project, request.POST)
    if not form.is_valid():
        raise GoldthreadError(" ".join(str(error) for errors in form.errors.values() for error in errors))
    chosen = form.cleaned_data
    job = evaluations.request(
        member.project, chosen["resolvers"], chosen["layers"], form.plan, chosen["split"], member.user
    )
    return redirect("evaluation", slug, job.pk)


def evaluation(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    member = member_of(request.user, slug, "reviewer")
    job = get_object_or_404(evaluations.evaluations(member.project), pk=pk)
    context: dict[str, object] = {"member": member, "job": job}
    if job.state == Job.State.DONE:
        summary, shown = evaluations.summary(job, member), evaluations.responses(job, member)
        every, seen, unchanged = (
            responses.values("document").distinct().count()
            for responses in (evaluations.responses(job), shown, on_unchanged_gold(shown))
        )
        context |= {"summary": summary, "tables": tables(summary), "left_out": every - seen}
        context |= {"documents": seen, "changed": seen - unchanged}
    return render(request, "lab/evaluation.html", context)


def mistakes(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    member = member_of(request.user, slug, "reviewer")
    job = get_object_or_404(evaluations.evaluations(member.project), pk=pk)
    system, topic = request.GET.get("system", ""), request.GET.get("topic", "all")
    if topic not in TOPICS or not system.isprintable():
        raise Http404("The evaluation has no such figure.")
    found = Mistakes(evaluations.responses(job, member).filter(system=system), topic, "agreed" in request.GET)
    page = Paginator(found, CASES_A_PAGE).get_page(request.GET.get("page"))
    reveal(member, {case.document for case in page})
    home = reverse("evaluation", args=[slug, pk])
    context = {"member": member, "home": home, "system": system, "heading": TOPICS[topic], "cases": found, "page": page}
    return render(request, "lab/mistakes.html", context)
