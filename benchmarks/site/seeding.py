"""A small project in the middle of its study, stored by the product's own functions."""

from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile

from annotator.adjudication.gold import start, take_as_gold
from annotator.adjudication.sources import finished_sources
from annotator.importing.batches import start_import
from annotator.lab import evaluations
from annotator.layer_import import Owner, import_layer
from annotator.releases.snapshot import ReleaseOptions, freeze
from benchmarks.site.study import ANNOTATORS, MANAGER, SEEDS, SLUG, Stage, seed_name, stage_of
from benchmarks.site.texts import made_up, read_sources, sizes, thread_json
from coref.evaluation.plan import Plan
from coref.report import Report
from corpus import jobs
from corpus.accounts import find_or_create_user
from corpus.members import add_member
from corpus.models import Job
from corpus.projects import create_project
from corpus.storing import store


def seed(threads: Path) -> None:
    manager = find_or_create_user(MANAGER)
    manager.is_superuser = True
    manager.save()
    project = create_project(SLUG, resolver="rules")
    member = add_member(project, manager, ["manager"])
    sources = read_sources(threads)
    pairs = [made_up(seed_name(n), words, sources) for n, words in enumerate(sizes(SEEDS))]
    start_import(member, "", [SimpleUploadedFile("threads.jsonl", thread_json(pairs))], Owner(""))
    run_jobs()

    for number, pair in enumerate(pairs):
        stage = stage_of(number)
        if stage == Stage.UNTOUCHED:
            continue
        first = number % len(ANNOTATORS)
        second = (first + 1 + number // len(ANNOTATORS)) % len(ANNOTATORS)
        owners = (Owner(ANNOTATORS[first]), Owner(ANNOTATORS[second], draft=stage == Stage.OPEN))
        for value, owner in zip(pair, owners, strict=True):
            stored = store(project, value, Report(), annotated=True)
            assert stored.layer
            import_layer(stored.document, stored.layer, owner, Report())
        if stage == Stage.GOLD:
            take_as_gold(stored.document, finished_sources(stored.document)[0].token)
        elif stage == Stage.ADJUDICATING:
            start(stored.document)
    evaluations.request(project, ["rules"], [], Plan())
    freeze(project, ReleaseOptions("v1", formats=["conll2012"]))
    run_jobs()


def run_jobs() -> None:
    while jobs.run_next(Job.objects.all()):
        pass
    if failed := Job.objects.filter(state=Job.State.FAILED).first():
        raise RuntimeError(f"The {failed} failed: {failed.error}")
