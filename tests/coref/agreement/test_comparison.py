from dataclasses import replace

import pytest

from coref.agreement.comparison import TOPICS, Comparison
from coref.agreement.forms import forms
from coref.agreement.tally import add_tallies, figures
from tests.marked import doc


def compare(first, second, singletons=True):
    return Comparison(first, second, singletons=singletons)


def cases(first, second, topic="all", **options):
    texts = first.texts()
    return [(c.kind, c.span.words(texts[c.span.post])) for c in compare(first, second).cases(topic, **options)]


def typed(document, *types):
    return replace(document, entities=tuple(replace(e, type=t) for e, t in zip(document.entities, types, strict=True)))


def test_a_mention_that_only_one_marked_is_missed():
    assert cases(doc("[Ann]1 said [she]1 left"), doc("[Ann]1 said she left")) == [("missed", "she")]


def test_other_edges_are_one_boundary_case_and_not_two_missed_mentions():
    assert cases(doc("[the mayor]1 said [he]1"), doc("the [mayor]1 said [he]1")) == [("boundary", "the mayor")]


def test_a_possessive_and_the_phrase_around_it_are_different_mentions():
    found = cases(doc("[Bo]1 and [his]1 mother"), doc("[Bo]1 and [his mother]2"))
    assert found == [("missed", "his"), ("missed", "his mother")]


def test_a_mention_in_another_entity_that_both_have_is_in_the_wrong_entity():
    assert cases(doc("[a]1 [b]1 [c]1 [d]2 [e]2"), doc("[a]1 [b]1 [c]2 [d]2 [e]2")) == [("wrong_entity", "c")]


def test_a_split_entity_is_one_case_from_either_side():
    whole, split = doc("[a]1 [b]1 [c]1 [d]1 [e]1"), doc("[a]1 [b]1 [c]1 [d]2 [e]2")
    assert cases(whole, split) == cases(split, whole) == [("split", "d")]
    assert [words for _, words in cases(whole, split, agreed=True)] == ["a", "b", "c"]


def test_linking_is_scored_on_the_shared_mentions_alone():
    found = figures(compare(doc("[a]1 [b]1 [c]1 d"), doc("[a]1 [b]1 c [d]1")).tally())
    assert found["scores"]["mentions"]["f1"] == pytest.approx(2 / 3)
    assert found["linking"]["conll"]["f1"] == 1


def test_only_the_posts_that_both_saw_count():
    earlier, later = doc("[Ann]1 [Bo]2", "[She]1"), doc("[Ann]1 [Bo]2", "[She]1", "[She]1 and [he]2")
    for pair in ((earlier, later), (later, earlier)):
        assert figures(compare(*pair, singletons=False).tally())["scores"]["conll"]["f1"] == 1


def test_links_are_told_apart_by_where_they_run():
    first = doc("[Ann]1 said [she]1 won.", "[She]1 beat [Bo]2, and [he]2 knows.", "[He]2 does.")
    second = doc("[Ann]1 said [she]1 won.", "[She]1 beat [Bo]2, and [he]2 knows.", "[He]1 does.")
    places = figures(compare(first, second).tally())["places"]
    assert {name: place["f1"] for name, place in places.items()} == pytest.approx(
        {"within_article": 1, "comment_to_article": 2 / 3, "within_comment": 1, "comment_to_comment": 0}
    )
    assert cases(first, second, "places/comment_to_article") == [(None, "He")]


def test_a_mention_that_each_links_elsewhere_is_one_mention_behind_the_figure():
    found = figures(compare(doc("[Ann]1 [Bo]2", "[she]1"), doc("[Ann]1 [Bo]2", "[she]2")).tally())
    assert found["places"]["comment_to_article"] == {"recall": 0, "precision": 0, "f1": 0, "mentions": 1}


def test_forms_follow_how_the_thread_writes_a_word():
    thread = doc("They met [Obama]1 and [the mayor of Rome]2 in [the US]3.", "[obama]1 told [us]4. [Mayor]2 too.")
    found = forms(thread, [mention.span for _, mention in thread.mentions()])
    assert {span.words(thread.texts()[span.post]): form for span, form in found.items()} == {
        **dict.fromkeys(["Obama", "obama", "the US"], "name"),
        **dict.fromkeys(["the mayor of Rome", "Mayor"], "nominal"),
        "us": "pronoun",
    }


def test_finding_and_linking_are_broken_down_by_form():
    found = figures(compare(doc("[Ann]1, [Bo]2, [she]1, [he]2"), doc("[Ann]1, [Bo]2, [she]1, [he]1")).tally())["forms"]
    assert (found["pronoun"]["found"]["f1"], found["pronoun"]["linked"]["f1"]) == (1, 0.5)
    assert found["nominal"]["found"]["f1"] is None


def test_kappa_is_cohens_over_all_documents():
    four = doc("[a]1 [b]2 [c]3 [d]4")
    tally = compare(typed(four, "PER", "PER", "ORG", "ORG"), typed(four, "PER", "PER", "PER", "ORG")).tally()
    assert figures(add_tallies([tally, tally]))["kappa"] == pytest.approx(0.5)


def test_kappa_is_undefined_without_types_or_with_only_one():
    two = doc("[a]1 [b]2")
    for layer in (two, typed(two, "PER", "PER")):
        assert figures(compare(layer, layer).tally())["kappa"] is None


def test_each_topic_has_as_many_cases_as_its_tally_says():
    comparison = compare(doc("[Ann]1 met [the mayor]2", "[she]1 [he]2"), doc("[Ann]1 met the [mayor]2", "[she]2 he"))
    for topic in TOPICS:
        listed = tuple(len(comparison.cases(topic, agreed=agreed)) for agreed in (False, True))
        assert comparison.tally()[f"cases/{topic}"] == listed
