from uuid import uuid4

import pytest

from annotator.changes import apply_change
from annotator.layers import read_layer, read_records
from annotator.lifecycle import finish_layer
from coref.errors import Conflict, GoldthreadError
from corpus.documents import load_document
from tests import stored
from tests.marked import chains, doc

IMPORTED = {"entity": "1", "origin": "import"}
BY_HAND = {"entity": "1", "origin": "hand"}


@pytest.fixture
def layer(db):
    return stored.layer(doc("[Ann]1 said [she]1 left.", "Good for her."), "alice", draft=True)


def change(*records):
    keys = ("kind", "key", "before", "after")
    return {"id": str(uuid4()), "label": "Edit", "records": [dict(zip(keys, each, strict=True)) for each in records]}


def stored_chains(layer):
    return chains(read_layer(layer, load_document(layer.document)))


def test_a_change_is_stored_and_added_to_the_history(layer):
    assert apply_change(layer, change(("mention", "c1:9-12", None, BY_HAND)), layer.user) == 2
    assert stored_chains(layer) == [["Ann", "she", "her"]]
    assert list(layer.changes.order_by("version").values_list("label", flat=True)) == ["Import", "Edit"]


def test_a_change_sent_twice_applies_once_even_after_its_undo(layer):
    link = change(("mention", "c1:9-12", None, BY_HAND))
    apply_change(layer, link, layer.user)
    apply_change(layer, change(("mention", "c1:9-12", BY_HAND, None)), layer.user)
    assert apply_change(layer, link, layer.user) == 2
    assert stored_chains(layer) == [["Ann", "she"]]


@pytest.mark.parametrize(
    "record",
    [
        ("mention", "article:0-3", None, BY_HAND),
        ("mention", "article:0-3", BY_HAND, None),
        ("mention", "c1:0-4", None, {"entity": "absent", "origin": "hand"}),
        ("mention", "c1:0-4", None, BY_HAND | {"apposition": "c1:5-8"}),
        ("entity", "1", {}, None),
        ("entity", "2", None, {"members": ["1", "absent"]}),
    ],
)
def test_a_change_that_does_not_fit_changes_nothing(layer, record):
    before = read_records(layer)
    with pytest.raises(Conflict):
        apply_change(layer, change(("mention", "c1:9-12", None, BY_HAND), record), layer.user)
    assert read_records(layer) == before
    assert layer.changes.count() == 1


def test_an_appositions_head_cannot_be_deleted_from_under_it(layer):
    apply_change(layer, change(("mention", "c1:0-4", None, BY_HAND | {"apposition": "article:0-3"})), layer.user)
    with pytest.raises(Conflict, match="article:0-3"):
        apply_change(layer, change(("mention", "article:0-3", IMPORTED, None)), layer.user)


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (("mention", "c1:9-14", None, BY_HAND), "outside the post"),
        (("mention", "c9:0-1", None, BY_HAND), "outside the post"),
        (("mention", "c1:0-4", None, BY_HAND | {"head": [0, 99]}), "outside the post"),
        (("mention", "c1:4-4", None, BY_HAND), "not a span"),
        (("mention", "c1:00-4", None, BY_HAND), "not a span"),
        (("mention", "c1:5-8,0-4", None, BY_HAND), "not a span"),
        (("mention", "c1:0-4", None, {"entity": "1"}), "'origin'"),
        (("mention", "c1:0-4", None, BY_HAND | {"colour": "red"}), "'colour'"),
        (("entity", "2", None, {"name": 5}), "'name'"),
        (("entity", "2", None, {"name": "a\0b"}), "NUL"),
        (("entity", "2", None, {"note": "x" * 50_000}), "longer than"),
        (("mark", "rejected:c1:0-4", None, []), "must be an object"),
        (("arc", "1", None, {}), "has a kind"),
    ],
)
def test_a_malformed_change_is_refused_with_its_cause(layer, record, cause):
    with pytest.raises(GoldthreadError, match=cause):
        apply_change(layer, change(record), layer.user)


def test_a_finished_layer_takes_no_changes(layer):
    finish_layer(layer)
    with pytest.raises(Conflict, match="finished"):
        apply_change(layer, change(("mention", "c1:9-12", None, BY_HAND)), layer.user)


def test_finishing_a_version_that_another_tab_has_changed_is_refused(layer):
    apply_change(layer, change(("mention", "c1:9-12", None, BY_HAND)), layer.user)
    with pytest.raises(Conflict):
        finish_layer(layer, version=1)


@pytest.mark.parametrize("size", [2, 500])
def test_a_save_takes_the_same_queries_at_any_size(db, django_assert_num_queries, size):
    layer = stored.layer(doc("[Ann]1 left. " * size), "alice", draft=True)
    user = layer.user
    with django_assert_num_queries(5):
        apply_change(layer, change(("mention", "article:4-8", None, BY_HAND)), user)
