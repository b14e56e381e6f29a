import json

from annotator.adjudication.gold import gold_of
from annotator.layers import read_records
from tests import stored
from tests.annotator.adjudication.adjudicating import annotate, decide, finish, gold, open_page
from tests.marked import chains, doc

WHOLE = doc("[Brown]1 quit. [He]1 left. [His]1 car stayed. [The PM]1 wept, and [he]1 slept.")
SPLIT = doc("[Brown]1 quit. [He]1 left. [His]1 car stayed. [The PM]2 wept, and [he]2 slept.")


def test_three_mentions_against_two_and_one_takes_one_key(judge):
    document = annotate(ann=doc("[Ann]1 said [she]1 saw [her]1."), bob=doc("[Ann]1 said [she]1 saw [her]2."))
    result = decide(judge, document, "ann")
    assert (result["asked"], result["open"]) == ([["One entity or two?", "The same as", "A separate entity"]], 0)
    assert chains(gold(document)) == [["Ann", "she", "her"]]


def test_the_server_refuses_to_make_gold_final_while_a_dispute_is_open(judge):
    document = annotate(ann=WHOLE, bob=SPLIT)
    refusal = finish(judge, document)
    assert (refusal.status_code, refusal.json()["detail"]) == (409, "1 dispute is still open.")
    plain = judge.post(f"/api/layers/{gold_of(document).pk}/finish/", {"version": 1, "edition": 1}, "application/json")
    assert (plain.status_code, gold_of(document).state) == (400, "started")
    decide(judge, document, "ann")
    assert finish(judge, document).status_code == 200
    assert gold_of(document).state == "finished"


def test_a_decision_is_one_change_with_its_mark_and_holds_no_words(judge):
    document = annotate(ann=WHOLE, bob=SPLIT)
    (change,) = decide(judge, document, "ann")["changes"]
    assert {record["kind"] for record in change["records"]} == {"entity", "mention", "mark"}
    assert "PM" not in json.dumps(change)


def test_opening_again_keeps_decisions_notes_and_free_edits(judge):
    document = annotate(ann=WHOLE, bob=SPLIT)
    decide(judge, document, ";", "ann", {"go": "article:12-14"}, "x")
    before = read_records(gold_of(document))
    open_page(judge, document)
    assert read_records(gold_of(document)) == before
    assert before["mark"]["note:link:article:37-43"] == {"note": "A note."}
    assert chains(gold(document)) == [["Brown", "His", "The PM", "he"]]


def test_undo_asks_the_question_again(judge):
    document = annotate(ann=WHOLE, bob=SPLIT)
    result = decide(judge, document, "ann", "z")
    assert (result["open"], result["current"]) == (1, "link:article:37-43")
    assert chains(gold(document)) == chains(SPLIT)


def test_a_decision_settles_what_follows_from_it_and_changing_it_reopens_that(judge):
    document = annotate(
        ann=doc("[a]1 [b]1 [c]1 [d]2 [e]2 [f]1"),
        bob=doc("[a]1 [b]1 [c]1 [d]2 [e]2 [f]2"),
        cyd=doc("[a]1 [b]1 [c]1 [d]1 [e]1 [f]1"),
    )
    assert decide(judge, document, "cyd")["open"] == 0
    assert chains(gold(document)) == [list("abcdef")]
    assert decide(judge, document, "p", "p", "ann")["current"] == "link:article:10-11"


def test_one_key_accepts_every_majority_and_leaves_the_ties(judge):
    document = annotate(
        ann=doc("[a]1 [b]1 [c]1 d, [the old man]1"),
        bob=doc("[a]1 [b]1 [c]1 d, the [old man]1"),
        cyd=doc("[a]1 [b]1 c [d]1, the old [man]1"),
    )
    result = decide(judge, document, "a")
    assert (len(result["changes"]), result["open"]) == (1, 1)
    assert chains(gold(document)) == [["a", "b", "c"]]


def test_a_dispute_can_be_settled_in_no_layers_way(judge):
    document = annotate(ann=doc("[Ann]1 said [she]1 saw [her]1."), bob=doc("[Ann]1 said [she]1 saw her."))
    assert decide(judge, document, "n", "0")["open"] == 0
    assert chains(gold(document)) == [["Ann", "she"], ["her"]]


def test_with_one_layer_there_is_nothing_to_decide(judge):
    document = annotate(ann=SPLIT)
    assert finish(judge, document).status_code == 200
    assert chains(gold(document)) == chains(SPLIT)


def test_imported_gold_is_left_as_it_is(judge):
    document = annotate(ann=WHOLE, bob=SPLIT)
    stored.layer(SPLIT, "gold")
    page = open_page(judge, document)
    assert (page["modeData"]["disputes"], page["modeData"]["news"], page["readOnly"]) == ([], [], True)
    assert chains(gold(document)) == chains(SPLIT)
