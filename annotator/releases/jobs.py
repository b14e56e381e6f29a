"""The job that builds a release's zip and stores it."""

import hashlib
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import transaction

from annotator.exports.zips import write_zip
from annotator.models import ArchivePart, Release
from annotator.pseudonym_keys import lock_releases
from annotator.releases.contents import write_release
from annotator.releases.copying import fill_in
from corpus.models import Job

PART_SIZE = 4 * 1024 * 1024


def build(job: Job) -> None:
    waiting = Release.objects.filter(pk=job.arguments["release"], withdrawn=None, sha256="")
    release = waiting.select_related("project").first()
    if release is None:
        return
    fill_in(release.documents.all())
    with TemporaryDirectory(prefix="goldthread-") as scratch:
        folder, archive = Path(scratch, "contents"), Path(scratch, "release.zip")
        write_release(release, folder / release.file_stem, Path(scratch), job.report_progress)
        write_zip(folder, archive)
        with archive.open("rb") as file, transaction.atomic():
            lock_releases(release.project)
            checksum = hashlib.file_digest(file, "sha256").hexdigest()
            # An erasure may have withdrawn it meanwhile, and then these bytes hold the comment.
            if waiting.update(size=archive.stat().st_size, sha256=checksum):
                file.seek(0)
                while content := file.read(PART_SIZE):
                    ArchivePart.objects.create(release=release, content=content)
