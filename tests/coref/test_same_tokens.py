from dataclasses import replace

from coref.document import Sentence
from coref.same_tokens import same_tokens
from tests.marked import doc


def words(document):
    text = document.thread.article.text
    return [[text[start:end] for start, end in sentence.tokens] for sentence in document.sentences["article"]]


def with_sentences(document, *sentences):
    return replace(document, sentences={"article": sentences})


def test_tokens_are_split_at_the_edges_of_just_these_layers():
    one, other = doc("#[Obama]1 likes Brownies"), doc("#Obama likes [Brown]1ies")

    assert words(same_tokens([one])[0]) == [["#", "Obama", "likes", "Brownies"]]
    assert [words(layer) for layer in same_tokens([one, other])] == [[["#", "Obama", "likes", "Brown", "ies"]]] * 2


def test_the_pieces_of_a_token_keep_its_tags_and_its_place_in_the_tree():
    parsed = Sentence(
        [(0, 9), (10, 13)], "Jo", ["NNP", "VBD"], ["PROPN", "VERB"], [1, -1], ["nsubj", "root"], ["B-NORP", "O"], "s1"
    )
    [fitted] = same_tokens([with_sentences(doc("pro-[Trump]1 won"), parsed)])

    assert fitted.sentences["article"] == [
        Sentence(
            *([(0, 4), (4, 9), (10, 13)], "Jo", ["NNP", "NNP", "VBD"], ["PROPN", "PROPN", "VERB"], [2, 0, -1]),
            *(["nsubj", "dep", "root"], ["B-NORP", "I-NORP", "O"], "s1"),
        )
    ]


def test_sentences_that_a_mention_spans_become_one_tree():
    first = Sentence([(0, 3), (4, 8)], heads=[1, -1], deps=["det", "root"], names=["O", "B-GPE"])
    second = Sentence([(9, 15), (16, 19)], heads=[1, -1], deps=["nsubj", "root"])
    [fitted] = same_tokens([with_sentences(doc("[the U.S. Senate]1 sat No"), first, second, Sentence([(20, 22)]))])

    joined = fitted.sentences["article"][0]
    assert words(fitted) == [["the", "U.S.", "Senate", "sat"], ["No"]]
    assert (joined.heads, joined.deps) == ([1, -1, 3, 1], ["det", "root", "nsubj", "parataxis"])
    assert joined.names == ["O", "B-GPE", "O", "O"]


def test_characters_that_have_no_token_get_one():
    [fitted] = same_tokens([with_sentences(doc("So [Ann]1 left early"), Sentence([(7, 11)]))])
    assert words(fitted) == [["So", "Ann", "left", "early"]]
