"""The Releases page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from annotator.exports.selection import gold_standing
from annotator.models import Release
from annotator.releases import snapshot
from annotator.releases.archives import read_archive
from annotator.releases.forms import ReleaseForm
from coref.errors import GoldthreadError
from corpus import jobs
from corpus.access import member_of
from corpus.models import Job, Member


def releases(request: HttpRequest, slug: str) -> HttpResponse:
    member = member_of(request.user, slug, "manager")
    form = ReleaseForm(request.POST or None)
    if form.is_valid():
        try:
            release = snapshot.freeze(member.project, form.options(), member)
        except GoldthreadError as error:  # shown in the form, which keeps what was typed
            form.add_error(None, str(error))
        else:
            messages.success(request, f"{release} is frozen. Later changes to the gold do not reach it.")
            return redirect("releases", slug)
    found = list(member.project.releases.select_related("job").defer("context").order_by("-pk"))
    context = {"member": member, "form": form, "releases": found, "gold": gold_standing(member)}
    context["is_building"] = any(release.state == "building" for release in found)
    return render(request, "releases/releases.html", context)


def download(request: HttpRequest, slug: str, release_id: int) -> StreamingHttpResponse:
    return zip_response(*managed_release(request, slug, release_id))


@require_POST
def retry(request: HttpRequest, slug: str, release_id: int) -> HttpResponse:
    release, _ = managed_release(request, slug, release_id)
    jobs.retry(Job.objects.filter(pk=release.job_id or 0))
    return redirect("releases", slug)


@require_POST
def withdraw(request: HttpRequest, slug: str, release_id: int) -> HttpResponse:
    release, _ = managed_release(request, slug, release_id)
    snapshot.withdraw(release)
    messages.success(request, f"{release} is withdrawn. Ask those who have it to delete their copies.")
    return redirect("releases", slug)


def managed_release(request: HttpRequest, slug: str, release_id: int) -> tuple[Release, Member]:
    member = member_of(request.user, slug, "manager")
    return get_object_or_404(member.project.releases.defer("context"), pk=release_id), member


def zip_response(release: Release, viewer: Member) -> StreamingHttpResponse:
    headers = {
        "Content-Length": str(release.size),
        "Content-Disposition": content_disposition_header(True, f"{release.file_stem}.zip"),
    }
    return StreamingHttpResponse(read_archive(release, viewer), content_type="application/zip", headers=headers)
