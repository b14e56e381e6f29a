import pytest

from coref.errors import GoldthreadError
from coref.parsing import parse
from coref.resolvers import resolve
from coref.resolvers.learning import Learner, up_to
from coref.resolvers.packing import pack, unpack
from coref.resolvers.pairwise import propose
from coref.resolvers.pairwise.model import Model
from coref.resolvers.pairwise.reading import Reading
from coref.resolvers.pairwise.wordnet import meaning
from coref.schemes import SCHEMES
from tests.lessons import NAMES, lesson, lessons
from tests.marked import chains, comment, doc, partition

ONTONOTES = SCHEMES["ontonotes"]


def learnt(name, documents, **options):
    return Learner(name, ONTONOTES).learn(documents, lambda done, total: None, **options)


def test_the_shipped_weights_link_names_and_pronouns():
    key = doc("[Gordon Brown]1 quit on Monday. [He]1 thanked the voters.", "[Brown]1 was right.")
    assert chains(resolve(key, ONTONOTES, "pairwise")) == chains(key)


def test_a_scheme_with_singletons_gets_them():
    found = resolve(doc("Gordon Brown bought a boat. He smiled."), SCHEMES["all-mentions"], "pairwise")
    assert chains(found) == [["Gordon Brown", "He"], ["a boat"]]


def test_each_suggestion_has_a_confidence_and_other_entities_as_candidates():
    text = doc("Ann Lee met Mary Hill. Lee spoke to Hill. She smiled.")
    found = resolve(text, ONTONOTES, "pairwise")
    assert all(0 < mention.confidence < 1 for _, mention in found.mentions())
    entity, she = max(found.mentions(), key=lambda each: each[1].span.start)
    assert {id for id, _ in she.candidates} == {other.id for other in found.entities} - {entity.id} != set()


@pytest.mark.parametrize("name", ["pairwise", "rules"])
@pytest.mark.parametrize("text", ["", "…", "Yes"])
def test_a_text_without_mentions_gets_none(name, text):
    assert not resolve(doc(text), ONTONOTES, name).entities


def test_a_non_pronoun_is_never_offered_a_pronoun():
    text = parse(doc("He left. Brown was tired. He slept."))
    pairs = Reading(text, propose(text, ONTONOTES)).pairs(0)
    assert [[other.lemma for other in earlier] for _, earlier in pairs] == [[], [], ["brown", "he"]]


def test_pairs_grow_in_proportion_to_the_comments():
    def most_antecedents(count):
        text = parse(doc("Brown quit.", *[comment("I like Brown.", "Ann")] * count))
        return max(len(earlier) for _, earlier in Reading(text, propose(text, ONTONOTES)).pairs(0))

    assert most_antecedents(60) == most_antecedents(20)


@pytest.mark.parametrize("name", ["pairwise", "rules"])
def test_given_mentions_are_the_only_ones(name):
    key = doc("[The pro-[Brown]1 camp]2 [lost]3. [It]2 wept. The town slept.")
    spans = {mention.span for _, mention in key.mentions()}
    found = resolve(key, SCHEMES["all-mentions"], name, mentions=spans)
    assert {mention.span for _, mention in found.mentions()} == spans


def test_wordnet_knows_that_a_horse_is_an_animal():
    assert meaning("animal").senses & meaning("horses").ancestors
    assert not meaning("animal").senses & meaning("bridge").ancestors


@pytest.mark.parametrize("name", ["pairwise", "rules"])
def test_training_teaches_what_the_gold_does(name):
    unseen = lesson(7)
    assert partition(resolve(unseen, ONTONOTES, "rules")) != partition(unseen)
    assert chains(resolve(unseen, ONTONOTES, name, model=learnt(name, lessons(7)))) == chains(unseen)


def test_a_model_is_repeatable_and_holds_no_word_of_the_text():
    model = learnt("rules", lessons(4))
    assert model == learnt("rules", lessons(4))
    content = b" ".join(unpack(unpack(model)["reranker"]).values()).lower()
    assert [word for word in (*NAMES, "snowy", "goose", "apple") if word.lower().encode() in content] == []


def test_a_group_that_is_left_out_has_no_weights():
    model = Model.from_bytes(unpack(learnt("pairwise", lessons(3), without="distance"))["own"])
    assert model.weights[""]
    assert not [feature for feature in model.weights[""] if feature.startswith("sentences")]


def test_gold_without_links_is_refused():
    with pytest.raises(GoldthreadError, match="nothing to learn from"):
        learnt("pairwise", [doc("Brown quit.")])


@pytest.mark.parametrize("model", [b"not a model", pack({"own": b""}).replace(b"own\x03", b"own\xff")])
def test_a_damaged_model_is_refused(model):
    with pytest.raises(GoldthreadError, match="damaged"):
        resolve(lesson(0), ONTONOTES, "rules", model=model)


def test_training_stops_reading_at_its_limit():
    assert len(list(up_to(60, lessons(5)))) == 2
