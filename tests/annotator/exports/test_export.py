import json
from contextlib import suppress
from dataclasses import replace

import pytest

from annotator.adjudication.gold import take_as_gold
from annotator.adjudication.sources import finished_sources
from annotator.exports.selection import FLAGGED
from annotator.exports.tagging import NOT_TAGGED
from annotator.exports.writing import ExportOptions, export
from annotator.layer_import import Owner, import_layer
from annotator.layers import read_records, write_layer
from annotator.lifecycle import reopen_layer
from annotator.models import Exposure, Layer
from coref.errors import GoldthreadError
from coref.formats import WRITABLE, read_documents
from coref.privacy.comment_ids import with_ids
from coref.report import Report
from corpus.documents import load_thread
from corpus.models import Document
from corpus.storing import store
from tests import stored
from tests.marked import chains, comment, doc
from tests.zips import unzipped

pytestmark = pytest.mark.django_db

FIRST = comment("[He]1 had to, [I]2 say.", "Jane Q. Public")
BROWN = doc("[Gordon Brown]1 quit.", FIRST, comment("[He]1 did.", "Zebedee"), id="brown")
GEESE = doc("[The geese]1 left. [They]1 flew.", id="geese")


@pytest.fixture
def exported(tmp_path):
    def run(**options):
        path = tmp_path / "out"
        result = export(stored.project(), ExportOptions(**{"format": "goldthread"} | options), path)
        return list(read_documents(path, Report())), result.report

    return run


def suggest(value):
    layer = Layer.objects.create(document=stored.document(value), kind="model", state="finished", edition=1)
    write_layer(layer, value.entities, "Resolve")
    return layer


def test_only_final_gold_is_exported_and_the_other_documents_are_listed(exported):
    stored.layer(BROWN, "gold")
    reopen_layer(stored.layer(GEESE, "gold"))
    stored.layer(doc("[A]1 and [B]1.", id="third"), "ann")
    documents, report = exported()
    assert [chains(document) for document in documents] == [[["Gordon Brown", "He", "He"]]]
    assert [entry.document for entry in report.entries if entry.kind == "no final gold"] == ["geese", "third"]


def test_gold_whose_layers_have_changed_since_is_exported_with_a_warning(exported):
    document = stored.layer(GEESE, "ann").document
    take_as_gold(document, finished_sources(document)[0].token)
    assert FLAGGED not in exported()[1].counts()
    stored.layer(GEESE, "bob")
    documents, report = exported()
    assert (len(documents), report.counts()[FLAGGED]) == (1, 1)


def test_with_no_gold_it_fails_and_writes_nothing(exported, tmp_path):
    stored.layer(BROWN, "ann")
    suggest(BROWN)
    with pytest.raises(GoldthreadError, match=r"no document has final gold \(brown\).*ann"):
        exported()
    assert list(tmp_path.iterdir()) == []


def test_a_practice_document_stays_out(exported):
    stored.layer(BROWN, "gold")
    Document.objects.filter(pk=stored.layer(GEESE, "gold").document_id).update(practice=True)
    documents, report = exported()
    assert [document.thread.id for document in documents] == ["brown"]
    assert "geese" not in report.as_text()


def test_an_unfinished_layer_and_the_suggestions_are_exported_by_name(exported):
    stored.layer(BROWN, "ann", draft=True)
    suggest(GEESE)
    documents, report = exported(layer="ANN")
    assert ([d.thread.id for d in documents], report.counts()["unfinished"]) == (["brown"], 1)
    assert [chains(document) for document in exported(layer="model")[0]] == [[["The geese", "They"]]]


@pytest.mark.parametrize(
    ("scheme", "choice", "entities"),
    [("ontonotes", None, 1), ("ontonotes", "keep", 2), ("ace", None, 2), ("ace", "drop", 1)],
)
def test_singletons_follow_the_scheme_unless_told(exported, scheme, choice, entities):
    stored.project(scheme=scheme)
    stored.layer(BROWN, "gold")
    [document], report = exported(singletons=choice)
    assert len(document.entities) == entities
    assert ("singletons dropped" in report.counts()) == (entities == 1)


@pytest.mark.parametrize("owner", ["gold", "ann"])
@pytest.mark.parametrize("comments_come_first", [False, True])
def test_comments_that_a_layer_did_not_cover_are_left_out(exported, owner, comments_come_first):
    if comments_come_first:
        stored.document(BROWN)
    stored.layer(doc("[Gordon Brown]1 quit.", FIRST, id="brown"), owner)
    stored.document(BROWN)
    [document], report = exported(layer=owner)
    assert [post.id for post in document.thread.comments] == ["c1"]
    assert report.counts()["comments left out"] == 1


@pytest.mark.parametrize("format", WRITABLE)
def test_no_file_names_a_commenter_and_the_export_comes_back_as_a_layer(tmp_path, format):
    named = replace(BROWN.entities[1], name="Jane Q. Public", note="Zebedee doubts it")
    gold = stored.layer(replace(BROWN, entities=(BROWN.entities[0], named)), "gold")
    path = tmp_path / "out"
    export(stored.project(), ExportOptions(format=format, singletons="keep"), path)
    files = [file for file in tmp_path.rglob("*") if file.is_file()]
    assert {"out.report.txt", "out.agreement.json", "out.agreement.html"} <= {file.name for file in files}
    assert [file.name for file in files if "Jane" in file.read_text() or "Zebedee" in file.read_text()] == []

    if WRITABLE[format].readable:
        [back] = read_documents(path, Report(), format)
        joined = store(stored.project(), back, Report(), annotated=True)
        import_layer(joined.document, joined.layer, Owner("back"), Report())
        assert (joined.document, joined.new_comments) == (gold.document, 0)
        assert chains(joined.layer) == chains(BROWN)


@pytest.mark.parametrize("format", ["conll2012", "corefud", "goldthread", "links"])
def test_a_comment_id_that_names_a_commenter_is_replaced(tmp_path, format):
    ids = {"c1": "https://example.org/@janeqpublic/17", "c2": "ZEBEDEE-2"}
    talk = doc("[Brown]1 quit.", FIRST, comment("@Jane [He]1 did.", "Zebedee", parent="c1"), "[He]1 has.")
    gold = stored.layer(with_ids(talk, ids), "gold")
    export(stored.project(), ExportOptions(format=format, singletons="keep"), tmp_path / "out")
    everything = "".join(file.read_text() for file in tmp_path.iterdir()).casefold()
    assert ("public" in everything, "zebedee" in everything, "c3" in everything) == (False, False, True)
    if WRITABLE[format].readable:
        [back] = read_documents(tmp_path / "out", Report(), format)
        assert read_records(stored.layer(back, "back"))["mention"].keys() == read_records(gold)["mention"].keys()


def test_text_that_is_not_pre_annotated_yet_is_tagged_or_else_reported(exported, monkeypatch):
    stored.layer(BROWN, "gold")
    [document], report = exported(format="conll2012")
    first = document.sentences["article"][0]
    assert [*first.tags[:2], *first.names[:2]] == ["NNP", "NNP", "B-PERSON", "I-PERSON"]
    assert NOT_TAGGED not in report.counts()
    monkeypatch.setattr("annotator.exports.tagging.MAX_TAGGED_AT_ONCE", 10)
    assert exported(format="conll2012")[1].counts()[NOT_TAGGED] == 1


def test_an_export_with_replaced_handles_does_not_change_the_document_when_imported(exported):
    talk = doc("[Brown]1 quit.", FIRST, comment("@Jane: [he]1 did.", "Zebedee"), id="brown")
    document = stored.layer(talk, "gold").document
    [replaced], _ = exported(privacy="handles")
    assert "Jane" not in str(replaced)
    with suppress(GoldthreadError):
        stored.layer(replaced, "back")
    assert load_thread(Document.objects.get(pk=document.pk)) == talk.thread


def test_pseudonyms_are_the_same_each_time_and_names_can_be_kept(exported):
    stored.layer(BROWN, "gold")
    assert exported()[0] == exported()[0]
    assert exported(privacy="names")[0][0].thread == BROWN.thread


class TestPagesAndApi:
    API = "/api/projects/news/export/"

    @pytest.fixture(autouse=True)
    def manager(self, client):
        for value in (BROWN, GEESE):
            for owner in ("gold", "ann", "bob"):
                stored.layer(value, owner)
        client.force_login(stored.person("boss", "manager"))

    def test_the_page_and_the_api_give_one_zip_with_the_reports(self, client):
        assert "2 documents" in client.get("/projects/news/export/").text
        files = unzipped(client.post("/projects/news/export/", {"layer": "gold", "format": "corefud"}))
        suffixes = ["", *(f".agreement.{each}" for each in ("csv", "html", "json", "tex")), ".map.jsonl", ".report.txt"]
        assert list(files) == [f"news-gold.conllu{suffix}" for suffix in suffixes]
        assert unzipped(client.get(self.API, {"format": "corefud"})) == files
        assert Exposure.objects.filter(user__username="boss").count() == 2

    @pytest.mark.parametrize("layer", ["gold", "ann"])
    def test_a_document_that_the_manager_has_yet_to_finish_is_in_no_file(self, client, layer):
        stored.layer(GEESE, "boss", draft=True)
        files = unzipped(client.get(self.API, {"layer": layer}))
        assert [name for name, text in files.items() if "geese" in text] == [f"news-{layer}.conll.report.txt"]
        assert json.loads(files[f"news-{layer}.conll.agreement.json"])["overall"]["documents"] == 1
        assert not Exposure.objects.filter(document__name="geese").exists()

    def test_their_own_unfinished_layer_is_theirs_to_export(self, client):
        stored.layer(GEESE, "boss", draft=True)
        assert "geese" in unzipped(client.get(self.API, {"layer": "boss"}))["news-boss.conll"]
        assert not Exposure.objects.exists()

    def test_suggestions_are_kept_from_whoever_annotates_unassisted(self, client):
        for value in (BROWN, GEESE):
            suggest(value)
            stored.layer(value, "boss", draft=True)
        Document.objects.filter(name="geese").update(unassisted=True)
        text = unzipped(client.get(self.API, {"layer": "model"}))["news-model.conll"]
        assert ("brown" in text, "geese" in text) == (True, False)

    @pytest.mark.parametrize(
        ("query", "cause"),
        [
            ({"format": "pdf"}, "pdf"),
            ({"layer": "nobody"}, "nobody"),
            ({"layr": "ann"}, "layr"),
            ({"privacy": "no-text"}, "no-text"),
        ],
    )
    def test_a_bad_option_is_named(self, client, query, cause):
        response = client.get(self.API, query)
        assert response.status_code == 400
        assert cause in response.json()["detail"]

    def test_an_annotator_gets_nothing(self, client):
        client.force_login(stored.person("ann"))
        assert client.get(self.API).status_code == client.post("/projects/news/export/").status_code == 403
