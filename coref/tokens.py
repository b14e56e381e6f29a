"""Splitting text into sentences and tokens with spaCy's rules, which need no model."""

import re
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from coref.document import Document, Sentence
from coref.errors import GoldthreadError
from coref.thread import MAX_POST_LENGTH, Range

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
    sentences: list[list[Range]] = []
    for paragraph in _PARAGRAPH.finditer(text):
        at = paragraph.start()
        # As an array, because making a Token object for each takes longer than finding them.
        tokens = pipeline(language)(paragraph.group()).to_array(["IDX", "LENGTH", "IS_SPACE", "SENT_START"])
        for start, length, is_space, starts_sentence in tokens.tolist():
            if starts_sentence == 1:
                sentences.append([])
            if not is_space:
                sentences[-1].append((at + start, at + start + length))
    return [Sentence(tokens) for tokens in sentences if tokens]


def language_code(language: str) -> str:
    """spaCy's code for "EN" or "de-AT". Asking spaCy itself would cost a web process its import."""
    code = re.split("[-_]", language.strip().lower())[0]
    if code not in languages():
        raise GoldthreadError(f"There is no tokeniser for {language!r}. Give a code such as en or de, or xx for any.")
    return code


@cache
def languages() -> list[str]:
    spacy = find_spec("spacy")
    assert spacy
    assert spacy.origin
    return sorted(path.parent.name for path in Path(spacy.origin).parent.glob("lang/*/__init__.py"))


@cache
def pipeline(language: str) -> "Language":
    import spacy  # slow to import, and files that bring their own tokens never need it

    try:
        nlp = spacy.blank(language)
    except ImportError:
        # Japanese, Korean, Thai and Vietnamese need segmenters of their own. A mention may end inside a token anyway.
        nlp = spacy.blank("xx")
    nlp.add_pipe("sentencizer")
    nlp.max_length = MAX_POST_LENGTH
    return nlp
