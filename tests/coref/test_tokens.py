import pytest
import spacy

from coref.tokens import tokenise


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", 'Mr. Brown quit.  "Why?!" she asked... (He had to.) + more\nOn a new line. '),
        ("hi", "वह गया। वह आई।"),
        ("zh", "他走了。她来了。"),
    ],
)
def test_sentences_are_those_of_spacys_sentencizer(language, text):
    nlp = spacy.blank(language)
    nlp.add_pipe("sentencizer")
    expected = [[token.text for token in sentence if not token.is_space] for sentence in nlp(text).sents]
    assert [[text[start:end] for start, end in each.tokens] for each in tokenise(text, language)] == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1.Ann 2.Bob", "1 . Ann 2 . Bob"),
        ("really?!Nobody", "really ?! Nobody"),
        ("gone .Then .I left", "gone . Then . I left"),
        ("in .NET 3.14 at http://example.org/a?B=1", "in .NET 3.14 at http://example.org/a?B=1"),
    ],
)
def test_a_word_is_cut_from_a_stop_that_runs_into_it(text, words):
    assert [text[start:end] for each in tokenise(text, "en") for start, end in each.tokens] == words.split()
