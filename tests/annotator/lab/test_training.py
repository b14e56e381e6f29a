from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from annotator.lab import evaluations
from annotator.lab.training import request_training, train, use_version
from annotator.layers import read_layer, read_records
from annotator.suggestions import request_suggestions
from coref.errors import GoldthreadError
from coref.evaluation.plan import Plan
from corpus import jobs
from corpus.documents import load_document
from corpus.models import Job
from tests import stored
from tests.lessons import lesson, lessons
from tests.marked import chains


def trained(project):
    job = request_training(project, "rules")
    stored.run_jobs("training")
    return project.versions.get(job=job)


def test_a_better_version_is_offered_and_then_suggests(project, manager, client):
    gold = [stored.layer(each, "gold") for each in lessons(7)]
    before = [*map(read_records, gold)]
    client.post("/projects/news/lab/train/", {"resolver": "rules"})
    assert "<progress" in client.get("/projects/news/lab/").text
    stored.run_jobs("training")
    assert 'aria-label="Use rules-v1"' in client.get("/projects/news/lab/").text
    assert not project.versions.get().in_use

    document = stored.document(lesson(7))
    client.post("/projects/news/lab/resolver/", {"resolver": "rules-v1"})
    stored.run_jobs("preannotation")
    assert chains(read_layer(document.layers.get(), load_document(document))) == chains(lesson(7))
    assert [*map(read_records, gold)] == before


def test_a_version_that_is_no_better_is_kept_but_not_offered(project, gold):
    use_version(trained(project))
    second = trained(project)
    assert (str(second), second.trial[0]["label"], second.is_better) == ("rules-v2", "rules-v1", False)
    with pytest.raises(GoldthreadError, match="no better than rules-v1"):
        use_version(second)


def test_only_the_train_split_is_trained_on(project, gold):
    project.split_places.create(name="lesson-3", split="test")
    version = trained(project)
    splits = dict(project.split_places.values_list("name", "split"))
    assert (len(splits), splits["lesson-3"]) == (8, "test")
    assert [splits[name] for name in version.trained_on] == ["train"] * 6

    job = evaluations.request(project, ["rules", "rules-v1"], [], Plan())
    stored.run_jobs("evaluation")
    assert {splits[each.document.name] for each in evaluations.responses(job)} == {"dev", "test"}


def test_a_version_does_not_suggest_the_gold_that_it_learnt(project, gold):
    use_version(version := trained(project))
    stored.run_jobs("preannotation")
    for each in lessons(8):
        document = project.documents.get(name=each.thread.id)
        suggested = read_layer(document.layers.get(kind="model"), load_document(document))
        assert (chains(suggested) == chains(each)) == (document.name not in version.trained_on)


def test_cross_validation_starts_from_the_resolver_and_never_from_its_version(project, gold):
    project.versions.create(resolver="rules", number=1, trained_on=["lesson-0"], trial=[], is_better=True, in_use=True)
    assert evaluations.request(project, [], [], Plan(folds=2)).arguments["resolvers"] == ["rules"]
    with pytest.raises(GoldthreadError, match="Choose rules in place of rules-v1"):
        evaluations.request(project, ["rules-v1"], [], Plan(folds=2))


def test_enough_gold_in_the_wrong_splits_is_explained(project):
    for each, split in zip(lessons(3), ("train", "train", "test"), strict=True):
        project.split_places.create(name=stored.layer(each, "gold").document.name, split=split)
    with pytest.raises(GoldthreadError, match="2 documents of train, 0 of dev and 1 of test"):
        request_training(project, "rules")


def test_training_is_refused_at_once_if_the_resolver_in_use_cannot_be_tried(project, monkeypatch):
    monkeypatch.delenv("GOLDTHREAD_CORENLP_URL", raising=False)
    project.resolver = "corenlp"
    project.save()
    with pytest.raises(GoldthreadError, match="GOLDTHREAD_CORENLP_URL"):
        request_training(project, "rules")


def test_a_job_that_runs_twice_makes_one_version(project, gold):
    train(trained(project).job)
    assert project.versions.count() == 1


def test_too_little_gold_is_refused_and_places_nothing(project):
    stored.layer(lesson(0), "gold")
    with pytest.raises(GoldthreadError, match="at least 3 documents"):
        request_training(project, "rules")
    assert not project.split_places.exists()


def test_while_one_process_trains_the_other_is_kept_for_other_work(transactional_db, monkeypatch):
    project = stored.project(resolver="rules")
    first, second = (jobs.enqueue("training", project, resolver=name) for name in ("rules", "pairwise"))
    states = []

    def other_process():
        while jobs.run_next(Job.objects.all()):
            pass
        connection.close()

    def training(job):
        suggesting = request_suggestions(stored.document(lesson(0)))
        with ThreadPoolExecutor() as pool:
            pool.submit(other_process).result()
        states.extend(Job.objects.get(pk=each.pk).state for each in (first, second, suggesting))

    monkeypatch.setattr("annotator.lab.training.train", training)
    jobs.run_next(Job.objects.all())
    assert states == ["running", "queued", "done"]
