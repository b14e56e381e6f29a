import re

from annotator.adjudication.gold import gold_of
from annotator.assignments import assign
from annotator.lifecycle import reopen_layer
from corpus.access import member_of
from tests import stored
from tests.annotator.adjudication.adjudicating import annotate, decide, gold, open_page, page_url
from tests.marked import chains, doc

ONE = doc("[Brown]1 quit. [He]1 left. [The PM]1 wept, and [he]1 slept.")
TWO = doc("[Brown]1 quit. [He]1 left. [The PM]2 wept, and [he]2 slept.")
LIST = "/projects/news/adjudicate/"


def token(client, document, name):
    html = client.get(page_url(document, "layers/?names")).text
    return re.search(rf'<bdi>{name}</bdi></th>.*?name="layer" value="(\w+)"', html, re.DOTALL)[1]


def alone(n, name="ann"):
    return annotate(**{name: doc(f"[Story {n}]1 is short, and [it]1 ends.", id=f"story-{n}")})


def test_a_finished_layer_becomes_final_gold_with_no_dispute_open(judge):
    document = annotate(ann=ONE, bob=TWO)
    judge.post(page_url(document, "take/"), {"layer": token(judge, document, "bob")})
    assert chains(gold(document)) == chains(TWO)
    assert gold_of(document).state == "finished"
    assert gold_of(document).basis == {str(layer.pk): 1 for layer in document.layers.filter(kind="annotator")}
    assert "1 settled" in judge.get(LIST).text


def test_adjudication_work_is_replaced_only_by_someone_who_saw_its_latest_version(judge):
    document = annotate(ann=ONE, bob=TWO)
    bobs, seen = token(judge, document, "bob"), open_page(judge, document)["version"]
    decide(judge, document, "ann")
    for stale in ({}, {"replacing": seen}):
        judge.post(page_url(document, "take/"), {"layer": bobs} | stale)
        judge.post(page_url(document), stale)
        assert chains(gold(document)) == chains(ONE)
    judge.post(page_url(document, "take/"), {"layer": bobs, "replacing": gold_of(document).version})
    assert chains(gold(document)) == chains(TWO)


def test_a_layer_that_was_reopened_meanwhile_is_not_taken(judge):
    document = annotate(ann=ONE)
    anns = token(judge, document, "ann")
    reopen_layer(document.layers.get(kind="annotator"))
    judge.post(page_url(document, "take/"), {"layer": anns})
    assert gold_of(document) is None


def test_taking_all_leaves_whatever_has_two_layers_an_open_layer_or_gold(judge):
    project = stored.project()
    project.annotators_per_document = 1
    project.save()
    plain, unfinished, begun, double = alone(1), alone(2), alone(3), annotate(ann=ONE, bob=TWO)
    assign(unfinished, member_of(stored.person("bob"), project))
    open_page(judge, begun)
    judge.post(LIST + "take/", {"all": ""})
    judge.post(LIST + "take/", {"documents": [unfinished.pk, begun.pk, double.pk]})
    states = [layer and layer.state for layer in map(gold_of, (plain, unfinished, begun, double))]
    assert states == ["finished", None, "started", None]


def test_a_document_that_waits_for_its_second_annotator_is_taken_only_when_ticked(judge):
    document = alone(1)
    judge.post(LIST + "take/", {"all": ""})
    assert gold_of(document) is None
    judge.post(LIST + "take/", {"documents": [document.pk]})
    assert gold_of(document).state == "finished"


def test_gold_covers_only_the_comments_that_the_taken_layer_saw(judge):
    document = annotate(
        ann=doc("[Brown]1 quit.", "[He]1 left."), bob=doc("[Brown]1 quit.", "[He]1 left.", "[He]1 did.")
    )
    judge.post(page_url(document, "take/"), {"layer": token(judge, document, "ann")})
    assert gold_of(document).posts == ["title", "article", "c1"]
    assert "Final, flagged" in judge.get(LIST).text
