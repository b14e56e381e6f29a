"""Making a project, and its settings and guidelines."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from corpus.access import member_of, require_admin
from corpus.forms import GuidelinesForm, NewProjectForm, ProjectSettingsForm
from corpus.projects import create_project, free_slug


def new_project(request: HttpRequest) -> HttpResponse:
    admin = require_admin(request.user)
    form = NewProjectForm(request.POST or None)
    if form.is_valid():
        return redirect(create_project(free_slug(form.cleaned_data["name"]), creator=admin, **form.cleaned_data))
    return render(request, "projects/new.html", {"form": form})


def settings(request: HttpRequest, slug: str) -> HttpResponse:
    member = member_of(request.user, slug, "manager")
    form = ProjectSettingsForm(request.POST or None, instance=member.project)
    if form.is_valid():
        form.save()
        messages.success(request, "The settings are saved.")
        return redirect("project-settings", slug)
    return render(request, "projects/settings.html", {"member": member, "form": form})


def guidelines(request: HttpRequest, slug: str) -> HttpResponse:
    return render(request, "projects/guidelines.html", {"member": member_of(request.user, slug)})


def edit_guidelines(request: HttpRequest, slug: str) -> HttpResponse:
    member = member_of(request.user, slug, "manager")
    form = GuidelinesForm(request.POST or None, instance=member.project)
    if form.is_valid():
        form.save()
        return redirect("guidelines", slug)
    return render(request, "projects/edit_guidelines.html", {"member": member, "form": form})
