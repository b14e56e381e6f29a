"""One document's pages: the editor on its gold, and the layers that the gold can be made from."""

from django.contrib import messages
from django.contrib.auth.models import AnonymousUser, User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from annotator.access import reveal
from annotator.adjudication.gold import gold_of, start, take_as_gold
from annotator.adjudication.payload import Json, plan_as_json
from annotator.adjudication.sources import Source, finished_sources, letter, plan_of, read_source, sources_under
from annotator.adjudication.standing import standing_of
from annotator.editor.page import Mode, render_editor
from annotator.models import Adjudication, Layer
from coref.adjudication.plan import Plan
from coref.errors import GoldthreadError
from corpus.access import member_of
from corpus.documents import load_thread
from corpus.models import Document, Member


def document_to_adjudicate(user: User | AnonymousUser, slug: str, document_id: int) -> tuple[Document, Member]:
    member = member_of(user, slug, "reviewer")
    document = get_object_or_404(member.project.documents, pk=document_id)
    reveal(member, [document])
    return document, member


def adjudicate(request: HttpRequest, slug: str, document_id: int) -> HttpResponse:
    """A POST starts the gold first, if there is none."""
    document, member = document_to_adjudicate(request.user, slug, document_id)
    if request.method == "POST":
        start(document, replacing=_replacing(request))
        return redirect("adjudicate", slug, document_id)
    if (gold := gold_of(document)) is None:
        return redirect("adjudication-layers", slug, document_id)
    api = reverse("api-adjudication", args=[slug, document_id])
    data = describe(gold) | {"api": api, "layersPage": reverse("adjudication-layers", args=[slug, document_id])}
    after = reverse("adjudication", args=[slug])
    mode = Mode("Adjudication", "js/adjudication/main.js", data, "css/adjudication.css", f"{api}finish/", after)
    return render_editor(request, gold, member, mode)


def describe(gold: Layer, plan: Plan | None = None) -> Json:
    """Give the `plan` of the layers under it if you have just made it: that takes most of the time."""
    document, sources = gold.document, sources_under(gold)
    plan, standing = plan or plan_of(document, sources), standing_of(document)
    if standing.disputes not in (None, len(plan.disputes)):  # a comment has been erased
        Adjudication.objects.filter(gold=gold).update(disputes=len(plan.disputes))
    seen = {post for source in sources for post in source.posts}
    return {
        **plan_as_json(plan),
        "letters": [letter(n) for n in range(len(sources))],
        "unseen": [post.id for post in plan.agreed.thread.comments if sources and post.text and post.id not in seen],
        "news": standing.news,
        "canTakeIn": standing.can_take_in,
    }


def layers(request: HttpRequest, slug: str, document_id: int) -> HttpResponse:
    document, member = document_to_adjudicate(request.user, slug, document_id)
    sources = finished_sources(document)
    context = {
        "member": member,
        "document": document,
        "rows": source_rows(document, sources, named="names" in request.GET),
        "gold": gold_of(document),
        "standing": standing_of(document),
        "disputes": len(plan_of(document, sources).disputes),
    }
    return render(request, "adjudication/layers.html", context)


def source_rows(document: Document, sources: list[Source], *, named: bool) -> list[Json]:
    thread, rows = load_thread(document), []
    for n, source in enumerate(sources):
        value = read_source(source, thread)
        rows.append(
            {
                "name": str(source.layer) if named else f"Layer {letter(n)}",
                "token": source.token,
                "mentions": len(list(value.mentions())),
                "entities": len(value.entities),
                "unseen": len(thread.posts) - len(value.thread.posts),
            }
        )
    return rows


@require_POST
def take(request: HttpRequest, slug: str, document_id: int) -> HttpResponse:
    document, _ = document_to_adjudicate(request.user, slug, document_id)
    take_as_gold(document, request.POST.get("layer", ""), replacing=_replacing(request))
    messages.success(request, f"“{document}” has final gold now.")
    return redirect("adjudication", slug)


def _replacing(request: HttpRequest) -> int | None:
    try:
        return int(request.POST["replacing"]) if "replacing" in request.POST else None
    except ValueError:
        raise GoldthreadError("The version of the gold that is to be replaced must be a whole number.") from None
