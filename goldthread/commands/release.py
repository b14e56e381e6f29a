"""`goldthread release [NAME] --project SLUG`: list the releases, or make or save one."""

import sys
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from coref.errors import GoldthreadError
from coref.formats import WRITABLE
from goldthread.commands.export import add_content_arguments
from goldthread.services import connected

if TYPE_CHECKING:
    from annotator.models import Release
    from corpus.models import Project

_POLL_SECONDS = 0.2


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", nargs="?", help="such as v1.0; without one, the releases are listed")
    parser.add_argument("--project", required=True, metavar="SLUG")
    parser.add_argument("--output", type=Path, metavar="ZIP", help="save it here; a NAME that exists is only saved")
    parser.add_argument(
        "--format",
        action="append",
        dest="formats",
        metavar="F",
        help=f"once for each of {', '.join(WRITABLE)} (default: conll2012, corefud, jsonlines and goldthread)",
    )
    parser.add_argument("--licence", "--license", help="for the datasheet")
    parser.add_argument("--description", help="for the datasheet")
    add_content_arguments(parser, text_free=True)


def run(args: Namespace) -> None:
    with connected():
        from corpus.projects import find_project

        project = find_project(args.project)
        if args.name is None and args.output:
            raise GoldthreadError("Name the release to save, such as v1.0.")
        for release in [_built(_release(project, args))] if args.name else project.releases.order_by("pk"):
            if args.output:
                _save(release, args.output)
            print(release, release.state, release.frozen.date(), release.document_count, release.sha256, sep="\t")


def _release(project: "Project", args: Namespace) -> "Release":
    from annotator.releases.archives import latest_revision
    from annotator.releases.snapshot import ReleaseOptions, freeze

    names = ("formats", "singletons", "privacy", "licence", "description")
    given = {name: value for name in names if (value := getattr(args, name))}
    if "formats" in given:
        given["formats"] = [name for value in args.formats for name in value.split(",")]
    if not given and (existing := latest_revision(project, args.name)):
        since = "has been withdrawn" if existing.withdrawn else "later changes to the gold do not reach it"
        print(f"{existing} was frozen on {existing.frozen:%Y-%m-%d}, and {since}.", file=sys.stderr)
        return existing
    release = freeze(project, ReleaseOptions(args.name, **given))
    for kind, message, document in release.context["warnings"]:
        print(f"{document}: {kind}. {message}", file=sys.stderr)
    return release


def _built(release: "Release") -> "Release":
    """Build it here, unless a worker has started on it."""
    from corpus import jobs
    from corpus.models import Job

    job = Job.objects.filter(pk=release.job_id or 0)
    jobs.retry(job)
    while job.filter(state__in=Job.UNFINISHED).exists():
        if not jobs.run_next(job):
            time.sleep(_POLL_SECONDS)
    release.refresh_from_db()
    if release.state == "failed":
        raise GoldthreadError(f"The release {release} could not be built. {job.get().error}")
    return release


def _save(release: "Release", path: Path) -> None:
    from annotator.releases.archives import read_archive

    parts = read_archive(release)
    path = path / f"{release.file_stem}.zip" if path.is_dir() else path
    if path.exists() and not path.is_file():
        raise GoldthreadError(f"{path} is not a file.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".goldthread-", dir=path.parent) as scratch:
        draft = Path(scratch, "release.zip")
        with draft.open("wb") as file:
            file.writelines(parts)
        draft.replace(path)
    print(f"Saved {path}.", file=sys.stderr)
