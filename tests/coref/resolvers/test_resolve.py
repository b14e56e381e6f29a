from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.resolvers.keys import read_threads
from coref import resolvers
from coref.document import Span
from coref.errors import GoldthreadError
from coref.formats import read_documents
from coref.metrics import score_documents
from coref.report import Report
from coref.resolvers.chains import Chain, Guess, as_entities
from coref.schemes import SCHEMES
from coref.tokens import tokenised
from tests.marked import chains, comment, doc
from tests.public_data import DATA, needs_public_data

resolve = partial(resolvers.resolve, name="rules")

ONTONOTES = SCHEMES["ontonotes"]
STORY = "Ann Lee, the mayor, sold a truck. She regrets the decision."
DEMO = Path(__file__).parents[3] / "annotator" / "demo"


def by_words(document):
    texts = document.texts()
    return {m.span.words(texts[m.span.post]): (entity, m) for entity, m in document.mentions()}


def test_another_language_is_refused():
    with pytest.raises(GoldthreadError, match="no suggestions for the language 'de'"):
        resolve(replace(doc("Sie ging."), language="de"), ONTONOTES)


def test_an_unknown_resolver_is_refused():
    with pytest.raises(GoldthreadError, match="Choose from neural, rules"):
        resolve(doc("She left."), ONTONOTES, name="oracle")


def test_the_documents_own_layer_is_replaced():
    assert resolve(doc("[Dogs]1 chase [cats]1."), ONTONOTES).entities == ()


def test_two_spans_that_snap_to_one_token_are_one_mention():
    def guess(start, end, confidence):
        return Guess(Span("article", ((start, end),)), (start, end), "name", confidence)

    document = tokenised(doc("Quillfeather said he left."))
    found = [Chain("a", (guess(0, 5, 0.4),)), Chain("b", (guess(5, 12, 0.9), guess(18, 20, 0.9), guess(18, 19, 0.9)))]
    entities = as_entities(found, document, SCHEMES["all-mentions"])
    assert chains(document.with_entities(entities)) == [["Quillfeather", "he"]]


def test_ontonotes_keeps_apposition_apart_from_identity():
    resolved = resolve(doc(STORY), ONTONOTES)
    found = by_words(resolved)
    assert chains(resolved) == [["Ann Lee"], ["Ann Lee, the mayor", "She"], ["the mayor"]]
    assert found["the mayor"][1].apposition == found["Ann Lee"][1].span
    assert {(entity.type, mention.head) for entity, mention in found.values()} == {(None, None)}


def test_all_mentions_has_singletons_types_and_heads():
    resolved = resolve(doc(STORY), SCHEMES["all-mentions"])
    entity, mention = by_words(resolved)["a truck"]
    assert chains(resolved) == [["Ann Lee", "the mayor", "She"], ["a truck"], ["the decision"]]
    assert (entity.type, STORY[slice(*mention.head)]) == ("object", "truck")


def test_ace_marks_only_its_types_and_gives_each_mention_its_form():
    found = by_words(resolve(doc(STORY), SCHEMES["ace"]))
    assert {words: (entity.type, mention.attributes["form"]) for words, (entity, mention) in found.items()} == {
        "Ann Lee": ("PER", "name"),
        "the mayor": ("PER", "nominal"),
        "She": ("PER", "pronoun"),
        "a truck": ("VEH", "nominal"),
    }


def test_muc_links_a_predicate_unless_it_is_denied():
    resolved = resolve(doc("Ann Lee is the mayor. Bob Hill is not a pilot."), SCHEMES["muc"])
    assert chains(resolved) == [["Ann Lee", "the mayor"]]


def test_an_i_is_tied_to_its_speaker_by_a_post():
    resolved = resolve(doc("I quit. I did.", comment("I agree.", "Ann"), comment("I do.", "Ann")), ONTONOTES)
    assert [entity.speaker for entity in resolved.entities] == ["article", "c1"]


def test_an_ambiguous_pronoun_is_less_sure_and_offers_the_other_reading():
    found = by_words(resolve(doc("Bob Hill ran. Tom Reed ran. Hill met Reed. He smiled. I left. I did."), ONTONOTES))
    entity, he = found["He"]
    assert {entity.id, *(id for id, _ in he.candidates)} == {found["Hill"][0].id, found["Reed"][0].id}
    assert he.confidence < found["I"][1].confidence


VOCABULARY = """Ann Lee Lee's the mayor she it they I you and said is of @ann OP US this 😀 مرحبا , . ? " “ ” ( ) - >"""
WORDS = st.sampled_from([*VOCABULARY.split(), "\n", "\n\n"])
TEXTS = st.lists(WORDS, max_size=25).map(" ".join)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(TEXTS, TEXTS, TEXTS)
def test_any_text_gives_a_sound_layer_and_the_same_one_again(article, first, second):
    document = doc(article, comment(first, "ann"), comment(second, "Bob", "c1"))
    for scheme in SCHEMES.values():
        document = resolve(document, scheme)
        spans, ids = [m.span for _, m in document.mentions()], [entity.id for entity in document.entities]
        assert (len(set(spans)), len(set(ids))) == (len(spans), len(ids))
        for entity, mention in document.mentions():
            assert (mention.origin, 0 < mention.confidence < 1) == ("model", True)
            assert {id for id, _ in mention.candidates} <= set(ids) - {entity.id}
            assert not mention.head or mention.span.start <= mention.head[0] < mention.head[1] <= mention.span.end
        assert resolve(document, scheme) == document


def test_the_demos_layers_are_on_the_same_made_up_threads_and_differ():
    pairs = list(zip(*(read_documents(DEMO / f"{name}.jsonl", Report()) for name in "ab"), strict=True))
    assert [a.thread == b.thread and "(made up)" in a.thread.title.text for a, b in pairs] == [True] * 3
    assert 0.8 < score_documents(pairs).as_json()["conll"]["f1"] < 0.9


@needs_public_data
def test_accuracy_on_the_threads_dev_half_does_not_fall():
    pairs = [(key, resolve(key, ONTONOTES)) for key in read_threads(DATA, "dev")]
    scores = score_documents(pairs, singletons=False).as_json()
    assert scores["conll"]["f1"] > 0.63
    assert scores["comment_to_article"]["f1"] > 0.68
