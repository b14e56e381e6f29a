"""A gold document in the form that the network learns from."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from coref.document import Document
from coref.resolvers.neural.likeness import Scaling
from coref.resolvers.neural.network import TYPES
from coref.resolvers.neural.reading import Reading
from coref.resolvers.neural.windows import Encoding, encode
from coref.resolvers.neural.words import Words
from coref.resolvers.rules.discourse import Discourse


@dataclass(frozen=True, slots=True)
class Gold:
    """One layer, with a row for each word. A word that is no mention's pivot has entity 0."""

    entity: np.ndarray
    edges: np.ndarray  # [word, side]: steps from the pivot to the first word and to the last
    type: np.ndarray  # an index of TYPES, or -1


@dataclass(frozen=True, slots=True)
class Example:
    reading: Reading
    layers: Mapping[int, Gold]  # by style
    partial: bool = False  # only some links are marked, so an unmarked word teaches nothing


def encoded(parsed: Document) -> tuple[Words, Encoding]:
    discourse = Discourse(parsed)
    return Words(discourse), encode(discourse)


def make_example(
    text: tuple[Words, Encoding], scaling: Scaling, layers: Mapping[int, Document], *, partial: bool = False
) -> Example:
    """From a text's gold in each style."""
    reading = Reading(*text, scaling)
    return Example(reading, {style: read_gold(gold, reading.words) for style, gold in layers.items()}, partial)


def read_gold(document: Document, words: Words) -> Gold:
    gold = Gold(np.zeros(len(words), int), np.zeros((len(words), 2), int), np.full(len(words), -1))
    spans = {
        span: (number, TYPES.index(entity.type) if entity.type in TYPES else -1)
        for number, entity in enumerate(document.entities, 1)
        for mention in entity.mentions
        if (span := words.trees.words(mention.span))
    }
    for (first, last), pivot in words.trees.pivots(spans).items():
        gold.entity[pivot], gold.type[pivot] = spans[first, last]
        gold.edges[pivot] = pivot - first, last - pivot
    return gold
