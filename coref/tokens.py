"""Splitting text into sentences and tokens with spaCy's rules, which need no model."""

import re
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from coref.document import Document, Sentence
from coref.errors import GoldthreadError
from coref.thread import MAX_POST_LENGTH

if TYPE_CHECKING:
    from spacy.language import Language

_PARAGRAPH = re.compile(r"\S.*?(?=\n\s*\n|\Z)", re.DOTALL)


def tokenised(document: Document) -> Document:
    """The document with sentences for every post. Those that it already has are kept."""
    known = document.sentences or {}
    sentences = {
        post.id: known.get(post.id) or tokenise(post.text, document.language) for post in document.thread.posts
    }
    return replace(document, sentences=sentences)


def tokenise(text: str, language: str) -> list[Sentence]:
    """White space is no token, and no sentence runs over a blank line."""
    sentences = []
    for paragraph in _PARAGRAPH.finditer(text):
        at = paragraph.start()
        for sentence in pipeline(language)(paragraph.group()).sents:
            if tokens := [(at + t.idx, at + t.idx + len(t)) for t in sentence if not t.is_space]:
                sentences.append(Sentence(tokens))
    return sentences


@cache
def pipeline(language: str) -> "Language":
    import spacy  # slow to import, and files that bring their own tokens never need it

    try:
        nlp = spacy.blank(language)
    except ImportError as error:
        raise GoldthreadError(
            f"spaCy cannot tokenise the language {language!r}. Give a code such as en or de, or xx for any language."
        ) from error
    nlp.add_pipe("sentencizer")
    nlp.max_length = MAX_POST_LENGTH
    return nlp
