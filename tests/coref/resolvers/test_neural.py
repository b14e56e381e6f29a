import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from safetensors.numpy import save

from coref.document import Span
from coref.errors import GoldthreadError
from coref.parsing import parse
from coref.resolvers import resolve
from coref.resolvers.neural import find_chains
from coref.resolvers.neural.gender import other_readings
from coref.resolvers.neural.shortlist import blocks
from coref.resolvers.neural.weights import SHIPPED
from coref.resolvers.neural.words import Words
from coref.resolvers.rules.discourse import Discourse
from coref.schemes import SCHEMES
from tests.marked import chains, comment, doc

ONTONOTES = SCHEMES["ontonotes"]


def resolved(document, scheme=ONTONOTES, **options):
    return resolve(document, scheme, "neural", **options)


def by_words(document):
    texts = document.texts()
    return {m.span.words(texts[m.span.post]): (entity, m) for entity, m in document.mentions()}


@pytest.mark.parametrize(
    "key",
    [
        pytest.param(doc("[Ann Lee]1 bought [a boat]2 in May. [She]1 sold [it]2 in June."), id="pronouns"),
        pytest.param(doc("[Microsoft]1 raised prices on Monday. [The company]1 blamed inflation."), id="description"),
        pytest.param(doc("[Ann and Bob]1 left early. [They]1 were tired."), id="coordination"),
        pytest.param(doc("[Gordon Brown]1 has resigned.", "Good, [he]1 was useless."), id="comment to article"),
        pytest.param(doc("[Gordon Brown]1 has resigned.", "Nobody will miss [Gordon Brwon]1."), id="misspelt name"),
        pytest.param(
            doc(
                "Fares rise.",
                comment("[I]1 walk.", "Ann"),
                comment("[I]2 drive, and [I]2 pay.", "Bob"),
                comment("[I]1 cycle too.", "Ann"),
            ),
            id="each speaker's I",
        ),
        pytest.param(
            doc("Fares rise.", comment("[I]1 walk.", "Ann"), comment("Why do [you]1 walk?", "Bob", "c1")),
            id="you in a reply",
        ),
        pytest.param(
            doc(
                "Fares rise.",
                comment("[Tom Reed]1 warned of rises.", "Ann"),
                comment("Bob Hill runs a taxi.", "Cy", "c1"),
                comment("[He]1 was right.", "Di", "c1"),
            ),
            id="the parent, not the comment above",
        ),
        pytest.param(
            doc(
                "Fares rise.",
                comment("[I]1 sold [my]1 old car yesterday.", "Ann"),
                comment("> I sold my old car yesterday.\n\nWell done.", "Bob", "c1"),
            ),
            id="copied text is not marked twice",
        ),
    ],
)
def test_it_finds(key):
    assert chains(resolved(key)) == chains(key)


def test_the_us_is_no_pronoun():
    found = chains(resolved(doc("They sent us a bill under US law, and we paid it.")))
    assert ["us", "we"] in found


def test_a_quoted_i_is_not_the_commenter():
    found = by_words(resolved(doc("Fares rise.", comment('My son agrees with me. "I quit," he said.', "Ann"))))
    assert found["me"][0].speaker == "c1"
    assert found["I"][0] == found["he"][0] != found["me"][0]


@pytest.mark.parametrize("pronoun", ["him", "her"])
def test_a_job_does_not_decide_gender(pronoun):
    found = resolved(doc(f"The jockey spotted the seamster and gave {pronoun} a lift."))
    assert chains(found) == [["the seamster", pronoun]]


def test_a_pronoun_is_read_both_ways_only_if_nothing_else_gives_the_gender():
    text = "The pilot lost her keys. She blamed herself. Tom Reed lent his own."
    words = Words(Discourse(parse(doc(text))))
    assert list(other_readings(words).values()) == ["his", "He", "himself"]


def test_all_mentions_has_singletons_types_and_heads():
    text = "Ann Lee drove a red truck to Leeds. She likes driving."
    found = by_words(resolved(doc(text), SCHEMES["all-mentions"]))
    assert [found[words][0].type for words in ("She", "a red truck", "Leeds")] == ["person", "object", "place"]
    assert text[slice(*found["a red truck"][1].head)] == "truck"


def test_ontonotes_keeps_apposition_apart_from_identity():
    found = resolved(doc("Ann Lee, the mayor, sold a truck. She regrets the decision."))
    assert ["Ann Lee, the mayor", "She"] in chains(found)
    assert by_words(found)["the mayor"][1].apposition == by_words(found)["Ann Lee"][1].span


def test_an_ambiguous_pronoun_is_less_sure_and_offers_the_other_reading():
    found = by_words(resolved(doc("Bob Hill ran. Tom Reed ran. Hill met Reed. He smiled. I left. I did.")))
    entity, he = found["He"]
    assert {entity.id, he.candidates[0][0]} == {found["Hill"][0].id, found["Reed"][0].id}
    assert he.confidence < found["I"][1].confidence


def test_given_mentions_all_come_back_and_no_others():
    key = doc("[[Ann]1 Lee]2 bought [a boat]3. [She]2 sold [it]3 to pro-[[Le]4e]5 voters.")
    spans = {mention.span for _, mention in key.mentions()} | {Span("article", ((0, 3), (8, 14)))}
    found = find_chains(parse(key), ONTONOTES, mentions=spans)
    assert sorted(guess.span for chain in found for guess in chain.guesses) == sorted(spans)


def test_a_name_is_found_again_far_down_a_thread():
    words = Words(
        Discourse(
            parse(doc("Fares rise.", *["Cats chase mice."] * 200, "Zed won.", *["Dogs eat meat."] * 700, "Zed lost."))
        )
    )
    found = list(blocks(words, np.flatnonzero(words.cluster)))
    first, last = (n for n, word in enumerate(words.lower) if word == "zed")
    assert (first in found[-1][1], last in found[-1][0]) == (True, True)
    assert max(len(candidates) for _, candidates in found) < 600


def test_the_result_does_not_depend_on_how_many_words_are_worked_on_at_once(monkeypatch):
    document = doc("Ann Lee, the mayor of a small town, sold her old boat.", "She was right to sell it.")
    whole = resolved(document)
    monkeypatch.setattr("coref.resolvers.neural.arrays._WORDS_AT_ONCE", 3)
    assert resolved(document).entities == whole.entities != ()


VOCABULARY = """Ann Lee Lee's the mayor she it they I you and said is @ann OP <s> </s> 😀 مرحبا , . " “ ” ( ) - >"""
TEXTS = st.lists(st.sampled_from([*VOCABULARY.split(), "\n", "\n\n"]), max_size=12).map(" ".join)


@settings(derandomize=True, max_examples=20, deadline=None)
@given(TEXTS, TEXTS, TEXTS, st.sampled_from(list(SCHEMES.values())))
def test_any_text_gives_a_sound_layer(article, first, second, scheme):
    document = resolved(doc(article, comment(first, "ann"), comment(second, "Bob", "c1")), scheme)
    spans, ids = [m.span for _, m in document.mentions()], [entity.id for entity in document.entities]
    assert (len(set(spans)), len(set(ids))) == (len(spans), len(ids))
    for entity, mention in document.mentions():
        assert 0 < mention.confidence < 1
        assert {id for id, _ in mention.candidates} <= set(ids) - {entity.id}
        assert not mention.head or mention.span.start <= mention.head[0] < mention.head[1] <= mention.span.end


def test_the_shipped_weights_are_small_and_can_be_given_as_a_model():
    document, model = parse(doc("Ann Lee left. She was tired.")), SHIPPED.read_bytes()
    assert len(model) < 25_000_000
    assert find_chains(document, ONTONOTES, model) == find_chains(document, ONTONOTES)


@pytest.mark.parametrize(
    ("model", "message"), [(b"junk", "cannot be read"), (save({"w": np.zeros(2)}), "another version")]
)
def test_other_weights_are_refused(model, message):
    with pytest.raises(GoldthreadError, match=message):
        find_chains(parse(doc("She left.")), ONTONOTES, model)
