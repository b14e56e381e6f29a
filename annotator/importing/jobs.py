"""The job that reads one link, or some uploaded files."""

from collections.abc import Iterable

from annotator.importing.batches import upload_name
from annotator.importing.outcomes import record
from corpus.jobs import enqueue
from corpus.models import Batch, Job, Outcome
from corpus.reading_options import for_project
from corpus.sources import Found, Link, Options, Skipped, read_without_following
from corpus.sources.batch import refuse_if_too_deep
from corpus.uploads import uploads_on_disk


def import_source(job: Job) -> None:
    given = job.arguments
    batch = Batch.objects.select_related("project").get(pk=given["batch"])
    options = for_project(Options(columns=given.get("columns", {}), date_order=given.get("date_order")), batch.project)
    if "url" in given:
        _record_all(job, batch, read_without_following([given["url"]], options))
        return
    with uploads_on_disk(batch, given["files"]) as paths:
        _record_all(job, batch, read_without_following(paths, options))
    needed = {upload_name(outcome) for outcome in batch.outcomes.filter(question__isnull=False)}
    for other in batch.jobs.filter(state__in=Job.UNFINISHED, arguments__has_key="only").exclude(pk=job.pk):
        needed.update(other.arguments["files"])
    batch.chunks.filter(name__in=set(given["files"]) - needed).delete()


def _record_all(job: Job, batch: Batch, results: Iterable[Found | Skipped | Link]) -> None:
    """After an attempt that was cut short, all is read again, as the source may have changed since."""
    job.outcomes.filter(document=None).delete()
    reported = set(job.outcomes.values_list("document", flat=True))
    only, depth = job.arguments.get("only"), job.arguments.get("depth", 0)
    for result in results:
        if only and not _is_from(only, result):
            continue
        if not isinstance(result, Link):
            outcome = record(batch, result, job)
            if outcome.document_id in reported and outcome.kind == Outcome.Kind.UNCHANGED:
                outcome.delete()
        elif refusal := refuse_if_too_deep(result, depth):
            record(batch, refusal, job)
        else:
            enqueue("importing", job.project, batch=batch.pk, url=result.url, depth=depth + 1)


def _is_from(file: str, result: Found | Skipped | Link) -> bool:
    """A skipped part of a file is named as "FILE: title" or "FILE, sheet 2"."""
    if isinstance(result, Skipped):
        return result.source == file or result.source.startswith((f"{file}: ", f"{file}, "))
    return isinstance(result, Found) and result.provenance.source == file
