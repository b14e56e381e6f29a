"""The dashboard's pages. Those that sum or resample import NumPy only when they are opened."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from annotator.access import reveal
from annotator.agreement.cases import Cases
from annotator.agreement.files import FILES
from annotator.agreement.freshness import freshness
from annotator.agreement.progress import progress
from annotator.agreement.ranking import lowest
from annotator.agreement.selection import Selection
from annotator.agreement.visibility import hidden_ids, lowest_documents, visible
from coref.agreement.comparison import TOPICS
from corpus.access import member_of
from corpus.jobs import retry

SHOWN_PAIRS = 6
DOCUMENTS_A_PAGE = 50
CASES_A_PAGE = 25


def dashboard(request: HttpRequest, slug: str) -> HttpResponse:
    context = _context(request, slug)
    project, report = context["member"].project, context["report"]
    done = progress(project)
    people = {name: {"name": name, "documents": 0} for name in done.open}
    if report:
        people |= {person["name"]: person for person in report["annotators"]}
        shown = project.documents.filter(name__in=[document["name"] for document in report["documents"]])
        titles = dict(shown.values_list("name", "title"))
        context["documents"] = [{**each, "title": titles.get(each["name"])} for each in report["documents"]]
        context |= {"figures": report["overall"], "pairs": lowest(report["pairs"])[:SHOWN_PAIRS]}
    annotators = [{**people[name], "open": done.open.get(name, 0)} for name in sorted(people)]
    context |= {"progress": done, "annotators": annotators, "files": FILES}
    return render(request, "agreement/dashboard.html", context)


def pairs(request: HttpRequest, slug: str) -> HttpResponse:
    context = _context(request, slug)
    found = lowest(context["report"]["pairs"]) if context["report"] else []
    return render(request, "agreement/pairs.html", context | {"pairs": found})


def documents(request: HttpRequest, slug: str) -> HttpResponse:
    context = _context(request, slug)
    page = Paginator(lowest_documents(context["member"]), DOCUMENTS_A_PAGE).get_page(request.GET.get("page"))
    found = [
        {"name": row.document.name, "title": row.document.title, "annotators": sorted(row.work), **(row.figures or {})}
        for row in page
    ]
    return render(request, "agreement/documents.html", context | {"page": page, "documents": found})


def pair(request: HttpRequest, slug: str) -> HttpResponse:
    context, names = _context(request, slug), [request.GET.get(side) for side in ("first", "second")]
    found = [each for each in (context["report"] or {}).get("pairs", ()) if each["annotators"] == names]
    if not found:
        raise Http404("These two have finished no document in common.")
    scope = {"first": names[0], "second": names[1]}
    context |= {"figures": found[0], "scope": scope, "heading": " & ".join(found[0]["annotators"])}
    return render(request, "agreement/part.html", context)


def document(request: HttpRequest, slug: str) -> HttpResponse:
    from annotator.agreement.summing import described

    context, selection = _context(request, slug), Selection({"document": request.GET.get("document")})
    chosen = selection.pairs(context["counted"])
    name = selection.cleaned_data["document"]
    counted = get_object_or_404(context["counted"], document__name=name, figures__isnull=False)
    found = [{"annotators": [each.first, each.second], **described([each.tally])} for each in chosen]
    context |= {"figures": counted.figures, "scope": {"document": name}, "heading": counted.document, "pairs": found}
    return render(request, "agreement/part.html", context)


def cases(request: HttpRequest, slug: str) -> HttpResponse:
    context, selection = _context(request, slug), Selection(request.GET)
    chosen = selection.pairs(context["counted"])
    topic = selection.cleaned_data["topic"] or "all"
    found = Cases(chosen, topic, selection.cleaned_data["agreed"])
    page = Paginator(found, CASES_A_PAGE).get_page(request.GET.get("page"))
    reveal(context["member"], {case.document for case in page})
    context |= {"cases": found, "page": page, "heading": TOPICS[topic], "selection": selection}
    return render(request, "agreement/cases.html", context)


def download(request: HttpRequest, slug: str, format: str) -> HttpResponse:
    if format not in FILES:
        raise Http404("The report has no such format.")
    file = FILES[format]
    response = HttpResponse(file.render(_report(request, slug)), content_type=f"{file.content_type}; charset=utf-8")
    response["Content-Disposition"] = str(content_disposition_header(True, f"{slug}-agreement.{file.suffix}"))
    return response


@require_POST
def count_again(request: HttpRequest, slug: str) -> HttpResponse:
    retry(member_of(request.user, slug, "reviewer").project.jobs.filter(kind="agreement"))
    return redirect("agreement", slug)


def _report(request: HttpRequest, slug: str) -> dict[str, Any]:
    from annotator.agreement.report import project_report

    member = member_of(request.user, slug, "reviewer")
    return project_report(member.project, member)


def _context(request: HttpRequest, slug: str) -> dict[str, Any]:
    member = member_of(request.user, slug, "reviewer")
    hidden = hidden_ids(member)
    report, job = freshness(member.project, hidden)
    return {
        "member": member,
        "report": report,
        "job": job,
        "left_out": len(hidden),
        "counted": visible(member.project, hidden),
        "home": reverse("agreement", args=[slug]),
    }
