"""What a manager's buttons do to documents."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotator.assignments import assign_all, hand_back, withdraw
from annotator.deletion.documents import delete_documents
from annotator.documents import corrections
from annotator.models import Layer
from annotator.practice import set_practice
from corpus.access import member_of
from corpus.documents import load_thread
from corpus.jobs import KINDS, retry
from corpus.models import Document, Project
from corpus.models.project import RESTORABLE_FOR


class ChoiceForm(forms.Form):
    """Some documents, and perhaps an annotator for them."""

    def __init__(self, request: HttpRequest, project: Project) -> None:
        super().__init__(request.POST)
        self.fields["documents"] = forms.ModelMultipleChoiceField(
            project.documents.order_by("pk"), error_messages={"required": "Tick some documents first."}
        )
        self.fields["annotator"] = forms.ModelChoiceField(
            project.members, required="remove" not in request.POST, error_messages={"required": "Choose an annotator."}
        )


class ArticleForm(forms.Form):
    title = forms.CharField(required=False, widget=forms.TextInput({"dir": "auto"}))
    text = forms.CharField(
        required=False, widget=forms.Textarea({"rows": 20, "dir": "auto"}), help_text="A blank line parts paragraphs."
    )


@require_POST
@transaction.atomic
def assign_or_remove(request: HttpRequest, slug: str) -> HttpResponse:
    member = member_of(request.user, slug, "manager")
    form = ChoiceForm(request, member.project)
    if not form.is_valid():
        messages.error(request, str(next(iter(form.errors.values()))[0]))
        return redirect("documents", slug)
    documents, annotator = form.cleaned_data["documents"], form.cleaned_data["annotator"]
    if "remove" in request.POST:
        delete_documents(member.project, documents, member.user)
        undo = f"For {RESTORABLE_FOR.days} days you can restore them under Deleted."
        messages.success(request, f"Documents deleted: {len(documents):,}. {undo}")
        return redirect("documents", slug)
    layers, seen = assign_all(documents, annotator)
    if layers:
        messages.success(request, f"Documents assigned to {annotator.user}: {len(layers):,}.")
    for document in seen:
        messages.error(request, f"“{document}” is not assigned: {annotator.user} has seen other layers of it.")
    return redirect(documents[0]) if "from_document" in request.POST else redirect("documents", slug)


@require_POST
def withdraw_or_reopen(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    project = member_of(request.user, slug, "manager").project
    layer = get_object_or_404(Layer, pk=pk, document__project=project, kind=Layer.Kind.ANNOTATOR)
    (hand_back if "reopen" in request.POST else withdraw)(layer)
    return redirect(layer.document)


@require_POST
def drop_comment(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    document = _managed(request, slug, pk)
    corrections.drop_comment(document, request.POST.get("comment", ""))
    messages.success(request, "The comment is dropped, and stays out of later imports.")
    return redirect(document)


@require_POST
def practice(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    document = _managed(request, slug, pk)
    set_practice(document, request.POST.get("practice") == "yes")
    return redirect(document)


def correct_article(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    member = member_of(request.user, slug, "manager")
    document = get_object_or_404(member.project.documents, pk=pk)
    thread = load_thread(document)
    form = ArticleForm(request.POST or None, initial={"title": thread.title.text, "text": thread.article.text})
    if form.is_valid():
        corrections.correct_article(document, **form.cleaned_data)
        return redirect(document)
    return render(request, "documents/article.html", {"member": member, "document": document, "form": form})


@require_POST
def retry_jobs(request: HttpRequest, slug: str) -> HttpResponse:
    project = member_of(request.user, slug, "manager").project
    count = retry(project.jobs.filter(kind__in=KINDS.keys() & request.POST.getlist("kind")))
    messages.success(request, f"Jobs queued again: {count:,}.")
    return redirect(project)


def _managed(request: HttpRequest, slug: str, pk: int) -> Document:
    return get_object_or_404(member_of(request.user, slug, "manager").project.documents, pk=pk)
