from dataclasses import replace

from coref.adjudication.plan import plan_adjudication
from coref.schemes import SCHEMES
from tests.marked import chains, doc


def plan(*layers, scheme="all-mentions"):
    thread = max((layer.thread for layer in layers), key=lambda thread: len(thread.posts))
    return plan_adjudication(thread, layers, SCHEMES[scheme])


def questions(made):
    texts = made.agreed.texts()
    return [(d.field or d.topic, [span.words(texts[span.post]) for span in d.spans]) for d in made.disputes]


def with_entity(layer, **details):
    """Sets them on the first entity."""
    first, *others = layer.entities
    return replace(layer, entities=(replace(first, **details), *others))


def with_mention(layer, **details):
    first, *others = layer.entities[0].mentions
    return with_entity(layer, mentions=(replace(first, **details), *others))


PLAIN = doc("[The mayor]1 quit, and [she]1 left [town]2.")


def test_three_mentions_against_two_and_one_is_one_question():
    whole, split = doc("[Ann]1 said [she]1 saw [her]1."), doc("[Ann]1 said [she]1 saw [her]2.")
    assert questions(plan(whole, split)) == [("link", ["her"])]
    assert questions(plan(whole, split, scheme="ontonotes")) == [("link", ["her"])]


def test_a_split_entity_is_one_question_however_many_mentions_it_has():
    made = plan(doc("[a]1 [b]1 [c]1 [d]1", "[e]1 [f]1 [g]1"), doc("[a]1 [b]1 [c]1 [d]1", "[e]2 [f]2 [g]2"))
    assert questions(made) == [("link", ["e", "f", "g"])]
    assert chains(made.agreed) == [["a", "b", "c", "d"], ["e", "f", "g"]]


def test_a_mention_in_the_wrong_entity_is_the_only_thing_asked_about():
    assert questions(plan(doc("[a]1 [b]1 [c]2"), doc("[a]1 [b]2 [c]1"))) == [("link", ["a"])]


def test_competing_edges_are_one_question_also_among_three_layers():
    made = plan(doc("[The old mayor]1, [she]1"), doc("The [old mayor]1, [she]1"), doc("The old [mayor]1, [she]1"))
    assert questions(made) == [("mention", ["The old mayor", "old mayor", "mayor"])]
    assert [option.layers for option in made.disputes[0].options] == [(0,), (1,), (2,)]
    assert chains(made.agreed) == [["she"]]


def test_a_possessive_and_the_phrase_around_it_do_not_compete():
    made = plan(doc("[Tom]1 met [his]1 mother, [Ann]2."), doc("[Tom]1 met [his mother]2, [Ann]2."))
    assert questions(made) == [("mention", ["his mother"]), ("mention", ["his"])]


def test_a_missed_entity_is_one_question():
    assert questions(plan(doc("[a]1 [b]1 [c]2 [d]2 [e]2"), doc("[a]1 [b]1 c d e"))) == [("mention", ["c", "d", "e"])]


def test_singletons_are_asked_about_only_where_the_scheme_keeps_them():
    layers = doc("[a]1 [b]1 [c]2 [d]3"), doc("[a]1 [b]1 [c]2 d")
    assert questions(plan(*layers)) == [("mention", ["d"])]
    assert questions(plan(*layers, scheme="ontonotes")) == []
    assert chains(plan(*layers, scheme="ontonotes").agreed) == [["a", "b"], ["c"]]


def test_not_having_seen_a_comment_is_no_disagreement():
    made = plan(doc("[Ann]1 left.", "[She]1 did."), doc("[Ann]1 left.", "[She]1 did.", "[She]1 and [Bo]2, [he]2"))
    assert questions(made) == []
    assert chains(made.agreed) == [["Ann", "She", "She"], ["Bo", "he"]]


def test_one_layer_has_no_dispute():
    made = plan(PLAIN, scheme="ontonotes")
    assert (questions(made), chains(made.agreed)) == ([], chains(PLAIN))


def test_names_are_never_in_dispute_and_a_blank_type_is_no_opinion():
    made = plan(with_entity(PLAIN, name="Mayor", type="person"), with_entity(PLAIN, name="Quill", kb_id="Q1"))
    entity = made.agreed.entities[0]
    assert (questions(made), entity.name, entity.type, entity.kb_id) == ([], "Mayor", "person", "Q1")


def test_differing_details_are_questions_and_stay_out_of_the_gold():
    one = with_mention(with_entity(PLAIN, type="PER"), head=(4, 9), attributes={"form": "nominal", "metonymy": "yes"})
    other = with_mention(with_entity(PLAIN, type="ORG"), head=(0, 3), attributes={"form": "nominal", "x": "kept"})
    made = plan(one, other, scheme="ace")
    assert [topic for topic, _ in questions(made)] == ["type", "head", "metonymy"]
    entity, mention = next(made.agreed.mentions())
    assert (entity.type, mention.head, mention.attributes) == (None, None, {"form": "nominal", "x": "kept"})


def test_groups_and_appositions_carry_over_when_agreed_and_are_asked_when_not():
    town = PLAIN.entities[1].mentions[0].span
    group, apposed = with_entity(PLAIN, members=("2",)), with_mention(PLAIN, apposition=town)
    first, second = plan(group, group).agreed.entities
    assert first.members == (second.id,)
    assert next(plan(apposed, apposed, scheme="ontonotes").agreed.mentions())[1].apposition == town
    assert questions(plan(group, PLAIN)) == [("members", ["The mayor", "she"])]
    assert questions(plan(apposed, PLAIN, scheme="ontonotes")) == [("apposition", ["The mayor"])]


def test_a_mention_that_anyone_took_from_a_suggestion_says_so():
    made = plan(with_mention(PLAIN, origin="hand"), with_mention(PLAIN, origin="suggestion"))
    assert [mention.origin for _, mention in made.agreed.mentions()] == ["suggestion", "import", "import"]
