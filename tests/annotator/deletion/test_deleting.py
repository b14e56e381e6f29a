import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from uuid import uuid4

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from annotator.agreement.report import project_report
from annotator.assignments import set_roles
from annotator.deletion.documents import delete_documents, deleted_documents, restore_document
from annotator.deletion.projects import delete_project, restore_project
from annotator.deletion.purging import purge
from annotator.erasure.erasing import erase_comment, find_document
from annotator.importing.batches import batch_by_command
from annotator.layer_import import Owner
from annotator.models import Exposure, FrozenDocument, Layer, Record, Release
from annotator.queue import next_layer
from annotator.releases.archives import read_archive
from annotator.releases.snapshot import ReleaseOptions, freeze
from annotator.suggestions import request_suggestions
from coref.errors import GoldthreadError
from corpus import jobs
from corpus.access import member_of
from corpus.members import invite
from corpus.models import Document, Job, Post, Project
from corpus.projects import find_project
from goldthread.services.waiting import wait_until
from tests import stored
from tests.marked import doc

pytestmark = pytest.mark.django_db


def named(name, *posts):
    value = doc(*posts)
    return replace(value, thread=replace(value.thread, id=name))


GOES = named("goes", "[Ann]1 said [she]1 left the council after many years.", "Good for [her]1, says a zebra.", "No.")
STAYS = named("stays", "[Bob]1 said [he]1 stays on the board for another year.", "Good for [him]1.")


@pytest.fixture
def document(client):
    """Annotated twice and with gold, beside another such document. The client is their manager's."""
    for value in (STAYS, GOES):
        layers = [stored.layer(value, owner) for owner in ("alice", "bob", "gold")]
    stored.run_jobs("agreement")
    client.force_login(stored.person("meg", "manager"))
    return layers[0].document


def delete(document):
    delete_documents(document.project, [document])
    return document


def everything():
    models = [apps.get_model(name) for name in ("corpus.Project", "corpus.Document", "corpus.Post", "corpus.Member")]
    models += [apps.get_model("annotator", name) for name in ("Layer", "Record", "Change", "Submission")]
    return [list(model.objects.order_by("pk").values()) for model in models]


def age(days):
    then = timezone.now() - timedelta(days=days)
    for rows in (Document.objects, Project.with_deleted):
        rows.filter(deleted__isnull=False).update(deleted=then)


def test_a_deleted_document_is_listed_with_its_last_day_and_comes_back_whole(client, document):
    before, report = everything(), project_report(stored.project())
    client.post("/projects/news/documents/chosen/", {"documents": [document.pk], "remove": ""})
    last_day = timezone.now() + timedelta(days=30)
    assert f"{last_day.day} {last_day:%b %Y}" in client.get("/projects/news/documents/deleted/").text
    assert [each["name"] for each in project_report(stored.project())["documents"]] == ["stays"]

    client.post("/projects/news/documents/deleted/restore/", {"documents": [document.pk]})
    assert everything() == before
    assert project_report(stored.project()) == report


def test_a_deleted_project_closes_to_all_and_comes_back_whole(client, document):
    before, (_, invitation) = everything(), invite(document.project, "", ["annotator"])
    assert "Restore" in client.post("/projects/news/delete/", follow=True).text
    assert client.get("/projects/news/").status_code == 404
    assert client.get("/").text.count("/projects/news/") == 0
    assert "has been deleted" in Client().get(invitation).text
    with pytest.raises(GoldthreadError, match="has been deleted"):
        find_project("news")

    client.post(f"/deleted-projects/{document.project_id}/restore/")
    assert everything() == before


def test_the_queue_neither_resumes_nor_hands_out_a_deleted_document():
    alice, bob = (member_of(stored.person(name, "annotator"), "news") for name in ("alice", "bob"))
    delete(stored.layer(GOES, "alice", draft=True).document)
    assert (next_layer(alice), next_layer(bob)) == (None, None)


@pytest.mark.parametrize("whole_project", [False, True])
def test_a_waiting_edit_is_put_off_and_never_refused(client, whole_project):
    layer = stored.layer(GOES, "alice", draft=True)
    document, project = layer.document, layer.document.project
    client.force_login(layer.user)
    record = {"kind": "entity", "key": "new", "before": None, "after": {"name": "Ann"}}
    change = {"id": str(uuid4()), "label": "Name", "records": [record]}

    def send():
        return client.post(f"/api/layers/{layer.pk}/changes/", change, content_type="application/json")

    delete_project(project) if whole_project else delete(document)
    assert (send().status_code, "A manager can restore it" in send().json()["detail"]) == (404, True)
    restore_project(project) if whole_project else restore_document(document)
    assert send().json()["version"] == layer.version + 1


def test_jobs_wait_until_it_is_restored():
    document = stored.document(GOES)
    request_suggestions(document)
    delete(document)
    assert not jobs.run_next(Job.objects.filter(kind="preannotation"))
    restore_document(document)
    assert stored.project().jobs.get(kind="preannotation").state == "queued"
    delete_project(document.project)
    assert not jobs.run_next(Job.objects.all())


def test_the_thread_can_be_imported_anew_but_is_never_there_twice(document):
    delete(document)
    copy = stored.document(GOES)
    assert (copy.name, copy.layers.count()) == ("goes", 0)
    with pytest.raises(GoldthreadError, match="imported again"):
        restore_document(document)
    delete(copy)
    restore_document(document)
    assert (document.name, document.layers.count()) == ("goes", 3)


def test_an_import_does_not_take_back_the_project_that_it_made_with_what_was_deleted_meanwhile():
    with batch_by_command("news", {"resolver": "rules"}, ["goes.json"], Owner("")) as batch:
        document = delete(stored.layer(GOES, "alice").document)
    assert list(deleted_documents(batch.project)) == [document]


def test_a_name_or_slug_that_something_else_has_taken_is_numbered(document):
    project = document.project
    delete(document)
    stored.document(named("goes", "Quite another story, about the price of fish.", "Cheap."))
    restore_document(document)
    delete_project(project)
    assert not stored.project().documents.exists()
    restore_project(project)
    assert (document.name, project.slug, project.documents.count()) == ("goes-2", "news-2", 3)


def test_a_renamed_document_keeps_its_split_and_still_counts_as_trained_on(document):
    project = document.project
    project.split_places.create(name="goes", split="test")
    project.versions.create(resolver="pairwise", number=1, trained_on=["goes"], trial={}, is_better=False)
    delete(document)
    stored.document(named("goes", "Quite another story, about the price of fish.", "Cheap."))
    restore_document(document)
    assert project.split_places.get(name=document.name).split == "test"
    assert project.versions.get().trained_on == ["goes", "goes-2"]


def test_whoever_left_meanwhile_gives_the_document_back():
    layer = stored.layer(GOES, "alice", draft=True)
    document = delete(layer.document)
    set_roles(member_of(layer.user, "news"), [])
    restore_document(document)
    assert Layer.objects.get().state == "withdrawn"


def test_a_release_keeps_it_a_later_one_does_not_and_reading_it_there_is_recorded(document):
    first = freeze(document.project, ReleaseOptions("v1", formats=["jsonlines"]))
    delete(document)
    assert freeze(stored.project(), ReleaseOptions("v2")).document_count == 1
    jobs.run_next(Job.objects.filter(pk=first.job_id))
    first.refresh_from_db()
    assert b"".join(read_archive(first, member_of(stored.person("meg"), "news")))
    assert (first.documents.count(), Exposure.objects.filter(document=document).count()) == (2, 1)


@pytest.mark.parametrize("since", ["nothing", "imported again", "project deleted", "project made again"])
def test_an_erasure_reaches_the_bin_and_the_releases_of_what_is_in_it(document, since):
    project = document.project
    freeze(project, ReleaseOptions("v1"))
    delete(document)
    if since.startswith("project"):
        delete_project(project)
    if since.endswith("again"):
        stored.document(GOES)

    erase_comment(find_document(find_project("news", or_deleted=True), "goes", "c1"), "c1")
    assert not Post.objects.filter(text__contains="zebra").exists()
    assert not FrozenDocument.objects.filter(text__contains="zebra").exists()
    assert not Record.objects.filter(layer__document=document, key__startswith="c1:").exists()
    assert Release.objects.get(withdrawn=None).revision == 2
    assert project.removed_comments.exists()
    assert list(deleted_documents(project)) == [document]


def test_a_comment_of_a_deleted_document_is_erased_from_the_pages(client, document):
    url = delete(document).get_absolute_url()
    assert url in client.get("/projects/news/documents/deleted/").text
    erase = re.search(r'href="([^"]+/erase/)"', client.get(url).text)[1]
    assert "zebra" in client.get(erase).text

    after = client.post(erase, follow=True)
    assert (after.redirect_chain, "The comment is erased" in after.text) == ([(url, 302)], True)
    assert not Post.objects.filter(text__contains="zebra").exists()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("whole_project", [False, True])
def test_a_purge_spares_what_is_being_restored_in_its_last_moment(whole_project):
    document = stored.layer(GOES, "alice").document
    project, records = document.project, Record.objects.count()
    delete_project(project) if whole_project else delete(document)
    age(30.1)

    def purge_elsewhere():
        try:
            purge()
        finally:
            connection.close()

    def is_waiting():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))")
            return bool(cursor.fetchone())

    with ThreadPoolExecutor() as pool:
        with transaction.atomic():
            age(29.9)  # as it was when the restore began
            restore_project(project) if whole_project else restore_document(document)
            purging = pool.submit(purge_elsewhere)
            assert wait_until(lambda: purging.done() or is_waiting(), seconds=60)
        purging.result()
    assert (project.documents.count(), Record.objects.count()) == (1, records)


def test_a_document_is_purged_after_30_days_and_not_before(document):
    delete(document)
    age(29.9)
    purge()
    assert deleted_documents(stored.project()).count() == 1
    age(30.1)
    with pytest.raises(GoldthreadError, match="not among"):
        restore_document(document)
    purge()
    assert [each.name for each in Document.objects.all()] == ["stays"]
    assert Layer.objects.count() == 3


def test_a_purged_project_leaves_nothing_and_takes_nothing_else(document):
    project = document.project
    other = stored.layer(STAYS, "alice", slug="other").document
    freeze(project, ReleaseOptions("v1"))
    delete(document)
    delete_project(project)
    age(30.1)
    purge()
    assert (list(Project.with_deleted.all()), list(Document.objects.all())) == ([other.project], [other])
    assert not Release.objects.exists()
