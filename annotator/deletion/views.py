"""The pages that list what can be restored, and the buttons that delete a project and restore things."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotator.deletion import documents, projects
from annotator.documents.rows import page_of_posts
from annotator.documents.views import PEOPLES_LAYERS
from coref.errors import Conflict
from corpus.access import member_of
from corpus.models.project import RESTORABLE_FOR


def deleted_documents(request: HttpRequest, slug: str) -> HttpResponse:
    member = member_of(request.user, slug, "manager")
    found = documents.deleted_documents(member.project).select_related("deleted_by")
    page = Paginator(found.prefetch_related(PEOPLES_LAYERS), 50).get_page(request.GET.get("page"))
    return render(request, "deletion/documents.html", {"member": member, "page": page, "days": RESTORABLE_FOR.days})


def deleted_document(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    """Its text, from which a comment can still be erased."""
    member = member_of(request.user, slug, "manager")
    document = get_object_or_404(documents.deleted_documents(member.project), pk=pk)
    page, rows = page_of_posts(document, request.GET.get("page"))
    context = {"member": member, "document": document, "page": page, "rows": rows}
    return render(request, "deletion/document.html", context)


@require_POST
def restore_documents(request: HttpRequest, slug: str) -> HttpResponse:
    project = member_of(request.user, slug, "manager").project
    ticked = [pk for pk in request.POST.getlist("documents") if pk.isdecimal() and len(pk) < 19]
    restored = 0
    for document in documents.deleted_documents(project).filter(pk__in=ticked):
        name = document.name
        try:
            documents.restore_document(document)
        except Conflict as error:
            messages.error(request, str(error))
            continue
        restored += 1
        if document.name != name:
            messages.info(request, f"Another thread is called {name!r} now, so “{document}” is {document.name!r}.")
    if restored:
        messages.success(request, f"Documents restored: {restored:,}.")
    elif not ticked:
        messages.error(request, "Tick some documents first.")
    return redirect("deleted-documents", slug)


def deleted_projects(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    found = projects.deleted_projects(request.user).select_related("deleted_by")
    return render(request, "deletion/projects.html", {"projects": found, "days": RESTORABLE_FOR.days})


@require_POST
def delete_project(request: HttpRequest, slug: str) -> HttpResponse:
    member = member_of(request.user, slug, "manager")
    projects.delete_project(member.project, member.user)
    messages.success(request, f"“{member.project}” is deleted.")
    return redirect("deleted-projects")


@require_POST
def restore_project(request: HttpRequest, pk: int) -> HttpResponse:
    assert isinstance(request.user, User)
    project = get_object_or_404(projects.deleted_projects(request.user), pk=pk)
    slug = project.slug
    projects.restore_project(project)
    moved = f" Another project is called {slug} now, so its name in links and commands is {project.slug}."
    messages.success(request, f"“{project}” is restored.{moved if project.slug != slug else ''}")
    return redirect(project)
