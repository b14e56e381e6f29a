from dataclasses import replace

import pytest

from coref.alignment import fingerprint, transfer, without_later_comments
from coref.document import Sentence
from coref.errors import GoldthreadError
from coref.formats import read_documents
from coref.report import LOST_MENTION, Report
from tests.marked import chains, doc, partition
from tests.public_data import DATA, needs_public_data


def test_the_fingerprint_ignores_white_space_posts_and_what_tokens_cannot_show():
    thread = doc("New York's\n\u200bmayor", "left.", title="Hi").thread

    assert fingerprint(thread) == fingerprint(doc("Hi New_York 's _ mayor left .").thread)
    assert fingerprint(thread) != fingerprint(doc("Hi New York's mayor left!").thread)
    assert fingerprint(doc("_ _").thread) != fingerprint(doc("_ _ _").thread)


def test_a_flat_layer_lands_on_the_posts():
    thread = doc("[New York]1's @[jo_]2 left.", "[She]2 hates [it]1")
    flat = doc("[New_York]1 's @ [jo_]2 left .\n[She]2 hates [it]1")
    assert partition(transfer(flat, thread.thread, Report())) == partition(thread)


def test_a_mention_across_posts_is_reported_and_a_sentence_across_them_is_cut():
    sentence = Sentence([(0, 3), (4, 8), (9, 12)], "someone", tags=["NNP", "VBD", "PRP"])
    flat, report = replace(doc("[Ann]1 [left She]1"), sentences={"article": [sentence]}), Report()
    moved = transfer(flat, doc("Ann left", "She").thread, report)

    assert chains(moved) == [["Ann"]]
    assert [(entry.kind, "left She" in entry.message) for entry in report.entries] == [(LOST_MENTION, True)]
    assert moved.sentences["article"] == [Sentence([(0, 3), (4, 8)], tags=["NNP", "VBD"])]
    assert moved.sentences["c1"] == [Sentence([(0, 3)], tags=["PRP"])]


@pytest.mark.parametrize(("text", "message"), [("Ann left. He ran", "post c1, character 0"), ("Ann", "has ended")])
def test_other_characters_are_an_error_that_says_where(text, message):
    with pytest.raises(GoldthreadError, match=message):
        transfer(doc(text), doc("Ann left.", "She ran").thread, Report())


def test_comments_that_came_later_are_passed_over_even_if_they_start_alike():
    now = doc("[Ann]1 left.", "Yes", "Yes, [she]1 did", "No", "[She]1 is back")
    earlier = doc("[Ann]1 left . Yes , [she]1 did [She]1 is back")

    assert [post.id for post in without_later_comments(now.thread, earlier.thread).comments] == ["c2", "c4"]
    assert partition(transfer(earlier, now.thread, Report())) == partition(now)
    assert without_later_comments(now.thread, doc("Ann left. Never").thread) is None


@needs_public_data
def test_conll_on_the_real_threads_equals_the_same_layer_in_characters():
    report = Report()
    files = (read_documents(DATA / "threads" / name, report) for name in ("a.conll", "threads.jsonl", "a.jsonl"))
    for flat, bare, expected in zip(*files, strict=True):
        assert fingerprint(flat.thread) == fingerprint(bare.thread)
        assert partition(transfer(flat, bare.thread, report)) == partition(expected)
    assert not report.entries
