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
