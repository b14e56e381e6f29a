import io
import json
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotator.importing.jobs import import_source
from annotator.models import Layer
from corpus.documents import load_thread
from corpus.models import Batch, Document, Job, Outcome, UploadChunk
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
    report = client.get(f"/api/projects/news/imports/{started.json()['id']}/").json()
    assert (report["finished"], report["outcomes"][0]["notes"]) == (True, ["Mentions in gold's layer: 2."])


def test_selectors_are_previewed_and_then_hold_for_the_site(client, upload):
    page = blog_page(comments=[(1, "About time too."), (2, "It cost too much.")]).encode()
    selectors = {"comment": "#comment-2", "text": ".comment-content"}
    preview = client.post("/projects/news/import/site/", {"sample": SimpleUploadedFile("p.html", page), **selectors})
    assert "Comments found: 1." in preview.text
    assert "not valid CSS" in client.post("/projects/news/import/site/", {"comment": "li[", "save": ""}).text
    client.post("/projects/news/import/site/", {"save": "", **selectors})
    upload({"p.html": page})
    assert [comment.text for comment in load_thread(Document.objects.get()).comments] == ["It cost too much."]
