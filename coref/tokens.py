"""Splitting text into sentences and tokens with spaCy's rules, which need no model."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from coref.document import Document, Sentence
from coref.errors import GoldthreadError
from coref.thread import Range

if TYPE_CHECKING:
    from spacy.tokens import Doc

_PARAGRAPH = re.compile(r"\S.*?(?=\n\s*\n|\Z)", re.DOTALL)
# Commenters leave out the space after a stop, as in "1.Ann", "really?!No" and "go .Then", or put it before.
_RUN_ON = r"(?<=[0-9])\.(?=[A-Z][a-z])|(?<=[A-Za-z])[?!]+(?=[A-Z])"
_STRAY_STOP = r"\.(?=[A-Z][a-z]{3}|I\b)"


def tokenised(document: Document) -> Document:
    """The document with sentences for every post. Those that it already has are kept."""
    known = document.sentences or {}
    sentences = {
        post.id: known.get(post.id) or tokenise(post.text, document.language) for post in document.thread.posts
    }
    return replace(document, sentences=sentences)


def tokenise(text: str, language: str) -> list[Sentence]:
    """White space is no token, and no sentence runs over a blank line."""
    paragraphs = _PARAGRAPH.finditer(text)
    return [Sentence(tokens) for paragraph in paragraphs for tokens in _sentences(paragraph, language) if tokens]


def _sentences(paragraph: re.Match[str], language: str) -> Iterator[list[Range]]:
    """By the rule of spaCy's sentencizer, which itself takes three times as long as the tokeniser.

    A sentence ends before the first token after a full stop, or the like, that is no punctuation.
    """
    at, stops, has_ended = paragraph.start(), _full_stops(), False
    sentence: list[Range] = []
    # As an array, because making a Token object for each takes longer than finding them.
    tokens = _tokeniser(language)(paragraph.group()).to_array(["IDX", "LENGTH", "IS_SPACE", "IS_PUNCT", "ORTH"])
    for start, length, is_space, is_punctuation, word in tokens.tolist():
        if word in stops:
            has_ended = True
        elif has_ended and not is_punctuation:
            yield sentence
            sentence, has_ended = [], False
        if not is_space:
            sentence.append((at + start, at + start + length))
    yield sentence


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
def _tokeniser(language: str) -> Callable[[str], "Doc"]:
    import spacy  # slow to import, and files that bring their own tokens never need it

    try:
        nlp: Any = spacy.blank(language)
    except ImportError:
        # Japanese, Korean, Thai and Vietnamese need segmenters of their own. A mention may end inside a token anyway.
        return spacy.blank("xx").tokenizer
    if language == "en":
        nlp.tokenizer.infix_finditer = spacy.util.compile_infix_regex([*nlp.Defaults.infixes, _RUN_ON]).finditer
        nlp.tokenizer.prefix_search = spacy.util.compile_prefix_regex([*nlp.Defaults.prefixes, _STRAY_STOP]).search
    return nlp.tokenizer


@cache
def _full_stops() -> frozenset[int]:
    """Those of every script, by spaCy's ids for them."""
    from spacy.pipeline import Sentencizer
    from spacy.strings import get_string_id

    return frozenset(map(get_string_id, Sentencizer.default_punct_chars))
