"""What the editor saves, as it comes out of an export."""

from uuid import uuid4

import pytest

from annotator.exports.writing import ExportOptions, export
from coref.formats import read_documents
from coref.report import Report
from tests import stored
from tests.marked import chains, doc

pytestmark = pytest.mark.django_db


@pytest.fixture
def save(client):
    """Sends one change of (kind, key, before, after) records."""

    def send(layer, *records):
        client.force_login(layer.user)
        named = [dict(zip(("kind", "key", "before", "after"), record, strict=True)) for record in records]
        change = {"id": str(uuid4()), "label": "Edit", "undoes": None, "records": named}
        response = client.post(f"/api/layers/{layer.pk}/changes/", change, content_type="application/json")
        assert response.status_code == 200, response.json()

    return send


@pytest.fixture
def exported(tmp_path):
    def run(user, format="conll2012"):
        path = tmp_path / f"{user}.{format}"
        result = export(stored.project(), ExportOptions(layer=user, format=format), path)
        (document,) = read_documents(path, Report())
        return document, result.report

    return run


def mention(entity):
    return {"entity": entity, "origin": "hand"}


def chain(entity, text, *phrases, **fields):
    """The records of a new entity. " … " stands between the parts of a phrase."""
    yield "entity", entity, None, fields
    for phrase in phrases:
        ranges = (f"{text.index(part)}-{text.index(part) + len(part)}" for part in phrase.split(" … "))
        yield "mention", f"article:{','.join(ranges)}", None, mention(entity)


def test_a_mention_in_parts_is_stored_whole_and_conll_reports_it(save, exported):
    text = "Bill and Hillary Clinton left. He waved."
    save(stored.layer(doc(text), "ann", draft=True), *chain("a", text, "Bill … Clinton", "He"))
    assert chains(exported("ann", "goldthread")[0]) == [["Bill … Clinton", "He"]]
    assert "Bill … Clinton" in exported("ann")[1].as_text()


@pytest.mark.parametrize("becomes", [mention("b"), None], ids=["merged", "deleted"])
def test_a_group_still_exports_when_a_member_has_gone(save, exported, becomes):
    stored.project(scheme="all-mentions")
    text = "Ann met Bob and they left."
    layer = stored.layer(doc(text), "ann", draft=True)
    save(layer, *chain("a", text, "Ann"), *chain("b", text, "Bob"), *chain("g", text, "they", members=["a", "b"]))
    save(
        layer,
        ("entity", "a", {}, None),
        ("entity", "g", {"members": ["a", "b"]}, {"members": ["b"]}),
        ("mention", "article:0-3", mention("a"), becomes),
    )
    for format in ("corefud", "goldthread"):
        assert chains(exported("ann", format)[0]) == [["Ann", "Bob"] if becomes else ["Bob"], ["they"]]


@pytest.mark.parametrize("emoji", ["😀", "👩🏽‍🚀"])
def test_words_after_an_emoji_are_exported_as_they_were_marked(save, exported, emoji):
    text = f"{emoji} Ann said she left"
    save(stored.layer(doc(text), "ann", draft=True), *chain("a", text, "Ann", "she"))
    for format in ("conll2012", "corefud", "brat"):
        assert chains(exported("ann", format)[0]) == [["Ann", "she"]]


def test_mentions_inside_tokens_and_across_sentences_are_exported(save, exported):
    text = "We met Obama.He likes pro-Trumpers, Yahoo! Mail and the U.S. Senate."
    marked = ["He", "Trump", "Yahoo! Mail", "the U.S. Senate"]
    save(stored.layer(doc(text), "ann", draft=True), *chain("a", text, *marked))
    (found,) = chains(exported("ann")[0])
    assert [words.replace(" ", "") for words in found] == [words.replace(" ", "") for words in marked]
