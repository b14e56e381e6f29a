"""A post's sentences as JSON text, which takes a fraction of the space and time that jsonb needs for small numbers."""

import json
from collections.abc import Sequence
from dataclasses import fields
from itertools import chain

from coref.document import Sentence

_COLUMNS = [field.name for field in fields(Sentence) if field.name != "tokens"]
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def dump_sentences(sentences: Sequence[Sentence]) -> str:
    """Each sentence's `tokens` is flat: start, end, start, end."""
    rows = [
        {"tokens": list(chain.from_iterable(sentence.tokens))}
        | {name: value for name in _COLUMNS if (value := getattr(sentence, name))}
        for sentence in sentences
    ]
    return _ENCODER.encode(rows)


def load_sentences(stored: str) -> list[Sentence]:
    sentences = []
    for row in json.loads(stored):
        edges = row.pop("tokens")
        sentences.append(Sentence(list(zip(edges[::2], edges[1::2], strict=True)), **row))
    return sentences
