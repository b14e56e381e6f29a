import pytest
from django.db import connections

from coref.errors import GoldthreadError
from corpus import jobs
from corpus.models import Job
from tests import stored

ran = []


def work(job):
    if "fault" in job.arguments:
        raise GoldthreadError(job.arguments["fault"])
    ran.append(job.kind)


@pytest.fixture
def project(db, monkeypatch):
    ran.clear()
    for priority, kind in enumerate(["urgent", "slow"]):
        monkeypatch.setitem(jobs.KINDS, kind, jobs.JobKind(f"{__name__}.work", priority))
    return stored.project()


def run_all():
    while jobs.run_next(Job.objects.all()):
        pass


def test_an_urgent_job_overtakes_and_a_waiting_one_is_not_queued_twice(project):
    for kind in ("slow", "slow", "urgent"):
        jobs.enqueue(kind, project)
    run_all()
    assert ran == ["urgent", "slow"]


def test_a_failure_keeps_its_cause_and_can_be_retried_from_the_page(client, project):
    job = jobs.enqueue("slow", project, fault="The model is missing.")
    run_all()
    Job.objects.update(kind="preannotation")
    client.force_login(stored.person("meg", "manager"))
    assert "The model is missing." in client.get("/projects/news/").text
    client.post("/projects/news/retry/", {"kind": "preannotation"})
    job.refresh_from_db()
    assert (job.state, job.error) == ("queued", "")


def test_a_running_job_is_left_alone_until_its_worker_dies(project):
    job = jobs.enqueue("slow", project)
    Job.objects.update(state="running")
    worker = connections.create_connection("default")
    with worker.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(1, %s)", [job.pk])
        run_all()
        assert ran == []
        cursor.execute("SELECT pg_advisory_unlock_all()")
    worker.close()
    run_all()
    assert ran == ["slow"]


def test_a_job_that_keeps_killing_its_worker_ends_as_failed(project):
    jobs.enqueue("slow", project)
    Job.objects.update(state="running", attempts=jobs.MAX_ATTEMPTS)
    run_all()
    assert (ran, Job.objects.get().state) == ([], "failed")
