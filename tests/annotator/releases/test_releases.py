import hashlib
import json
import re
from dataclasses import replace
from zipfile import ZipFile

import pytest
from django.utils import timezone

from annotator.deletion.documents import delete_documents
from annotator.deletion.purging import purge
from annotator.erasure.erasing import erase_comment
from annotator.layers import write_layer
from annotator.lifecycle import reopen_layer
from annotator.models import Release, Submission
from annotator.releases import jobs
from annotator.releases.archives import read_archive
from annotator.releases.restoring import restore_text
from annotator.releases.snapshot import ReleaseOptions, freeze, withdraw
from coref.errors import GoldthreadError
from coref.formats import WRITABLE, find_format, read_documents, write_documents
from coref.report import Report
from corpus.models import Document
from corpus.models.project import RESTORABLE_FOR
from corpus.sources import Options
from corpus.storing import store
from tests import stored
from tests.marked import chains, comment, doc
from tests.zips import unzipped

pytestmark = pytest.mark.django_db

API = "/api/projects/news/releases/"


def thread(number, reply="Not pro-[Brown]1, [he]1 is."):
    comments = comment(f"[He]1 had to ({number}).", "Jane Q. Public"), comment(reply, "Zebedee")
    return doc(f"[Gordon Brown]1 quit on day {number}.", *comments, title="Resignation", id=f"thread-{number}")


@pytest.fixture(autouse=True)
def corpus(db):
    for number in range(3):
        gold = thread(number)
        noted = replace(gold.entities[0], name="Gordon Brown", note="annabel and bartholomew differ")
        stored.layer(replace(gold, entities=(noted,)), "gold")
        stored.layer(gold, "annabel")
        stored.layer(thread(number, "Not [pro]1-Brown, he is."), "bartholomew")
    stored.layer(thread(9), "annabel")


def frozen(name="v1", **options):
    return freeze(stored.project(), ReleaseOptions(name, **{"formats": ["goldthread"]} | options))


def built(release):
    stored.run_jobs("release")
    release.refresh_from_db()
    return b"".join(read_archive(release))


def contents(release):
    return {name.partition("/")[2]: text for name, text in unzipped(built(release)).items()}


def test_a_release_has_every_part_and_checksums_for_them():
    files = contents(frozen(formats=list(WRITABLE), licence="CC BY 4.0\r\n\ud800"))
    assert {"README.md", "guidelines.md", "statistics.json", "agreement.json", "report.txt"} <= files.keys()
    assert {f"gold/conll2012/{split}.conll" for split in ("train", "dev", "test")} <= files.keys()
    assert {name.split("/")[1] for name in files if name.startswith("gold/")} == WRITABLE.keys()
    sums = {name: digest for digest, name in (line.split("  ") for line in files.pop("SHA256SUMS").splitlines())}
    assert sums == {name: hashlib.sha256(text.encode()).hexdigest() for name, text in files.items()}

    assert "\tGordon\tNNP\t" in files["gold/conll2012/train.conll"]
    assert "CC BY 4.0\n\ufffd" in files["README.md"]
    assert [name for name, text in files.items() if "thread-9" in text] == ["README.md", "report.txt"]
    gold = json.loads(files["statistics.json"])["layers"]["gold"]
    assert (gold["documents"], gold["mentions"], gold["comment_to_article"]) == (3, 12, 9)
    for name in ("annabel", "bartholomew", "Jane", "Zebedee"):
        assert [path for path, text in files.items() if name in path + text] == []


def test_keeping_commenters_names_still_hides_the_annotators():
    everything = "".join(contents(frozen(privacy="names")).values())
    assert ("Zebedee" in everything, "annabel" in everything) == (True, False)


def test_a_layer_that_was_not_finished_blind_is_reported_as_left_out():
    Submission.objects.filter(layer__user__username="annabel", layer__document__name="thread-1").delete()
    assert re.search(r"thread-1: annotator_\w+ had seen other layers", contents(frozen())["report.txt"])


def test_gold_without_mentions_is_released_too():
    stored.layer(doc("Nothing refers here.", id="bare"), "gold")
    assert json.loads(contents(frozen())["statistics.json"])["layers"]["gold"]["documents"] == 4


def test_all_layers_are_on_the_same_tokens():
    files = contents(frozen(formats=["conll2012"]))
    words = [
        [line.split("\t")[:4] for line in text.splitlines()] for n, text in files.items() if n.endswith("dev.conll")
    ]
    assert len(words) == 3
    assert words[0] == words[1] == words[2]


def test_it_is_frozen_when_asked_for_and_builds_to_the_same_bytes(monkeypatch):
    monkeypatch.setattr(jobs, "PART_SIZE", 10_000)
    release = frozen()
    first = built(release)
    assert release.parts.count() > 1
    assert hashlib.sha256(first).hexdigest() == release.sha256

    write_layer(stored.layer(thread(0), "gold"), [], "Change")
    stored.layer(thread(1, "Not pro-Brown, he is."), "annabel")
    Document.objects.filter(name="thread-2").delete()
    release.parts.all().delete()
    Release.objects.update(sha256="")
    jobs.build(release.job)
    jobs.build(release.job)
    assert built(release) == first


def test_nothing_that_happens_before_its_job_runs_reaches_it():
    prompt = contents(frozen("v1"))
    late = frozen("v2")

    write_layer(stored.layer(thread(0), "gold"), [], "Change")
    reopen_layer(stored.layer(thread(1, "Not pro-[Brown]1, he is."), "gold"))
    stored.layer(thread(1, "Not pro-Brown, he is."), "annabel")
    stored.layer(thread(9), "gold")
    grown = replace(thread(0).thread, url="https://example.org/0")
    grown = replace(grown, posts=(*grown.posts, replace(grown.posts[-1], id="c3", text="A late reply.")))
    assert store(stored.project(), replace(thread(0), thread=grown, entities=()), Report()).new_comments == 1
    delete_documents(stored.project(), Document.objects.filter(name="thread-2"), stored.person("annabel"))
    Document.objects.filter(name="thread-2").update(deleted=timezone.now() - RESTORABLE_FOR)
    purge()

    assert {name for name, text in contents(late).items() if text != prompt[name]} == {"README.md", "SHA256SUMS"}


def test_an_erasure_before_its_job_runs_revises_the_gold_as_it_was_frozen():
    frozen()
    gold = stored.layer(thread(0), "gold")
    write_layer(gold, [], "Change")
    [revision] = erase_comment(gold.document, "c1").revisions
    files = contents(revision)
    assert "had to (0)" not in "".join(files.values())
    assert json.loads(files["statistics.json"])["layers"]["gold"]["mentions"] == 11


def test_a_release_that_is_withdrawn_during_its_build_is_not_stored(monkeypatch):
    release, write_zip = frozen(), jobs.write_zip
    monkeypatch.setattr(jobs, "write_zip", lambda *paths: (write_zip(*paths), withdraw(release)))
    with pytest.raises(GoldthreadError, match="withdrawn"):
        built(release)
    assert not release.parts.exists()


class TestWithoutText:
    @pytest.fixture
    def restore(self, tmp_path):
        archive = tmp_path / "release.zip"
        archive.write_bytes(built(frozen(privacy="no-text")))

        def run(threads, release=archive):
            source, report = tmp_path / "threads.jsonl", Report()
            write_documents([replace(each, entities=()) for each in threads], source, "goldthread", report)
            restore_text(release, [str(source)], Options(), tmp_path / "out", find_format("goldthread"), report)
            return report

        return run

    def test_it_has_none_of_the_words(self):
        everything = "".join(contents(frozen(privacy="no-text")).values())
        assert [word for word in ("Gordon", "Resignation", "had to", "Zebedee") if word in everything] == []

    def test_the_sources_make_the_zip_or_its_folder_whole(self, restore, tmp_path):
        ZipFile(tmp_path / "release.zip").extractall(tmp_path / "folder")
        whole = {name: text for name, text in contents(frozen("v2")).items() if "/goldthread/" in name}
        assert len(whole) == 9
        for release in ("release.zip", "folder"):
            assert restore(map(thread, range(3)), tmp_path / release).entries == []
            out = (tmp_path / "out").rename(tmp_path / f"from-{release}")
            for name, text in whole.items():
                assert (out / name).read_text() == text.replace('"name": "Gordon Brown", ', "")

    def test_without_sources_it_reads_the_releases_urls_and_no_local_path(self, tmp_path, monkeypatch):
        Document.objects.filter(name="thread-0").update(url="https://example.org/0")
        Document.objects.filter(name="thread-1").update(url="notes.txt")
        (tmp_path / "v1.zip").write_bytes(built(frozen(privacy="no-text")))
        asked = []
        monkeypatch.setattr("annotator.releases.restoring.read_sources", lambda urls, _: asked.extend(urls) or [])
        restore_text(tmp_path / "v1.zip", [], Options(), tmp_path / "out", find_format("goldthread"), Report())
        assert asked == ["https://example.org/0"]

    def test_text_that_has_changed_at_the_source_is_reported_and_left_out(self, restore, tmp_path):
        report = restore(thread(number, "Not pro-Brown, he IS.") for number in range(2))
        assert sorted((entry.document, entry.place or "") for entry in report.entries) == [
            ("thread-0", "post c2"),
            ("thread-1", "post c2"),
            ("thread-2", ""),
        ]
        documents = [d for file in (tmp_path / "out/gold").rglob("*.jsonl") for d in read_documents(file, Report())]
        assert list(map(chains, documents)) == [[["Gordon Brown", "He"]]] * 2

    def test_anything_else_is_refused(self, restore, tmp_path):
        for release, cause in (("threads.jsonl", "not a release"), ("nowhere", "no file")):
            with pytest.raises(GoldthreadError, match=cause):
                restore([thread(0)], tmp_path / release)


class TestPagesAndApi:
    @pytest.fixture(autouse=True)
    def manager(self, client):
        client.force_login(stored.person("boss", "manager"))

    def test_the_api_makes_serves_and_withdraws_one(self, client):
        made = client.post(API, {"name": "v1.0", "formats": ["corefud"]}, content_type="application/json")
        assert (made.status_code, made.json()["state"], made.json()["without_gold"]) == (202, "building", ["thread-9"])
        url = f"{API}{made.json()['id']}/"
        assert client.get(f"{url}zip/").status_code == 409
        stored.run_jobs("release")
        assert "news-v1.0/gold/corefud/test.conllu" in unzipped(client.get(client.get(url).json()["zip"]))
        assert client.delete(url).json()["state"] == "withdrawn"
        assert client.get(f"{url}zip/").status_code == 409
        assert client.post(API, {"name": "V1.0"}, content_type="application/json").status_code == 409

    def test_a_bad_request_makes_none(self, client):
        options = {"formats": "corefud"}, {"formats": []}, {"privacy": "none"}
        for body in ([], {}, {"name": "../v1"}, *({"name": "v1", **option} for option in options)):
            assert client.post(API, body, content_type="application/json").status_code == 400, body
        assert not Release.objects.exists()

    def test_a_failed_build_shows_its_cause_and_can_be_tried_again(self, client):
        release, page = frozen(), "/projects/news/export/releases/"
        type(release.job).objects.filter(kind="release").update(state="failed", error="The disk is full.")
        assert "The disk is full." in client.get(page).text
        client.post(f"{page}{release.pk}/retry/")
        stored.run_jobs("release")
        assert "news-v1/README.md" in unzipped(client.get(f"{page}{release.pk}/zip/"))

    def test_nobody_downloads_the_gold_of_a_document_that_they_have_yet_to_finish(self, client):
        release = frozen()
        built(release)
        urls = [f"{API}{release.pk}/zip/", f"/projects/news/export/releases/{release.pk}/zip/"]
        stored.layer(thread(1), "boss", draft=True)
        assert [client.get(url).status_code for url in urls] == [403, 403]
        client.force_login(stored.person("annabel"))
        assert [client.get(url).status_code for url in [*urls, API]] == [403, 403, 403]
