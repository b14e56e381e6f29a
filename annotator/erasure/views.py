"""The page that asks before a comment is erased."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotator.deletion.documents import deleted_documents
from annotator.erasure.erasing import erase_comment, reach_of
from corpus.access import member_of


def erase_page(request: HttpRequest, slug: str, document_id: int, post_id: int) -> HttpResponse:
    member = member_of(request.user, slug, "manager")
    document = get_object_or_404(member.project.documents.all() | deleted_documents(member.project), pk=document_id)
    key = get_object_or_404(document.posts, pk=post_id).key
    if request.method == "POST":
        erased = erase_comment(document, key)
        names = ", ".join(map(str, erased.revisions))
        revised = names and f" Each release that held it is withdrawn for a revision: {names}."
        messages.success(request, f"The comment is erased.{revised}")
        return redirect(document)

    reach = reach_of(document, key)
    left = document.posts.filter(key__in=[*reach.repeated_in, *reach.same_author]).order_by("position")
    context = {"member": member, "document": document, "reach": reach, "left": left}
    return render(request, "releases/erase.html", context)
