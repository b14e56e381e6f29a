import io
import json
import zipfile
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F
from openpyxl import Workbook

from annotator.importing.batches import batch_by_command
from annotator.importing.jobs import import_source
from annotator.importing.outcomes import record
from annotator.layer_import import Owner
from annotator.models import Layer
from corpus.documents import load_thread
from corpus.models import Batch, Document, Job, Outcome, Project, UploadChunk
from corpus.sources import read_sources
from corpus.uploads import delete_forgotten_uploads
from tests import stored
from tests.sources import blog_page

THREAD = {"id": "t", "title": "Rain", "text": "Ann said she left.", "comments": [{"id": "c1", "text": "Good."}]}
CHAIN = [{"mentions": [{"post": "article", "start": 0, "end": 3}, {"post": "article", "start": 9, "end": 12}]}]
UNCLEAR_TABLE = "a,b\nAnn,He should go.\nBob,He should stay.\n"


@pytest.fixture
def upload(client, db):
    client.force_login(stored.person("meg", "manager"))

    def send(files, **fields):
        given = [SimpleUploadedFile(n, c if isinstance(c, bytes) else c.encode()) for n, c in files.items()]
        response = client.post("/projects/news/import/", {"files": given, **fields})
        stored.run_jobs("importing")
        return response

    return send


def results():
    return list(Batch.objects.latest("pk").outcomes.order_by("pk").values_list("kind", flat=True))


def test_a_bad_file_stops_no_other_and_the_report_names_its_cause(client, upload):
    response = upload({"bad.json": '{"id": 1, "comments": [', "good.json": json.dumps(THREAD)})
    assert results() == ["failed", "new"]
    assert "bad.json" in client.get(response.url).text
    assert Document.objects.get().comment_count == 1


def test_a_file_is_not_kept_once_it_is_read_but_its_checksum_is(upload):
    upload({"page.html": blog_page(comments=[(1, "About time too, I say."), (2, "It cost far too much.")])})
    assert not UploadChunk.objects.exists()
    assert len(Outcome.objects.get().sha256) == 64
    assert Job.objects.filter(kind="preannotation", document=Document.objects.get()).exists()


def test_importing_again_changes_nothing(upload):
    for _ in range(2):
        upload({"thread.json": json.dumps(THREAD)})
    assert results() == ["unchanged"]
    assert Document.objects.count() == 1


def test_a_job_that_runs_twice_reports_each_thread_once(client, db):
    client.force_login(stored.person("meg", "manager"))
    client.post("/projects/news/import/", {"files": [SimpleUploadedFile("t.json", json.dumps(THREAD).encode())]})
    chunk = UploadChunk.objects.get()
    import_source(Job.objects.get(kind="importing"))
    chunk.save()  # as if the worker had died before deleting it
    stored.run_jobs("importing")
    assert results() == ["new"]


def test_an_unclear_table_in_a_zip_waits_for_its_columns(client, upload):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("table.csv", UNCLEAR_TABLE)
        archive.writestr("thread.json", json.dumps(THREAD))
    upload({"all.zip": packed.getvalue()})
    asking = Outcome.objects.get(question__isnull=False)
    report = client.get(f"/projects/news/import/{asking.batch_id}/").text
    assert "Match its columns" in report
    assert "--column" not in report
    client.post(f"/projects/news/import/columns/{asking.pk}/", {"text": "b", "author": "a"})
    stored.run_jobs("importing")
    assert results() == ["new", "new"]
    comments = load_thread(Document.objects.latest("pk")).comments
    assert [(comment.author, comment.text) for comment in comments] == [
        ("Ann", "He should go."),
        ("Bob", "He should stay."),
    ]
    assert not UploadChunk.objects.exists()


def test_a_brat_pair_becomes_a_users_finished_layer(upload):
    ann = "T1\tPerson 0 3\tAnn\nT2\tPerson 9 12\tshe\nR1\tCoreference Arg1:T2 Arg2:T1\n"
    upload({"x.ann": ann, "x.txt": "Ann said she left."}, owner="alice")
    assert results() == ["new"]
    layer = Layer.objects.get(user__username="alice")
    assert (layer.state, layer.records.filter(kind="mention").count()) == ("finished", 2)


def test_annotation_without_an_owner_is_reported_as_not_stored(upload):
    upload({"t.jsonl": json.dumps(THREAD | {"entities": CHAIN})})
    assert "not stored" in Outcome.objects.get().notes[0]


def test_a_thread_without_annotation_is_no_finished_layer_but_can_be_assigned(upload):
    upload({"t.json": json.dumps(THREAD)}, owner="alice")
    assert (results(), Document.objects.count()) == (["failed"], 0)
    upload({"t.json": json.dumps(THREAD)}, owner="alice", draft="on")
    assert Layer.objects.get().state == "assigned"


def test_a_pasted_path_is_never_read_from_the_servers_disk(upload, tmp_path):
    (tmp_path / "t.json").write_text(json.dumps(THREAD))
    assert "is not a link" in upload({}, links=str(tmp_path / "t.json")).text
    assert not Batch.objects.exists()


def test_the_api_imports_and_reports(client, db):
    client.force_login(stored.person("meg", "manager"))
    file = SimpleUploadedFile("t.jsonl", json.dumps(THREAD | {"entities": CHAIN}).encode())
    started = client.post("/api/projects/news/imports/", {"files": [file], "owner": "gold"})
    assert (started.status_code, started.json()["finished"]) == (202, False)
    stored.run_jobs("importing")
    url = f"/api/projects/news/imports/{started.json()['id']}/"
    report = client.get(url).json()
    assert (report["finished"], report["counts"]["new"]) == (True, 1)
    assert client.get(url + "outcomes/").json()["results"][0]["notes"] == ["Mentions in gold's layer: 2."]


def test_selectors_are_previewed_and_then_hold_for_the_site(client, upload):
    page = blog_page(comments=[(1, "About time too."), (2, "It cost too much.")]).encode()
    selectors = {"comment": "#comment-2", "text": ".comment-content"}
    preview = client.post("/projects/news/import/site/", {"sample": SimpleUploadedFile("p.html", page), **selectors})
    assert "Comments found: 1." in preview.text
    assert "not valid CSS" in client.post("/projects/news/import/site/", {"comment": "li[", "save": ""}).text
    client.post("/projects/news/import/site/", {"save": "", **selectors})
    upload({"p.html": page})
    assert [comment.text for comment in load_thread(Document.objects.get()).comments] == ["It cost too much."]


def test_a_retried_job_reads_all_again_as_its_source_may_have_changed(client, db):
    client.force_login(stored.person("meg", "manager"))
    client.post("/projects/news/import/", {"files": [SimpleUploadedFile("t.json", json.dumps(THREAD).encode())]})
    job = Job.objects.get(kind="importing")
    Batch.objects.get().outcomes.create(job=job, kind="failed", source="what the first attempt found")
    stored.run_jobs("importing")
    assert results() == ["new"]


def test_an_unclear_sheet_is_read_once_its_columns_are_matched(client, upload):
    workbook, saved = Workbook(), io.BytesIO()
    for line in UNCLEAR_TABLE.splitlines():
        workbook.active.append(line.split(","))
    workbook.create_sheet("Empty")
    workbook.save(saved)
    upload({"survey.xlsx": saved.getvalue()})
    client.post(f"/projects/news/import/columns/{Outcome.objects.get(question__isnull=False).pk}/", {"text": "b"})
    stored.run_jobs("importing")
    assert (results(), Document.objects.get().comment_count) == (["new", "left out"], 2)


def test_tables_of_comments_and_of_articles_join(upload):
    upload(
        {
            "c.csv": "article id,comment\n1,About time.\n",
            "a.csv": "article id,title,article text\n1,Bridge,It opened.\n",
        }
    )
    assert [post.text for post in load_thread(Document.objects.get()).posts] == ["Bridge", "It opened.", "About time."]


def test_the_same_layer_twice_is_unchanged_and_stays_as_it_was_submitted(upload):
    for _ in range(2):
        upload({"t.jsonl": json.dumps(THREAD | {"entities": CHAIN})}, owner="alice")
    assert results() == ["unchanged"]
    assert Layer.objects.get().finished < Batch.objects.latest("pk").created


def test_a_failed_import_leaves_no_project_or_user_behind(db, tmp_path):
    (tmp_path / "t.json").write_text(json.dumps(THREAD))
    with batch_by_command("typo", {}, ["t.json"], Owner("alice")) as batch:
        assert [record(batch, found).kind for found in read_sources([tmp_path])] == ["failed"]
    assert not Project.objects.exists()
    assert not User.objects.exists()


def test_a_report_holds_only_a_few_notes_of_a_kind(upload):
    for ending in (".", "!"):
        comments = [{"id": f"c{n}", "text": f"It is number {n}{ending}"} for n in range(100)]
        upload({"t.json": json.dumps(THREAD | {"comments": comments})})
    assert Outcome.objects.latest("pk").notes[5:] == ["… and 95 more like it (text kept)."]


def test_the_report_tells_nothing_of_a_layer_to_one_who_has_yet_to_finish_the_document(client, upload):
    url = upload({"t.jsonl": json.dumps(THREAD | {"entities": CHAIN})}, owner="gold").url
    assert "Mentions in" in client.get(url).text
    upload({"t.json": json.dumps(THREAD)}, owner="meg", draft="on")
    assert "Mentions in" not in client.get(url).text


@pytest.mark.parametrize(("title", "comments_left"), [("Bridge opens", 1), ("Another page", 2)])
def test_a_document_is_read_again_only_from_its_own_page(client, upload, title, comments_left):
    comments = [(1, "About time too."), (2, "It cost too much.")]
    upload({"p.html": blog_page(comments=comments)})
    sample = SimpleUploadedFile("p.html", blog_page(title, comments).encode())
    url = f"/projects/news/import/site/?document={Document.objects.get().pk}"
    client.post(url, {"sample": sample, "comment": "#comment-2", "text": ".comment-content", "save": ""})
    assert Document.objects.get().comment_count == comments_left


def test_a_table_whose_columns_nobody_matches_is_deleted_after_a_day(upload):
    upload({"table.csv": UNCLEAR_TABLE})
    delete_forgotten_uploads()
    assert UploadChunk.objects.exists()
    Batch.objects.update(created=F("created") - timedelta(days=1))
    delete_forgotten_uploads()
    assert not UploadChunk.objects.exists()
