"""Exports and releases."""

from django.http import FileResponse, StreamingHttpResponse
from django.urls import reverse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.endpoint import Endpoint, operation
from annotator.exports.forms import FORMAT_CHOICES, PRIVACY_OF_EXPORTS
from annotator.exports.views import zipped
from annotator.exports.writing import ExportOptions
from annotator.models import Privacy, Release
from annotator.releases import snapshot
from annotator.releases.forms import MAX_DESCRIPTION, MAX_LICENCE
from annotator.releases.views import managed_release, zip_response
from corpus.jobs import retry
from corpus.models import Job

_ZIP = ("application/zip",)


class Options(serializers.Serializer):
    singletons = serializers.ChoiceField(["keep", "drop"], required=False, help_text="By default as the scheme says.")


class ExportQuery(Options):
    layer = serializers.CharField(default=ExportOptions.layer, help_text="gold, model, or a user's name.")
    format = serializers.ChoiceField(FORMAT_CHOICES, default=ExportOptions.format)
    privacy = serializers.ChoiceField(PRIVACY_OF_EXPORTS, default=Privacy.PSEUDONYMS.value)
    max_tokens = serializers.IntegerField(min_value=1, required=False, help_text="Split longer threads into parts.")


class NewRelease(Options):
    name = serializers.CharField(help_text="Such as v1.0. A name is used once.")
    formats = serializers.ListField(
        child=serializers.ChoiceField(FORMAT_CHOICES), default=list(snapshot.DEFAULT_FORMATS)
    )
    privacy = serializers.ChoiceField(Privacy.choices, default=Privacy.PSEUDONYMS.value)
    licence = serializers.CharField(max_length=MAX_LICENCE, default="", allow_blank=True)
    description = serializers.CharField(max_length=MAX_DESCRIPTION, default="", allow_blank=True)


class ReleaseSerializer(serializers.ModelSerializer):
    state = serializers.ChoiceField(["building", "ready", "failed", "withdrawn"])
    formats = serializers.ListField(child=serializers.CharField())
    error = serializers.CharField(source="job.error", default="", allow_blank=True)
    zip = serializers.SerializerMethodField()

    class Meta:
        model = Release
        fields = read_only_fields = [
            *("id", "name", "revision", "state", "formats", "singletons", "privacy", "licence", "description"),
            *("document_count", "frozen", "withdrawn", "size", "sha256", "error", "zip"),
        ]

    def get_zip(self, release: Release) -> str | None:
        return reverse("api-release-zip", args=[release.project.slug, release.pk]) if release.state == "ready" else None


class ReleaseDetails(ReleaseSerializer):
    without_gold = serializers.ListField(child=serializers.CharField(), source="context.without_gold", default=list)

    class Meta(ReleaseSerializer.Meta):
        fields = [*ReleaseSerializer.Meta.fields, "without_gold"]


class ExportView(Endpoint):
    @operation(query=ExportQuery, files=_ZIP)
    def get(self, request: Request, slug: str) -> FileResponse:
        """A zip of the gold or another layer, with its reports."""
        return zipped(self.member(slug, "manager"), ExportOptions(**self.query))


class ReleasesView(Endpoint):
    @operation(page_of=ReleaseSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The project's releases."""
        releases = self.member(slug, "manager").project.releases
        return self.page(releases.select_related("job").defer("context").order_by("pk"))

    @operation(body=NewRelease, gives=ReleaseDetails, status=202)
    def post(self, request: Request, slug: str) -> Response:
        """Freeze the final gold as a release, and start building its zip."""
        member = self.member(slug, "manager")
        return self.answer(snapshot.freeze(member.project, snapshot.ReleaseOptions(**self.body), member))


class ReleaseView(Endpoint):
    @operation(gives=ReleaseDetails)
    def get(self, request: Request, slug: str, release_id: int) -> Response:
        """A release, and whether its zip is ready."""
        return self.answer(managed_release(request, slug, release_id)[0])

    @operation(gives=ReleaseDetails)
    def delete(self, request: Request, slug: str, release_id: int) -> Response:
        """Withdraw a release."""
        release, _ = managed_release(request, slug, release_id)
        snapshot.withdraw(release)
        return self.answer(release)


class ReleaseRetryView(Endpoint):
    @operation(gives=ReleaseDetails, status=202)
    def post(self, request: Request, slug: str, release_id: int) -> Response:
        """Build a failed release again."""
        release, _ = managed_release(request, slug, release_id)
        retry(Job.objects.filter(pk=release.job_id or 0))
        return self.answer(release)


class ReleaseZipView(Endpoint):
    @operation(files=_ZIP)
    def get(self, request: Request, slug: str, release_id: int) -> StreamingHttpResponse:
        """A release's zip."""
        return zip_response(*managed_release(request, slug, release_id))
