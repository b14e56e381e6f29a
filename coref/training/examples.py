"""A gold document in the form that the network learns from."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from coref.document import Document
from coref.resolvers.neural.network import TYPES
from coref.resolvers.neural.windows import Window, cut
from coref.resolvers.neural.words import Words
from coref.resolvers.rules.discourse import Discourse


@dataclass(frozen=True, slots=True)
class Gold:
    """One layer, with a row for each word. A word that is no mention's pivot has entity 0."""

    entity: np.ndarray
    edges: np.ndarray  # [word, side]: steps from the pivot to the first word and to the last
    type: np.ndarray  # an index of TYPES, or -1


@dataclass(frozen=True, eq=False, slots=True)
class Example:
    words: Words
    windows: list[Window]
    layers: Mapping[int, Gold]  # by style
    partial: bool = False  # only some links are marked, so an unmarked word teaches nothing


def make_example(parsed: Document, layers: Mapping[int, Document], *, partial: bool = False) -> Example:
    """From a text's gold in each style."""
    words = Words(Discourse(parsed))
    golds = {style: read_gold(gold, words) for style, gold in layers.items()}
    return Example(words, cut(words.discourse), golds, partial)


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
