"""`goldthread import`: read sources in this process, and leave pre-annotation to the worker."""

import sys
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from coref.errors import GoldthreadError
from coref.resolvers import DEFAULT_RESOLVER, RESOLVERS
from coref.schemes import DEFAULT_SCHEME, SCHEMES
from corpus.sources import add_option_arguments, is_url, options_from_arguments, read_sources
from goldthread.services import Installation, connected

if TYPE_CHECKING:
    from corpus.models import Batch, Outcome


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help="a URL, a feed, a file, a folder or a zip")
    parser.add_argument("--project", required=True, metavar="SLUG", help="it is made if need be")
    parser.add_argument("--scheme", help=f"of a new project: {', '.join(SCHEMES)} (default: {DEFAULT_SCHEME})")
    parser.add_argument("--language", help="of a new project, as a code such as de (default: en)")
    parser.add_argument("--resolver", help=f"of a new project: {', '.join(RESOLVERS)} (default: {DEFAULT_RESOLVER})")
    parser.add_argument(
        "--as", dest="owner", default="", metavar="USER", help="store the chains as this user's layer, or as gold"
    )
    parser.add_argument("--draft", action="store_true", help="leave that layer unfinished, and assigned to them")
    parser.add_argument("--wait", action="store_true", help="wait for pre-annotation")
    add_option_arguments(parser)


def run(args: Namespace) -> None:
    options = options_from_arguments(args)
    with connected() as installation:
        from annotator.importing.batches import batch_by_command
        from annotator.importing.outcomes import record
        from annotator.layer_import import Owner
        from annotator.suggestions import has_suggestions
        from corpus.reading_options import for_project
        from goldthread.services.priority import give_way

        if installation.server_url:
            give_way()
        names = [source if is_url(source) else Path(source).absolute().name for source in args.sources]
        settings = {"scheme": args.scheme, "language": args.language, "resolver": args.resolver}
        kinds: Counter[str] = Counter()
        with batch_by_command(args.project, settings, names, Owner(args.owner, args.draft)) as batch:
            project = batch.project
            for result in read_sources(args.sources, for_project(options, project)):
                outcome = record(batch, result)
                kinds[outcome.kind] += 1
                _print(outcome)
        print(f"{project.slug}: " + (", ".join(f"{count:,} {kind}" for kind, count in kinds.items()) or "no threads"))
        if not kinds.keys() - {"failed", "left out"}:
            raise GoldthreadError("Nothing was imported.")
        if not has_suggestions(project):
            print(f"There are no suggestions in the language {project.language!r}.", file=sys.stderr)
        elif args.wait:
            _wait_for_suggestions(batch, installation)
        if kinds["failed"]:
            raise GoldthreadError(f"{kinds['failed']:,} of the sources or their threads could not be imported.")


def _print(outcome: "Outcome") -> None:
    if document := outcome.document:
        print(f"{outcome.kind}: {document.name} ({document.comment_count:,} comments)", flush=True)
    for note in outcome.notes:
        print(f"{f'  {document.name}' if document else outcome}: {note}", file=sys.stderr)


def _wait_for_suggestions(batch: "Batch", installation: Installation) -> None:
    from annotator.progress import job_progress
    from corpus.jobs import run_next

    jobs = batch.project.jobs.filter(kind="preannotation", document__in=batch.outcomes.values("document"))
    shown = None
    while (progress := job_progress(jobs)).unfinished:
        if progress.unfinished != shown:
            print(f"Pre-annotating: {progress.unfinished:,} to go", file=sys.stderr)
            shown = progress.unfinished
        # Without a worker, this process does its work.
        if installation.has_worker or not run_next(jobs):
            time.sleep(0.1)
    if progress.failures:
        raise GoldthreadError(f"Pre-annotating {progress.failures[0].document} failed: {progress.failures[0].error}")
