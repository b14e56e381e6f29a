"""Starting an import in the background, and answering the questions that it raises."""

from collections.abc import Mapping
from pathlib import PurePosixPath

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from annotator.layer_import import Owner
from coref.errors import GoldthreadError
from corpus.accounts import find_or_create_user
from corpus.jobs import enqueue
from corpus.models import Batch, Member, Outcome, Project
from corpus.sources.urls import parse_links
from corpus.uploads import store_uploads

_PAGE_ENDINGS = (".html", ".htm", ".html.gz", ".htm.gz")


def create_batch(project: Project, sources: list[str], owner: Owner, user: User | None = None) -> Batch:
    if owner.draft and not owner.name:
        raise GoldthreadError("A draft is somebody's: say whose (--as USER).")
    if owner.name and owner.name.casefold() != "gold":
        find_or_create_user(owner.name)  # a bad name is one error, not one for each thread
    summary = sources[0] if len(sources) == 1 else f"{sources[0]} and {len(sources) - 1:,} more"
    return project.batches.create(user=user, summary=summary, owner=owner.name, draft=owner.draft)


@transaction.atomic
def start_import(member: Member, links: str, files: list[UploadedFile], owner: Owner) -> Batch:
    """Each link and each saved page is a job of its own, for any core. Other files may belong together."""
    urls = parse_links(links)
    if not urls and not files:
        raise GoldthreadError("Paste a link or choose a file.")
    batch = create_batch(member.project, [*urls, *(file.name or "" for file in files)], owner, member.user)
    names = store_uploads(batch, files)
    pages = [name for name in names if name.lower().endswith(_PAGE_ENDINGS)]
    others = [name for name in names if not name.lower().endswith(_PAGE_ENDINGS)]
    for url in urls:
        enqueue("importing", batch.project, batch=batch.pk, url=url)
    for group in filter(None, [*([page] for page in pages), others]):
        enqueue("importing", batch.project, batch=batch.pk, files=group)
    return batch


@transaction.atomic
def answer_question(outcome: Outcome, columns: Mapping[str, str], date_order: str | None) -> None:
    """Read the table again, with these columns."""
    assert outcome.job
    asked = outcome.job.arguments
    source = {"url": asked["url"]} if "url" in asked else {"files": [upload_name(outcome)], "only": outcome.source}
    batch = outcome.batch
    enqueue("importing", batch.project, batch=batch.pk, columns=dict(columns), date_order=date_order, **source)
    outcome.delete()


def upload_name(outcome: Outcome) -> str:
    """The uploaded file, which may be a zip with the outcome's source in it."""
    return PurePosixPath(outcome.source).parts[0]
