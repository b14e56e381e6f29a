"""Releases in the REST API."""

from typing import Any

from django.http import StreamingHttpResponse
from django.urls import reverse
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotator.exports.views import ErrorsAsJson
from annotator.models import Release
from annotator.releases import snapshot
from annotator.releases.forms import ReleaseForm
from annotator.releases.views import managed_release, zip_response
from coref.errors import GoldthreadError
from corpus.access import member_of

_FIELDS = (
    *("id", "name", "revision", "state", "formats", "singletons", "privacy", "licence", "description"),
    *("document_count", "frozen", "withdrawn", "size", "sha256"),
)


class ReleasesView(APIView):
    def get(self, request: Request, slug: str) -> Response:
        project = member_of(request.user, slug, "manager").project
        return Response(list(map(_as_json, project.releases.select_related("job").order_by("pk"))))

    def post(self, request: Request, slug: str) -> Response:
        member = member_of(request.user, slug, "manager")
        if not isinstance(request.data, dict):
            raise GoldthreadError('Send an object, such as {"name": "v1.0"}.')
        return Response(_as_json(snapshot.freeze(member.project, ReleaseForm(request.data).options(), member)), 202)


class ReleaseView(APIView):
    def get(self, request: Request, slug: str, release_id: int) -> Response:
        return Response(_as_json(managed_release(request, slug, release_id)[0]))

    def delete(self, request: Request, slug: str, release_id: int) -> Response:
        release, _ = managed_release(request, slug, release_id)
        snapshot.withdraw(release)
        return Response(_as_json(release))


class ZipView(APIView):
    content_negotiation_class = ErrorsAsJson

    def get(self, request: Request, slug: str, release_id: int) -> StreamingHttpResponse:
        return zip_response(*managed_release(request, slug, release_id))


def _as_json(release: Release) -> dict[str, Any]:
    return {field: getattr(release, field) for field in _FIELDS} | {
        "without_gold": release.context.get("without_gold", []),
        "error": release.job.error if release.job else "",
        "zip": reverse("api-release-zip", args=[release.project.slug, release.pk])
        if release.state == "ready"
        else None,
    }
