"""Uploaded files wait in the database until a worker has read them, and no longer: they may hold private fields."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone

from coref.errors import GoldthreadError
from coref.normalising import normalise_text
from corpus.models import Batch, Job, UploadChunk

MAX_UPLOAD_BYTES = 2 * 1024**3
_CHUNK_BYTES = 4 * 1024**2
_KEPT_FOR_AN_ANSWER = timedelta(days=1)


def store_uploads(batch: Batch, files: list[UploadedFile]) -> list[str]:
    """Returns their names, made distinct."""
    if sum(file.size or 0 for file in files) > MAX_UPLOAD_BYTES:
        raise GoldthreadError("The files are over 2 GB together. Import them with `goldthread import`.")
    names: list[str] = []
    for file in files:
        name = normalise_text(file.name or "upload")
        while name in names:
            name = f"_{name}"
        names.append(name)
        for content in file.chunks(_CHUNK_BYTES):
            UploadChunk.objects.create(batch=batch, name=name, content=content)
    return names


@contextmanager
def uploads_on_disk(batch: Batch, names: Iterable[str]) -> Iterator[list[Path]]:
    with TemporaryDirectory(prefix="goldthread-") as folder:
        paths = [Path(folder, name) for name in names]
        for path in paths:
            chunks = list(batch.chunks.filter(name=path.name).order_by("pk").values_list("pk", flat=True))
            if not chunks:
                raise GoldthreadError(f"{path.name} is no longer on the server. Upload it again.")
            with path.open("wb") as file:
                for pk in chunks:
                    file.write(UploadChunk.objects.get(pk=pk).content)
        yield paths


def delete_forgotten_uploads() -> None:
    """Those of a table whose columns nobody matched, or of a failed job that nobody retried."""
    waiting = Job.objects.filter(kind="importing", state__in=Job.UNFINISHED).values("project")
    old = UploadChunk.objects.filter(batch__created__lt=timezone.now() - _KEPT_FOR_AN_ANSWER)
    old.exclude(batch__project__in=waiting).delete()
