"""The job that reads one link, or some uploaded files."""

from collections.abc import Iterable
from itertools import islice

from annotator.importing.batches import upload_name
from annotator.importing.outcomes import record
from corpus.jobs import enqueue
from corpus.models import Batch, Job
from corpus.reading_options import for_project
from corpus.sources import Found, Options, Skipped
from corpus.sources.batch import read_without_following
from corpus.sources.results import Link
from corpus.uploads import delete_forgotten_uploads, uploads_on_disk

# A list may name feeds, whose entries are pages. It goes no deeper, so that no site can lead us on for ever.
_MAX_DEPTH = 2


def import_source(job: Job) -> None:
    delete_forgotten_uploads()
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
    only = job.arguments.get("only")
    threads = (
        result
        for result in _queue_links(job, results)
        if only is None or (result.provenance if isinstance(result, Found) else result).source.startswith(only)
    )
    # An attempt that was cut short has recorded the first ones already.
    for result in islice(threads, job.outcomes.count(), None):
        record(batch, result, job)


def _queue_links(job: Job, results: Iterable[Found | Skipped | Link]) -> Iterable[Found | Skipped]:
    depth = job.arguments.get("depth", 0)
    for result in results:
        if not isinstance(result, Link):
            yield result
        elif depth < _MAX_DEPTH:
            enqueue("importing", job.project, batch=job.arguments["batch"], url=result.url, depth=depth + 1)
        else:
            yield Skipped(result.url, "It is named by a feed within a feed, and those are not followed.", failed=False)
