"""The trained head. It is written once, for NumPy when it resolves and for torch when it learns.

A mention is represented by one word, its pivot. The head scores each word as a pivot, points from it to the two edges
of its span, shortlists antecedents by a cheap score, and ranks those with a small network. Each of these has an output
for each annotation style, so that corpora which disagree about what to mark can still teach one network.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from coref.resolvers.neural.pairs import Edges
from coref.resolvers.neural.reading import Block, Reading, Shortlist
from coref.schemes import Scheme
from coref.thread import Thread

Array = Any  # NumPy's or torch's

STYLES = ONTOGUM, GUM, WRITTEN = range(3)
TYPES = ("person", "place", "organization", "animal", "plant", "object", "substance", "time", "abstract", "event")
IMPOSSIBLE = -1e4


def blend_for(scheme: Scheme, thread: Thread) -> np.ndarray:
    """The weight of each style's output.

    A scheme without apposition links joins descriptions to their entity, as GUM does. Of the two styles that follow
    OntoNotes, only the written texts have comments, and only OntoGUM has text as people really write it.
    """
    styles = [GUM] if not scheme.apposition else [ONTOGUM, WRITTEN] if thread.comments else [ONTOGUM]
    return np.bincount(styles, minlength=len(STYLES)).astype(np.float32) / len(styles)


class Library(NamedTuple):
    """What NumPy and torch spell differently."""

    array: Callable[[np.ndarray], Array]
    numpy: Callable[[Array], np.ndarray]
    join: Callable[[list[Array]], Array]
    rows: Callable[[Array, np.ndarray], Array]
    summed_rows: Callable[[Array, np.ndarray], Array]  # over the last axis of the row numbers
    relu: Callable[[Array], Array]
    dropout: Callable[[Array], Array]


NUMPY = Library(
    array=np.asarray,
    numpy=np.asarray,
    join=np.concatenate,
    rows=lambda table, rows: table[rows],
    summed_rows=lambda table, rows: sum(table[rows[..., n]] for n in range(rows.shape[-1])),
    relu=lambda x: np.maximum(x, 0),
    dropout=lambda x: x,
)


class Network:
    """One head's view of a document. Scores have a last axis of styles, and having no antecedent scores 0."""

    def __init__(self, weights: Mapping[str, Array], reading: Reading, library: Library = NUMPY) -> None:
        self._weights, self._lib = weights, library
        self._vectors = self._word_vectors(reading)
        described = library.dropout(library.relu(self._linear("describe", self._vectors)))
        self.mention_scores = self._linear("mention", described)  # [word, style]
        self.type_scores = self._linear("type", described)  # [word, type]

    def edge_scores(self, edges: Edges) -> Array:
        """[mention, steps from its pivot, style]"""
        lib, side = self._lib, edges.side
        needed, places = np.unique(edges.words, return_inverse=True)
        pivot = self._linear(f"pivot{side}", lib.rows(self._vectors, edges.pivots))[:, None]
        edge = lib.rows(self._linear(f"edge{side}", lib.rows(self._vectors, needed)), places.reshape(edges.words.shape))
        hidden = lib.relu(pivot + edge + lib.summed_rows(self._weights["edge_features"], edges.features))
        return self._linear(f"edge_score{side}", hidden) + self._penalty(edges.exist)[..., None]

    def rough_scores(self, block: Block) -> Array:
        """[mention, candidate], for all styles alike."""
        lib = self._lib
        mine, theirs = lib.rows(self._vectors, block.mentions), lib.rows(self._vectors, block.candidates)
        return (
            self._linear("seek", mine) @ self._linear("offer", theirs).T / 8
            + lib.summed_rows(self._weights["rough_features"], block.features)[..., 0]
            + self._linear("rough_likeness", lib.array(block.likeness))[..., 0]
            + self._penalty(block.in_view)
        )

    def link_scores(self, block: Block, shortlist: Shortlist) -> Array:
        """[mention, shortlisted, style]"""
        lib, places = self._lib, shortlist.places
        mine, theirs = lib.rows(self._vectors, block.mentions), lib.rows(self._vectors, block.candidates)
        product = self._linear("match", mine)[:, None] * lib.rows(self._linear("match", theirs), places)
        hidden = (
            self._linear("anaphor", mine)[:, None]
            + lib.rows(self._linear("antecedent", theirs), places)
            + self._linear("product", lib.dropout(product))
            + self._linear("likeness", lib.array(shortlist.likeness))
            + self._linear("attention", lib.dropout(lib.array(shortlist.attention)))
            + lib.summed_rows(self._weights["pair_features"], shortlist.features)
        )
        hidden = lib.relu(self._linear("compare", lib.dropout(lib.relu(hidden))))
        scores = self._linear("link", hidden) + self._linear("any_link", hidden)
        return scores + self._penalty(shortlist.in_view)[..., None]

    def _word_vectors(self, reading: Reading) -> Array:
        lib, words, trees = self._lib, reading.words, reading.words.trees
        parts = reading.scaling.standardised(reading.encoding.states)
        x = lib.join([self._linear("states", lib.dropout(lib.array(part))) for part in parts])
        x = x + self._linear("label", lib.dropout(lib.summed_rows(self._weights["labels"], words.labels)))
        x = lib.dropout(lib.relu(x))
        places, narrow = np.arange(len(words)), self._linear("narrow", x)
        # The words beside it, the one that it depends on, and the ends of its phrase.
        around = [places - 1, places + 1, np.where(words.parent < 0, places, words.parent), trees.lefts, trees.rights]
        context = lib.rows(narrow, np.stack(around, axis=1).clip(0, len(words) - 1)).reshape(len(words), -1)
        return x + lib.dropout(lib.relu(self._linear("context", context) + self._linear("itself", narrow)))

    def _linear(self, name: str, x: Array) -> Array:
        flat = x.reshape(-1, x.shape[-1]) @ self._weights[name] + self._weights[f"{name}.bias"]
        return flat.reshape(*x.shape[:-1], -1)

    def _penalty(self, allowed: np.ndarray) -> Array:
        return self._lib.array(~allowed * np.float32(IMPOSSIBLE))
