import gzip
from dataclasses import replace
from io import BytesIO
from uuid import uuid4

import pytest
from django.db import connection
from django.utils import timezone

from annotator.adjudication.gold import gold_of, take_as_gold
from annotator.adjudication.marks import open_disputes
from annotator.adjudication.sources import finished_sources, plan_of, sources_under
from annotator.adjudication.standing import standing_of
from annotator.changes import apply_change, change_between
from annotator.erasure.erasing import erase_comment
from annotator.exports.writing import ExportOptions, export
from annotator.layers import read_layer, read_records, read_submission
from annotator.lifecycle import finish_layer, reopen_layer
from annotator.models import ArchivePart, Layer, Submission
from annotator.releases.archives import read_archive
from annotator.releases.snapshot import ReleaseOptions, freeze
from coref.document import Document as DocumentValue
from coref.errors import GoldthreadError
from coref.formats import read_documents
from coref.report import Report
from coref.thread import Post, make_thread
from corpus.documents import load_document, load_thread
from corpus.models import Batch, Job, StoredPage
from corpus.storing import store
from tests import stored
from tests.marked import chains, comment, doc
from tests.zips import unzipped

pytestmark = pytest.mark.django_db

WORDS = "My neighbour Ottoline saw him smuggle zucchini."
SECRETS = ("neighbour", "ottoline", "smuggle", "zucchini", "wilhelmina", "quackenbush")


def marked():
    value = doc(
        "[Gordon Brown]1 quit. [He]1 left.",
        comment("[[My]3 neighbour Ottoline]2 saw [him]1 smuggle [zucchini]4.", "Wilhelmina Quackenbush"),
        comment("saw [him]1 smuggle zucchini\n\nDid [she]2? [You]3 wrong [him]1.", "Bob", parent="c1"),
        comment("[He]1 is gone.", "Cy"),
        id="brown",
    )
    posts = tuple(replace(post, quotes=((0, 24),)) if post.id == "c2" else post for post in value.thread.posts)
    return replace(value, thread=replace(value.thread, posts=posts))


def edit(layer, label, *records):
    """Each record is a kind, a key and the value after."""
    now = read_records(layer)
    steps = [{"kind": kind, "key": key, "before": now[kind].get(key), "after": after} for kind, key, after in records]
    apply_change(layer, {"id": str(uuid4()), "label": label, "records": steps}, layer.user)


@pytest.fixture
def document():
    """With the comment's words in every place that can hold them."""
    gold, ann = stored.layer(marked(), "gold"), stored.layer(marked(), "ann", draft=True)
    stored.layer(marked(), "bob")
    document = gold.document
    mention = {"entity": "1", "origin": "hand"}
    edit(ann, "Name “My neighbour Ottoline”", ("entity", "2", {"name": "Ottoline", "members": ["4", "1"]}))
    edit(ann, "Who is “You”", ("entity", "3", {"name": "Mina", "speaker": "c1"}))
    edit(ann, "Note", ("mention", "c3:0-2", mention | {"note": "Quackenbush says: smuggle zucchini. Check it."}))
    edit(ann, "Note on “him”", ("mention", "c1:26-29", mention | {"note": "Ottoline?"}))
    edit(ann, "Reject “smuggle”", ("mark", "rejected:c1:30-37", {}), ("mark", "rejected:c3:3-5", {}))
    edit(ann, "Link “left” to “zucchini”", ("mention", "article:22-26", {"entity": "4", "origin": "hand"}))
    edit(ann, "Delete “left”", ("mention", "article:22-26", None))
    edit(ann, "Apposition", ("mention", "article:0-12", mention | {"apposition": "c1:0-21"}))
    finish_layer(ann)
    Layer.objects.filter(pk=gold.pk).update(basis={str(ann.pk): ann.version})

    project, page = document.project, gzip.compress(f"<p>{WORDS}</p>".encode())
    StoredPage.objects.create(document=document, url="https://example.org/", fetched=timezone.now(), content=page)
    Job.objects.create(kind="importing", project=project, priority=1, state="failed", error=f"It has “{WORDS}”.")
    batch = Batch.objects.create(project=project)
    batch.chunks.create(name="comments.csv", content=WORDS.encode())
    batch.outcomes.create(document=document, notes=["“My neighbour Ottoline” repeats another."])
    batch.outcomes.create(question={"columns": ["a", "b"], "rows": [["Wilhelmina Quackenbush", WORDS]]})
    freeze(project, ReleaseOptions("v1", ["goldthread"], privacy="names"))
    stored.run_jobs("agreement", "release")
    return document


def tables_with_secrets():
    """Every row of every table, with gzipped pages and zips unpacked."""
    found = set()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            for value in (value for row in cursor.fetchall() for value in row):
                if isinstance(value, memoryview):
                    value = bytes(value)
                    value = gzip.GzipFile(fileobj=BytesIO(value)).read() if value[:2] == b"\x1f\x8b" else value
                    value = unzipped(value) if value[:2] == b"PK" else value
                if any(secret in str(value).casefold() for secret in SECRETS):
                    found.add(table)
    return found


def test_no_table_keeps_the_comments_words_or_its_author(document):
    assert tables_with_secrets() == {
        *(f"corpus_{name}" for name in ("post", "words", "storedpage", "job", "outcome", "uploadchunk")),
        *(f"annotator_{name}" for name in ("record", "change", "submission")),
        *(f"annotator_{name}" for name in ("frozendocument", "frozenlayer", "archivepart")),
    }
    erase_comment(document, "c1")
    assert tables_with_secrets() == set()
    stored.run_jobs("agreement", "release")
    assert ArchivePart.objects.exists()
    assert tables_with_secrets() == set()


def test_the_rest_of_the_text_and_the_annotation_stays(document):
    erase_comment(document, "c1")
    text = load_document(document)
    assert [(post.text, post.author, post.parent) for post in text.thread.comments] == [
        ("", None, None),
        ("███ ███ ███████ ████████\n\nDid she? You wrong him.", "Bob", "c1"),
        ("He is gone.", "Cy", None),
    ]
    left = [["Gordon Brown", "He", "him", "He"], ["she"], ["You"]]
    assert [chains(read_layer(layer, text)) for layer in document.layers.all()] == [left] * 3
    assert [chains(read_submission(submission, text)) for submission in Submission.objects.all()] == [left] * 2
    assert set(document.layers.values_list("state", flat=True)) == {"finished"}

    ann = document.layers.get(user__username="ann")
    records = read_records(ann)
    assert records["mention"]["c3:0-2"]["note"] == "[erased] says: [erased]. Check it."
    assert (list(records["mark"]), records["entity"]["3"]) == (["rejected:c3:3-5"], {})
    assert document.layers.get(kind="gold").basis == {str(ann.pk): ann.version}


def test_the_whole_history_can_still_be_undone_and_redone(document):
    erase_comment(document, "c1")
    layer = document.layers.get(user__username="ann")
    reopen_layer(layer)
    now, history = read_records(layer), list(layer.changes.order_by("version"))
    for step in reversed(history):
        swapped = [record | {"before": record["after"], "after": record["before"]} for record in step.records]
        apply_change(layer, {"id": str(uuid4()), "label": "Undo", "records": swapped}, layer.user)
    assert not layer.records.exists()
    for step in history:
        apply_change(layer, {"id": str(uuid4()), "label": "Redo", "records": step.records}, layer.user)
    assert read_records(layer) == now


def test_an_adjudicators_decisions_and_notes_stay_when_a_dispute_began_in_the_comment():
    def talk(entity):
        comments = (f"[Ottoline]{entity} saw it.", f"[She]{entity} did.", f"[Her]{entity} dog too.")
        return doc("[The mayor]1 quit. [She]1 left [her]1 post and [her]1 town.", *comments)

    stored.layer(talk(1), "ann")
    document = stored.layer(talk(2), "bob").document
    take_as_gold(document, finished_sources(document)[0].token)
    gold = gold_of(document)
    [decided] = read_records(gold)["mark"]
    assert "c1:" in decided
    note = {"mark": {decided.replace("decision:", "note:"): {"note": "Ottoline is the mayor"}}}
    apply_change(gold, change_between({"mark": {}}, note, "Note"))

    erase_comment(document, "c1")
    gold.refresh_from_db()
    plan, records = plan_of(document, sources_under(gold)), read_records(gold)
    assert (len(plan.disputes), open_disputes(plan, records)) == (1, [])
    assert {"note": "[erased] is the mayor"} in records["mark"].values()
    assert (standing_of(document).is_final, standing_of(document).news) == (True, [])
    assert tables_with_secrets() == set()


def test_a_release_that_held_it_gives_way_to_a_revision_of_the_same_snapshot(document):
    stored.layer(doc("[Geese]1 left. [They]1 flew.", id="geese"), "gold")
    [revision] = erase_comment(document, "c1").revisions
    stored.run_jobs("release")
    revision.refresh_from_db()
    gold = unzipped(b"".join(read_archive(revision)))["news-v1+r2/gold/goldthread/train.jsonl"]
    assert ("Gordon" in gold, "gone" in gold, "Geese" in gold) == (True, True, False)
    with pytest.raises(GoldthreadError, match=r"withdrawn. Its revision v1\+r2"):
        read_archive(document.project.releases.get(revision=1))
    assert [str(each) for each in erase_comment(document, "c3").revisions] == ["v1+r3"]


def test_a_release_from_before_the_comment_stays(document):
    later = replace(marked().thread, posts=(*marked().thread.posts, replace(comment("Late.", "Di"), id="c4")))
    document = stored.document(replace(marked(), thread=later))
    assert erase_comment(document, "c4").revisions == []
    assert document.project.releases.get().state == "ready"


def test_neither_the_source_nor_an_earlier_export_brings_it_back(document, tmp_path):
    export(document.project, ExportOptions(format="goldthread"), tmp_path / "old.jsonl")
    erase_comment(document, "c3")
    [old] = read_documents(tmp_path / "old.jsonl", Report())
    assert store(document.project, old, Report(), annotated=True).document == stored.document(marked()) == document
    document.refresh_from_db()
    assert [post.id for post in load_thread(document).comments] == ["c1", "c2"]


def test_an_earlier_flat_export_is_refused_without_quoting_it(document, tmp_path):
    export(document.project, ExportOptions(format="jsonlines"), tmp_path / "old")
    erase_comment(document, "c1")
    [old], report = read_documents(tmp_path / "old", Report()), Report()
    with pytest.raises(GoldthreadError, match="had a comment taken out") as refusal:
        store(document.project, old, report, annotated=True)
    assert not any(secret in f"{refusal.value} {report.as_text()}".casefold() for secret in SECRETS)


def test_a_release_gives_way_also_when_the_comment_came_back_edited(document):
    document.delete()
    edited = doc("Gordon Brown quit. He left.", comment("Edited.", "Wilhelmina Quackenbush"), id="brown")
    assert [str(each) for each in erase_comment(stored.document(edited), "c1").revisions] == ["v1+r2"]


def test_importing_the_source_again_brings_back_no_quotation_either(document):
    erase_comment(document, "c1")
    layer = stored.layer(marked(), "cat")
    assert layer.document == document
    assert read_records(layer)["mention"].keys() == read_records(document.layers.get(kind="gold"))["mention"].keys()
    document.delete()
    stored.document(marked())
    assert tables_with_secrets() == set()


@pytest.mark.parametrize("fields", [{"text": "Edited since."}, {"author": None}, {"id": "77", "author": "Jo"}])
def test_it_stays_out_when_the_source_has_it_otherwise(fields):
    def source(*comments):
        return DocumentValue(make_thread("t", text="An article.", comments=[*comments, Post("c9", "Yes.", "Al")]))

    erased = Post("c1", "A comment that is long enough for nobody else to have written it by chance, too.", "Joan")
    erased = replace(erased, published="2024-05-01T10:15:00Z")
    document = stored.document(source(erased))
    erase_comment(document, "c1")
    assert stored.document(source(replace(erased, **fields))).comment_count == 1
    assert stored.document(source(Post("c1", "Another takes its position.", "Bea"))).comment_count == 2


@pytest.mark.parametrize("post", ["article", "c9"])
def test_only_a_comment_can_be_erased(post):
    with pytest.raises(GoldthreadError, match="has no comment"):
        erase_comment(stored.document(marked()), post)


def test_the_page_asks_first_and_is_for_managers(document, client):
    url = f"/projects/news/documents/{document.pk}/comments/{document.posts.get(key='c1').pk}/erase/"
    client.force_login(stored.person("judge", "adjudicator"))
    assert client.post(url).status_code == 403
    client.force_login(stored.person("boss", "manager"))
    assert WORDS in client.get(url).text
    assert client.post(url).status_code == 302
    assert tables_with_secrets() == set()


def test_the_api_erases_by_name(document, client):
    url, body = "/api/projects/news/erasures/", {"document": "brown", "comment": "c1"}
    client.force_login(stored.person("ann"))
    assert client.post(url, body, content_type="application/json").status_code == 403
    client.force_login(stored.person("boss", "manager"))
    assert client.post(url, body, content_type="application/json").json()["quoted_in"] == ["c2"]
    for name in ("brown", "\0", "\ud800"):
        assert client.post(url, body | {"document": name}, content_type="application/json").status_code == 400
