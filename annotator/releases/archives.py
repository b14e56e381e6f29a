"""Finding a release, and reading its stored zip."""

import re
from collections.abc import Iterator

from django.db.models import Q

from annotator.access import reveal
from annotator.models import ArchivePart, Release
from coref.errors import Conflict, GoldthreadError
from corpus.models import Document, Member, Project
from corpus.models.document import with_home_in


def latest_revision(project: Project, name: str) -> Release | None:
    """The name may be a revision's, such as v1.0+r2."""
    return project.releases.filter(name__iexact=re.sub(r"\+r\d+$", "", name)).order_by("revision").last()


def read_archive(release: Release, viewer: Member | None = None) -> Iterator[bytes]:
    """The zip in pieces. A release is all or nothing, so a viewer with a document of it yet to finish is refused."""
    if release.state == "withdrawn":
        latest = latest_revision(release.project, release.name)
        successor = f" Its revision {latest} takes its place." if latest and not latest.withdrawn else ""
        raise Conflict(f"The release {release} has been withdrawn.{successor}")
    if release.state == "failed" and release.job:
        raise Conflict(f"The release {release} could not be built. {release.job.error}")
    if release.state == "building":
        raise Conflict(f"The release {release} is still being built.")
    if viewer:
        names = release.documents.values("name")  # also finds a document that was deleted and imported again
        here = with_home_in([release.project])
        released = Q(name__in=names) | Q(pk__in=release.documents.values("document"))
        reveal(viewer, Document.objects.filter(here, released).only("pk"))
    return _parts(release, list(release.parts.order_by("pk").values_list("pk", flat=True)))


def _parts(release: Release, ids: list[int]) -> Iterator[bytes]:
    size = 0
    for pk in ids:
        for content in ArchivePart.objects.filter(pk=pk).values_list("content", flat=True):
            size += len(content)
            yield bytes(content)
    if size != release.size:
        raise GoldthreadError(f"The release {release} was withdrawn while it was being read.")
