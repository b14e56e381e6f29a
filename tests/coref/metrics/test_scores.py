from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coref.document import Entity, Mention, Sentence, Span
from coref.metrics import TITLES, score_documents
from coref.metrics.matching import loose_matches
from tests.marked import doc


def f1s(key, response, **options):
    return {name: score["f1"] for name, score in score_documents([(key, response)], **options).as_json().items()}


def test_the_worked_example_of_pradhan_et_al_2014():
    key = doc("[a]1 [b]1 [c]1 [d]2 [e]2 [f]2 [g]2 h i")
    response = doc("[a]1 [b]1 [c]2 [d]2 e [f]3 [g]3 [h]3 [i]3")
    scores = score_documents([(key, response)]).as_json()
    expected = {
        "mentions": (6 / 7, 6 / 8),
        "muc": (2 / 5, 2 / 5),
        "bcub": (35 / 12 / 7, 4 / 8),
        "ceafm": (4 / 7, 4 / 8),
        "ceafe": (1.3 / 2, 1.3 / 3),
        "blanc": ((2 / 9 + 8 / 12) / 2, (2 / 8 + 8 / 20) / 2),
        "lea": ((3 / 3 + 4 / 6) / 7, (2 + 4 / 6) / 8),
        "pairwise": (2 / 9, 2 / 8),
    }
    for name, figures in expected.items():
        assert (scores[name]["recall"], scores[name]["precision"]) == pytest.approx(figures), name


def test_equal_spans_in_another_grouping_agree_below_1():
    scores = f1s(doc("[a]1 [b]1 [c]2 [d]2"), doc("[a]1 [b]2 [c]1 [d]2"))
    assert scores["mentions"] == 1
    assert scores["conll"] == pytest.approx(1 / 3)


def test_the_same_grouping_under_other_names_agrees_exactly():
    assert set(f1s(doc("[a]1 [b]2", "[c]1 [d]2"), doc("[a]9 [b]7", "[c]9 [d]7")).values()) == {1}


def test_empty_layers_leave_everything_undefined():
    assert f1s(doc("a"), doc("a")) == dict.fromkeys(TITLES)


def test_singletons_leave_the_link_metrics_undefined():
    scores = f1s(doc("[a]1 [b]2"), doc("[a]1 [b]2"))
    assert (scores["muc"], scores["conll"], scores["bcub"], scores["lea"]) == (None, None, 1, 1)


def test_missing_everything_is_a_real_zero():
    muc = score_documents([(doc("[a]1 [b]1"), doc("a b"))]).as_json()["muc"]
    assert muc == {"recall": 0, "precision": None, "f1": 0}


def test_counts_add_across_documents_so_an_empty_one_changes_nothing():
    pair = (doc("[a]1 [b]1 [c]1"), doc("[a]1 [b]1 c"))
    assert score_documents([pair]) + score_documents([(doc("a"), doc("a"))]) == score_documents([pair])


def test_singletons_are_dropped_from_both_sides():
    assert f1s(doc("[a]1 [b]1 [c]2 d"), doc("[a]1 [b]1 c [d]3"), singletons=False)["conll"] == 1


def test_a_comment_mention_is_right_only_if_the_entities_share_an_article_mention():
    key = doc("[Ann]1 met [Bo]2.", "[She]1 likes [him]2.", "[I]3 know [I]3 do.", title="[Ann]1")
    response = doc("Ann met [Bo]2.", "[She]1 likes [him]1.", "[I]3 know [I]3 do.", title="[Ann]1")
    assert score_documents([(key, response)]).counts["comment_to_article"] == (1, 2, 1, 2)


def test_head_match_forgives_other_edges_but_not_another_head():
    key = doc("[The mayor of [Rome]2]1 said [he]1 loves [it]2")
    assert f1s(key, doc("The [mayor]1 of [Rome]2 said [he]1 loves [it]2"), match="head")["conll"] == 1
    assert f1s(key, doc("[The]1 mayor of [Rome]2 said [he]1 loves [it]2"), match="head")["mentions"] == 0.75


def test_partial_match_takes_a_shorter_response_but_not_a_longer_one():
    long, short = doc("[the old mayor]1 and [he]1"), doc("the old [mayor]1 and [he]1")
    assert (f1s(long, short, match="partial")["conll"], f1s(short, long, match="partial")["mentions"]) == (1, 0.5)


def test_two_responses_cannot_both_match_one_key_mention():
    scores = score_documents([(doc("[the old mayor]1"), doc("the [old [mayor]1]2"))], match="head")
    assert scores.counts["mentions"] == (1, 1, 1, 2)


def test_a_marked_or_parsed_head_comes_before_the_guess():
    key, response = doc("[Gordon Brown]1"), doc("[Gordon]1 Brown")
    marked = replace(key, entities=(Entity("1", (Mention(Span("article", ((0, 12),)), head=(0, 6)),)),))
    parsed = replace(key, sentences={"article": [Sentence([(0, 6), (7, 12)], heads=[-1, 0])]})
    assert [f1s(each, response, match="head")["mentions"] for each in (key, marked, parsed)] == [0, 1, 1]


def with_heads(document, head):
    entities = [replace(e, mentions=tuple(replace(m, head=head) for m in e.mentions)) for e in document.entities]
    return document.with_entities(entities)


def test_of_two_responses_the_one_with_more_of_the_keys_words_matches():
    key = with_heads(doc("[a b c enormously]1 d e f g h i j k l m n"), (4, 5))

    def matched(*ranges, match):
        mentions = [Mention(Span("article", (each,)), head=(4, 5)) for each in ranges]
        spans = [mention.span for mention in mentions]
        response = key.with_entities([Entity("1", tuple(mentions))])
        [chosen] = loose_matches(key, response, [Span("article", ((0, 16),))], spans, match)
        return chosen.ranges[0]

    assert matched((4, 16), (0, 5), match="partial") == (0, 5)
    assert matched((2, 16), (0, 38), match="head") == (0, 38)
    assert matched((4, 16), (2, 5), match="head") == (2, 5)  # a tie goes to the earlier


def test_the_keys_parse_gives_the_responses_heads_too():
    key = replace(
        doc("[Gordon Brown himself]1"), sentences={"article": [Sentence([(0, 6), (7, 12), (13, 20)], heads=[-1, 0, 0])]}
    )
    assert f1s(key, doc("[Gordon Brown]1 himself"), match="head")["mentions"] == 1


@pytest.mark.parametrize(
    ("response", "conll"),
    [("[a]1 [b]1 [c]1 [d]2 [e]2", 1), ("[a]1 [b]1 c d e", 1), ("[a]1 [b]1 c [d]2 [e]2", 1), ("[a]1 b [c]1 d e", 0.69)],
)
def test_an_optional_mention_counts_only_if_the_response_has_it(response, conll):
    key = doc("[a]1 [b]1 [c]1 [d]2 [e]2")
    optional = [(*e.mentions[:-1], replace(e.mentions[-1], attributes={"status": "optional"})) for e in key.entities]
    key = key.with_entities([replace(e, mentions=mentions) for e, mentions in zip(key.entities, optional, strict=True)])
    assert f1s(key, doc(response))["conll"] == pytest.approx(conll, abs=0.01)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), max_size=10))
def test_non_links_are_counted_as_if_they_were_listed(labels):
    sides = [[pair[side] for pair in labels] for side in (0, 1)]
    key, response = (doc(" ".join(f"[w]{n}" if n else "w" for n in side)) for side in sides)
    ours, theirs = (
        {(i, j) for (i, a), (j, b) in combinations(enumerate(side), 2) if a and b and a != b} for side in sides
    )
    both = len(ours & theirs)
    assert score_documents([(key, response)]).counts["non_links"] == (both, len(ours), both, len(theirs))
