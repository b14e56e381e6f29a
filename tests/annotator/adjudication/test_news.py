from annotator.adjudication.gold import gold_of
from annotator.adjudication.standing import standing_of
from annotator.erasure.erasing import erase_comment
from annotator.layers import read_records
from annotator.practice import set_practice
from tests import stored
from tests.annotator.adjudication.adjudicating import annotate, api_url, decide, finish, gold, open_page
from tests.marked import chains, doc

WHOLE = "[a]1 [b]1 [c]1 [d]1 [e]1 [f]2 [g]2 [h]2 i"
SPLIT = "[a]1 [b]1 [c]1 [d]3 [e]3 [f]2 [g]2 [h]2 i"


def final_gold(judge, *comments):
    """The adjudicator sides with Ann, and deletes "h"."""
    document = annotate(ann=doc(WHOLE, *comments), bob=doc(SPLIT, *comments))
    decide(judge, document, ";", "ann", {"go": "article:14-15"}, "x")
    assert finish(judge, document).status_code == 200
    assert standing_of(document).news == []
    return document


def take_in(judge, document):
    """Returns the keys of the disputes that are then open."""
    told = judge.post(api_url(document, "news/")).json()
    assert told["news"] == []
    marks = read_records(gold_of(document))["mark"]
    return [dispute["key"] for dispute in told["disputes"] if f"decision:{dispute['key']}" not in marks]


def test_a_changed_layer_flags_the_gold_and_leaves_its_disputes_as_they_were(judge):
    document = final_gold(judge)
    before = open_page(judge, document)["modeData"]
    stored.layer(doc(SPLIT.replace(" i", " [i]2")), "bob", draft=True)
    assert standing_of(document).news == ["A layer under this gold is being changed."]
    annotate(bob=doc(SPLIT.replace(" i", " [i]2")))
    now = open_page(judge, document)["modeData"]
    assert (now["news"], now["disputes"]) == (["A layer under this gold has changed."], before["disputes"])
    assert "A layer under this gold has changed." in judge.get("/projects/news/adjudicate/").text


def test_taking_in_a_change_asks_only_about_that_and_keeps_decisions_and_edits(judge):
    document = final_gold(judge)
    annotate(bob=doc(SPLIT.replace(" i", " [i]2")))
    assert take_in(judge, document) == ["mention:article:16-17"]
    assert chains(gold(document)) == [list("abcde"), list("fg")]
    assert gold_of(document).state == "started"
    decide(judge, document, "bob")
    assert chains(gold(document)) == [list("abcde"), list("fgi")]


def test_a_decision_stands_even_if_the_annotators_come_to_agree_against_it(judge):
    document = final_gold(judge)
    annotate(ann=doc(SPLIT))
    assert take_in(judge, document) == []
    assert chains(gold(document)) == [list("abcde"), list("fg")]


def test_what_the_annotators_both_correct_is_taken_over(judge):
    document = final_gold(judge)
    annotate(ann=doc(WHOLE.replace("[c]1", "[c]2")), bob=doc(SPLIT.replace("[c]1", "[c]2")))
    assert take_in(judge, document) == []
    assert chains(gold(document)) == [list("abde"), list("cfg")]


def test_a_third_layer_has_to_be_taken_in_before_the_gold_is_final(judge):
    document = annotate(ann=doc(WHOLE), bob=doc(SPLIT))
    decide(judge, document, "bob")
    annotate(cyd=doc(WHOLE.replace("[h]2", "h")))
    assert "Take in the news first" in finish(judge, document).json()["detail"]
    assert take_in(judge, document) == ["mention:article:14-15"]
    assert chains(gold(document)) == [list("abc"), list("de"), list("fg")]


def test_new_comments_flag_the_gold_and_stay_out_of_it_until_someone_annotates_them(judge):
    document = final_gold(judge, "Fine.")
    stored.document(doc(WHOLE, "Fine.", "j k l"))
    assert standing_of(document).news == ["Comments have arrived."]
    assert take_in(judge, document) == []
    finish(judge, document)
    assert (gold_of(document).posts, standing_of(document).news) == (["title", "article", "c1"], [])

    annotate(ann=doc(WHOLE, "Fine.", "[j]1 [k]1 [l]2"), bob=doc(SPLIT, "Fine.", "[j]3 [k]3 [l]2"))
    assert take_in(judge, document) == []
    finish(judge, document)
    assert chains(gold(document)) == [list("abcdejk"), list("fgl")]
    assert gold_of(document).posts == ["title", "article", "c1", "c2"]
    assert [mark for key, mark in read_records(gold_of(document))["mark"].items() if key.startswith("note:link")]


def test_practice_layers_do_not_flag_a_practice_documents_gold(judge):
    document = final_gold(judge)
    set_practice(document, True)
    annotate(newcomer=doc(SPLIT))
    assert standing_of(document).news == []


def test_erasing_a_comment_neither_flags_the_gold_nor_reopens_a_dispute(judge):
    document = final_gold(judge, "[She]2 is rude.", "[It]2 is.")
    erase_comment(document, "c1")
    assert standing_of(document).news == []
    judge.post(f"/layers/{gold_of(document).pk}/reopen/")
    assert gold_of(document).state == "started"
    assert finish(judge, document).status_code == 200
