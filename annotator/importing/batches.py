"""Starting an import, and answering the questions that it raises."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import PurePosixPath

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Case, JSONField, Q, QuerySet, Value, When

from annotator.access import hidden_documents
from annotator.layer_import import Owner
from coref.errors import GoldthreadError
from coref.normalising import normalise_text
from corpus.accounts import check_user_name
from corpus.jobs import enqueue
from corpus.locks import lock_names
from corpus.models import Batch, Document, Member, Outcome, Project
from corpus.models.document import with_home_in
from corpus.projects import find_or_create_project
from corpus.sources.urls import parse_links
from corpus.uploads import store_uploads

_PAGE_ENDINGS = (".html", ".htm", ".html.gz", ".htm.gz")


def create_batch(project: Project, sources: list[str], owner: Owner, user: User | None = None) -> Batch:
    if owner.draft and not owner.name:
        raise GoldthreadError("A draft is somebody's: say whose (--as USER).")
    if owner.name and not owner.is_gold:
        check_user_name(owner.name)  # a bad name is one error, not one for each thread
    summary = normalise_text(sources[0] if len(sources) == 1 else f"{sources[0]} and {len(sources) - 1:,} more")
    return project.batches.create(user=user, summary=summary, owner=owner.name, draft=owner.draft)


@contextmanager
def batch_by_command(
    slug: str, settings: Mapping[str, str | None], sources: list[str], owner: Owner
) -> Iterator[Batch]:
    """A project that was made for it goes again if nothing came of it, or a typo would leave one behind."""
    with transaction.atomic():
        lock_names()
        is_new = not Project.objects.filter(slug__iexact=slug).exists()
        project = find_or_create_project(slug, **settings)
        batch = create_batch(project, sources, owner)
    try:
        yield batch
    finally:
        with transaction.atomic():
            lock_names()
            documents = Document.objects.filter(with_home_in([project]))
            if is_new and not documents.exists() and project.batches.count() == 1:
                project.delete()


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
    assert outcome.question
    url = outcome.job.arguments.get("url")
    source = {"url": url} if url else {"files": [upload_name(outcome)], "only": outcome.question["file"]}
    batch = outcome.batch
    enqueue("importing", batch.project, batch=batch.pk, columns=dict(columns), date_order=date_order, **source)
    # What was said of a workbook's other sheets will be said again.
    other_sheets = Q(document=None, source__startswith=f"{outcome.question['file']}, sheet ")
    outcome.job.outcomes.filter(Q(pk=outcome.pk) | other_sheets).delete()


def readable_outcomes(member: Member, outcomes: QuerySet[Outcome]) -> QuerySet[Outcome]:
    """In order, with `shown_notes`. The notes on an imported layer count and quote its mentions."""
    is_hidden = Q(document__in=hidden_documents(member)) & ~Q(batch__owner="")
    shown = Case(When(is_hidden, then=Value([], JSONField())), default="notes", output_field=JSONField())
    return outcomes.annotate(shown_notes=shown).order_by("pk")


def upload_name(outcome: Outcome) -> str:
    """The uploaded file, which may be a zip with the table in it that the outcome asks about."""
    assert outcome.question
    return PurePosixPath(outcome.question["file"]).parts[0]
