"""The page that lists a project's documents by where they stand."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from annotator.adjudication.standing import STAGES
from annotator.adjudication.worklist import MAX_TAKEN_AT_ONCE, rows, start_next, take_only_layers, worklist
from corpus.access import member_of

PAGE_SIZE = 50


def adjudication_list(request: HttpRequest, slug: str) -> HttpResponse:
    member = member_of(request.user, slug, "reviewer")
    found, only = worklist(member), request.GET.get("only")
    page = Paginator(found.staged(only), PAGE_SIZE).get_page(request.GET.get("page"))
    shown = rows(member, page)
    context = {
        "member": member,
        "page": page,
        "rows": shown,
        "only": only,
        "stages": [(stage, STAGES[stage], len(ids)) for stage, ids in found.by_stage.items() if ids],
        "has_next": found.next_id() is not None,
        "single": min(len(found.single), MAX_TAKEN_AT_ONCE),
        "has_ticks": any(row["can_take"] for row in shown),
        "hidden": found.hidden,
    }
    return render(request, "adjudication/list.html", context)


@require_POST
def open_next(request: HttpRequest, slug: str) -> HttpResponse:
    if document := start_next(member_of(request.user, slug, "reviewer")):
        return redirect("adjudicate", slug, document.pk)
    messages.info(request, "No document is ready for adjudication just now.")
    return redirect("adjudication", slug)


@require_POST
def take_many(request: HttpRequest, slug: str) -> HttpResponse:
    member, ticked = member_of(request.user, slug, "reviewer"), set(request.POST.getlist("documents"))
    found = worklist(member)
    ids = found.single if "all" in request.POST else [pk for _, pk in found.staged() if str(pk) in ticked]
    taken = len(take_only_layers(member, ids))
    left = (len(ids) if "all" in request.POST else len(ticked)) - taken
    if taken:
        messages.success(request, f"{taken:,} document{pluralize(taken, ' has,s have')} final gold now.")
    if left:
        messages.info(request, f"{left:,} document{pluralize(left, ' is,s are')} left as before.")
    if not taken and not left:
        messages.info(request, "Tick the documents first.")
    return redirect("adjudication", slug)
