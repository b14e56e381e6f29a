from dataclasses import replace

from coref.document import Sentence
from coref.parsing import noun_phrases, parse
from tests.marked import doc


def phrases_of(text):
    (sentence,) = parse(doc(text)).sentences["article"]
    return [text[start:end] for start, end in noun_phrases(sentence)]


def with_sentence(text, sentence):
    return replace(doc(text), sentences={"article": [sentence]})


def test_every_column_of_every_post_is_filled():
    parsed = parse(doc("Ann Lee resigned. She left.", "Good riddance 😀", title="Mayor quits"))
    sentences = [sentence for post in parsed.sentences.values() for sentence in post]
    assert len(sentences) == 4
    for s in sentences:
        assert {len(column) for column in (s.tags, s.upos, s.heads, s.deps, s.names)} == {len(s.tokens)}
    assert parsed.sentences["article"][0].names == ["B-PERSON", "I-PERSON", "O", "O"]


def test_a_file_keeps_its_tokens_sentences_and_speakers():
    given = Sentence([(0, 3), (4, 9), (10, 13), (14, 18)], speaker="Bob")
    (parsed,) = parse(with_sentence("Ann left. She ran.", given)).sentences["article"]
    assert (parsed.tokens, parsed.speaker, parsed.heads.count(-1)) == (given.tokens, "Bob", 1)


def test_a_tree_with_other_labels_is_replaced():
    tokens = [(0, 3), (4, 7), (8, 11)]
    universal = Sentence(tokens, None, ["X"] * 3, ["X"] * 3, [1, -1, 1], ["nsubj", "root", "obj"], ["O"] * 3)
    assert parse(with_sentence("She saw him", universal)).sentences["article"][0].deps == ["nsubj", "ROOT", "dobj"]


def test_a_parsed_document_is_not_parsed_again():
    parsed, calls = parse(doc("Ann left.")), []
    assert parse(parsed, lambda *call: calls.append(call)) == parsed
    assert calls == []


def test_progress_rises_to_the_number_of_sentences():
    calls = []
    parse(doc("Ann left. " * 70), lambda *call: calls.append(call))
    assert calls == [(64, 70), (70, 70)]


def test_a_text_without_full_stops_is_one_tree():
    (sentence,) = parse(doc("the dog saw the cat and " * 80)).sentences["article"]
    assert (len(sentence.heads), sentence.heads.count(-1)) == (480, 1)


def test_noun_phrases_come_outer_before_inner():
    assert phrases_of("The mayor of Harbury sold her boat.") == ["The mayor of Harbury", "Harbury", "her boat", "her"]


def test_a_coordination_and_its_parts_are_noun_phrases():
    assert phrases_of("The dog and the cat ran.") == ["The dog and the cat", "The dog", "the cat"]


def test_a_noun_phrase_closes_its_bracket():
    assert "The European Union (EU)" in phrases_of("The European Union (EU) agreed.")


def test_an_unparsed_sentence_has_no_noun_phrases():
    assert noun_phrases(Sentence([(0, 3)])) == []
