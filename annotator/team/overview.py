"""The pages that people start from."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from annotator.queue import next_layer
from corpus.access import member_of


def home(request: HttpRequest) -> HttpResponse:
    return render(request, "base.html")


def project(request: HttpRequest, slug: str) -> HttpResponse:
    return render(request, "project_base.html", {"member": member_of(request.user, slug)})


def next_document(request: HttpRequest, slug: str) -> HttpResponse:
    member = member_of(request.user, slug, "annotator")
    if layer := next_layer(member):
        return redirect("editor", layer.pk)
    messages.success(request, "No document is waiting for you.")
    return redirect(member.project)
