"""The list of a project's documents by where they stand, and what is done to many of them at once."""

from collections import Counter
from itertools import islice

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from annotator.access import hidden_documents, reveal
from annotator.adjudication.gold import start, take_as_gold
from annotator.adjudication.marks import DECISION
from annotator.adjudication.sources import finished_sources
from annotator.adjudication.standing import STAGES, Standing, standings
from annotator.models import Record
from annotator.queue import annotators_wanted
from corpus.access import member_of
from corpus.middleware import Conflict
from corpus.models import Document, Member

PAGE_SIZE = 50
MAX_TAKEN_AT_ONCE = 100  # so that the request ends within seconds

Staged = list[tuple[str, Standing]]


def adjudication_list(request: HttpRequest, slug: str) -> HttpResponse:
    member = member_of(request.user, slug, "reviewer")
    staged = _staged(member)
    counts = Counter(stage for stage, _ in staged)
    only = request.GET.get("only")
    shown = [row for row in staged if row[0] == only] if only in STAGES else staged
    page = Paginator(shown, PAGE_SIZE).get_page(request.GET.get("page"))

    documents = member.project.documents.in_bulk([standing.document_id for _, standing in page])
    marks = Record.objects.filter(layer__in=[s.gold_id for _, s in page], kind="mark", key__startswith=DECISION)
    decided = dict(marks.values_list("layer").annotate(Count("pk")))
    rows = [
        {
            "document": documents[standing.document_id],
            "stage": stage,
            "title": STAGES[stage],
            "standing": standing,
            "open": max((standing.disputes or 0) - decided.get(standing.gold_id, 0), 0),
            "can_take": _can_take(standing),
        }
        for stage, standing in page
    ]
    context = {
        "member": member,
        "page": page,
        "rows": rows,
        "only": only,
        "stages": [(stage, title, counts[stage]) for stage, title in STAGES.items() if counts[stage]],
        "has_next": _next(staged) is not None,
        "single": min(len(_singly_annotated(staged)), MAX_TAKEN_AT_ONCE),
        "has_ticks": any(row["can_take"] for row in rows),
        "hidden": hidden_documents(member).count(),
    }
    return render(request, "adjudication/list.html", context)


@require_POST
def open_next(request: HttpRequest, slug: str) -> HttpResponse:
    member = member_of(request.user, slug, "reviewer")
    if (standing := _next(_staged(member))) is None:
        messages.info(request, "No document is ready for adjudication just now.")
        return redirect("adjudication", slug)
    document = member.project.documents.get(pk=standing.document_id)
    reveal(member, [document])
    start(document)
    return redirect("adjudicate", slug, document.pk)


@require_POST
def take_many(request: HttpRequest, slug: str) -> HttpResponse:
    """Only where there is one layer and no gold, so that nothing is overruled and nothing replaced."""
    member = member_of(request.user, slug, "reviewer")
    staged, ticked = _staged(member), set(request.POST.getlist("documents"))
    if "all" in request.POST:
        ids = _singly_annotated(staged)
    else:
        ids = [s.document_id for _, s in staged if str(s.document_id) in ticked and _can_take(s)]
    documents = member.project.documents.filter(pk__in=ids).order_by("pk")
    taken = sum(map(_take_only_layer, islice(documents, MAX_TAKEN_AT_ONCE)))
    left = (len(ids) if "all" in request.POST else len(ticked)) - taken
    if taken:
        messages.success(request, f"{taken:,} document{pluralize(taken, ' has,s have')} final gold now.")
    if left:
        messages.info(request, f"{left:,} document{pluralize(left, ' is,s are')} left as before.")
    if not taken and not left:
        messages.info(request, "Tick the documents first.")
    return redirect("adjudication", slug)


def _take_only_layer(document: Document) -> bool:
    sources = finished_sources(document)
    try:
        return len(sources) == 1 and bool(take_as_gold(document, sources[0].token))
    except Conflict:  # someone has begun on it, or reopened its layer, since the list was read
        return False


def _staged(member: Member) -> Staged:
    """The documents with a finished layer or gold that this person may see, those that want attention first."""
    wanted = annotators_wanted(member.project)
    found = standings(member.project.documents.exclude(pk__in=hidden_documents(member)))
    staged = [(s.stage(wanted.get(s.document_id, 1)), s) for s in found if s.finished or s.gold_id]
    order = list(STAGES)
    return sorted(staged, key=lambda row: order.index(row[0]))


def _next(staged: Staged) -> Standing | None:
    """Work that was begun, then news, then a new document."""
    due = [s for stage, s in staged if stage == "ready" or s.can_take_in or (s.gold_id and not s.is_final)]
    return min(due, key=lambda standing: (not standing.gold_id, standing.is_final), default=None)


def _can_take(standing: Standing) -> bool:
    return standing.finished == 1 and not standing.unfinished and not standing.gold_id


def _singly_annotated(staged: Staged) -> list[int]:
    """Those for which the queue wants nobody else."""
    return [standing.document_id for stage, standing in staged if stage == "ready" and _can_take(standing)]
