"""What users of other tools have reported. Outside readers load the awkward cases in test_outside_readers.py."""

import json
from dataclasses import replace

import pytest
import udapi

from coref.document import Sentence
from coref.formats import WRITABLE, read_documents
from coref.report import LOST_MENTION, Report
from coref.same_tokens import same_tokens
from tests.coref.formats.layers import layer, span, with_entity
from tests.marked import chains, comment, doc

BOTH_WAYS = [name for name, format in WRITABLE.items() if format.readable]
BILL = layer("Bill and Hillary Clinton", [span((0, 4), (17, 24))], [(9, 24)])


@pytest.mark.parametrize("format", ["goldthread", "corefud", "brat"])
def test_a_discontinuous_mention_is_kept_whole(format, through):
    assert chains(through(format, BILL)) == [["Bill … Clinton"], ["Hillary Clinton"]]


def test_conll_says_that_it_cannot_hold_a_discontinuous_mention(through, report):
    assert chains(through("conll2012", BILL)) == [["Hillary Clinton"]]
    assert report.counts() == {LOST_MENTION: 1}
    assert "characters 0-4 and 17-24: “Bill … Clinton” is discontinuous" in report.as_text()


@pytest.mark.parametrize("members", [("1", "1"), ("1", "gone"), ("1", "3")], ids=["merged", "deleted", "itself"])
def test_a_group_that_has_lost_a_member_still_loads(members, write, report):
    path = write("corefud", with_entity(doc("[Al]1 met [Bo]1. [They]3 left."), "3", members=members))
    assert [entity.split_ante for entity in udapi.Document(str(path)).coref_entities] == [[], []]
    assert report.counts()["groups left out"] == 1


@pytest.mark.parametrize("format", BOTH_WAYS)
def test_mentions_after_emoji_do_not_shift(format, write):
    path = write(format, doc("😀 [Ann]1 said 👩🏽‍💻 [she]1 left"))
    assert chains(*read_documents(path, Report())) == [["Ann", "she"]]


@pytest.mark.parametrize("start", [10, 11], ids=["CR not counted", "CR counted"])
def test_crlf_does_not_shift_brat_offsets(start, read):
    annotations = f"T1\tP 0 3\tAnn\r\nT2\tP {start} {start + 3}\tShe\r\n*\tCoref T1 T2\r\n"
    [document] = read("a.ann", {"a.ann": annotations, "a.txt": "Ann left.\r\nShe ran."})
    assert (document.thread.article.text, chains(document)) == ("Ann left.\nShe ran.", [["Ann", "She"]])


def test_crlf_and_decomposed_letters_do_not_shift_our_own_offsets(read):
    entities = [{"mentions": [{"post": "article", "start": 0, "end": 4}, {"post": "article", "start": 12, "end": 15}]}]
    [document] = read("a.jsonl", json.dumps({"id": "t", "text": "Zoe\u0308 left.\r\nShe ran.", "entities": entities}))
    assert chains(document) == [["Zoë", "She"]]


@pytest.mark.parametrize("format", BOTH_WAYS)
def test_mentions_inside_tokens_and_across_a_wrong_break_export_and_line_up(format, write):
    wrong = {"article": [Sentence([(0, 3), (4, 8)]), Sentence([(9, 15), (16, 24), (25, 34)])]}
    one = replace(doc("[the U.S. Senate]1 Obama.[He]2 pro-Trump"), sentences=wrong)
    other = doc("the U.S. Senate Obama.He pro-[Trump]1")
    first, second = (next(read_documents(write(format, each), Report())) for each in same_tokens([one, other]))

    assert (chains(first), chains(second)) == ([["the U.S. Senate"], ["He"]], [["Trump"]])
    assert first.sentences == second.sentences


def test_a_token_in_two_chains_gets_its_line_and_what_was_done(read, report):
    [document] = read("a.conll", "#begin document (d); part 000\nd\t0\t0\tAnn\t(0)|(1)\n#end document\n")
    assert [entity.id for entity in document.entities] == ["0"]
    assert "a.conll, line 2: One span is in chains 0 and 1. It was kept in 0 and left out of 1." in report.as_text()


def test_awkward_authors_and_tokens_keep_their_columns(write):
    path = write("conll2012", doc("Hi", comment("#tag\t8)\n[it]1", "Jane Q. Public")))
    rows = [line.split() for line in path.read_text().splitlines()[3:-2]]
    assert {(len(row), row[9]) for row in rows} == {(12, "Jane_Q._Public")}
    assert ("".join(row[3] for row in rows), [row[-1] for row in rows if row[-1] != "-"]) == ("#tag8)it", ["(0)"])
