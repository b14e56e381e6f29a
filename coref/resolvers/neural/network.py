"""The trained head.

A mention is represented by one word, its pivot. The head scores each word as a pivot, points from it to the two edges
of its span, shortlists antecedents by a cheap score, and ranks those with a small network. Each of these has an output
for each annotation style, so that corpora which disagree about what to mark can still teach one network.
"""

from collections.abc import Mapping

import numpy as np

from coref.resolvers.neural.arrays import NUMPY, Array, Library, runs
from coref.resolvers.neural.pairs import Edges
from coref.resolvers.neural.reading import Block, Reading, Shortlist
from coref.resolvers.neural.words import Words
from coref.schemes import Scheme
from coref.thread import Thread

STYLES = ONTOGUM, GUM, WRITTEN = range(3)
TYPES = ("person", "place", "organization", "animal", "plant", "object", "substance", "time", "abstract", "event")
IMPOSSIBLE = -1e4
_WRITTEN_IN_THREADS, _WRITTEN_ELSEWHERE = 0.5, 0.25
_NEARBY = np.array([-4, -3, -2, -1, 1, 2, 3, 4, 5])


def blend_for(scheme: Scheme, thread: Thread) -> np.ndarray:
    """The weight of each style's output.

    A scheme without apposition links joins descriptions to their entity, as GUM does. Of the two styles that follow
    OntoNotes, only the written texts have comments, and only OntoGUM has text as people really write it.
    """
    written = _WRITTEN_IN_THREADS if thread.comments else _WRITTEN_ELSEWHERE
    shares = {ONTOGUM: 1 - written, WRITTEN: written} if scheme.apposition else {GUM: 1}
    return np.array([shares.get(style, 0) for style in STYLES], np.float32)


class Network:
    """The head's view of a document. Scores have a last axis of styles, and having no antecedent scores 0."""

    def __init__(self, weights: Mapping[str, Array], reading: Reading, library: Library = NUMPY) -> None:
        self._weights, self._lib, self._attention = weights, library, reading.encoding.attention
        self._vectors = self._word_vectors(reading)
        described = library.dropout(library.relu(self._linear("describe", self._vectors)))
        self.mention_scores = self._linear("mention", described)  # [word, style]
        self.type_scores = self._linear("type", described)  # [word, type]

    def edge_scores(self, edges: Edges) -> Array:
        """[mention, steps from its pivot, style]"""
        lib, side = self._lib, edges.side
        needed, places = np.unique(edges.words, return_inverse=True)
        beyond = (needed + (1 if side else -1)).clip(0, len(self._vectors) - 1)
        pivot, edge, outside = (
            self._linear(f"{name}{side}", lib.rows(self._vectors, words))
            for name, words in (("pivot", edges.pivots), ("edge", needed), ("beyond", beyond))
        )
        edge = lib.rows(edge + outside, places.reshape(edges.words.shape))
        hidden = lib.relu(pivot[:, None] + edge + lib.summed_rows(self._weights["edge_features"], edges.features))
        # Each word on the way to the edge has a say in whether it belongs to the mention.
        inside = self._linear(f"inside{side}", hidden).cumsum(1)
        return inside + self._linear(f"edge_score{side}", hidden) + self._penalty(edges.exist)[..., None]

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
        # Centred, and zero for two words that the encoder did not see as neighbours.
        attention = lib.floats(lib.rows(self._attention, shortlist.attention_rows.clip(0))) / 64 - 1
        attention = attention * lib.array(shortlist.attention_rows[..., None] >= 0)
        hidden = (
            self._linear("anaphor", mine)[:, None]
            + lib.rows(self._linear("antecedent", theirs), places)
            + self._linear("product", lib.dropout(product))
            + self._linear("likeness", lib.array(shortlist.likeness))
            + self._linear("attention", lib.dropout(attention))
            + lib.summed_rows(self._weights["pair_features"], shortlist.features)
        )
        hidden = lib.relu(self._linear("compare", lib.dropout(lib.relu(hidden))))
        scores = self._linear("link", hidden) + self._linear("any_link", hidden)
        return scores + self._penalty(shortlist.in_view)[..., None]

    def _word_vectors(self, reading: Reading) -> Array:
        lib, words, parts = self._lib, reading.words, runs(len(reading.words))
        no_word = 0 * self._weights["states"][:1]
        x = lib.join([*(self._alone(reading, run) for run in parts), no_word])
        narrow = self._linear("narrow", x)
        return lib.join([self._in_context(x, narrow, words, np.arange(len(words))[run]) for run in parts])

    def _alone(self, reading: Reading, run: slice) -> Array:
        lib = self._lib
        states = reading.scaling.standardised(reading.encoding.states[run], lib)
        labels = lib.summed_rows(self._weights["labels"], reading.words.labels[run])
        x = self._linear("states", lib.dropout(states)) + self._linear("label", lib.dropout(labels))
        return lib.dropout(lib.relu(x))

    def _in_context(self, alone: Array, narrow: Array, words: Words, places: np.ndarray) -> Array:
        """`alone` has a last row of zeros."""
        lib, trees = self._lib, words.trees
        parents, lefts, rights = words.parent[places], trees.lefts[places], trees.rights[places]
        # A damped sum of the nearby words of its phrase.
        nearby = places[:, None] + _NEARBY
        inside = (lefts[:, None] <= nearby) & (nearby <= rights[:, None])
        damping = inside.sum(axis=1, keepdims=True, dtype=np.float32).clip(1) ** -0.7
        phrase = lib.summed_rows(alone, np.where(inside, nearby, len(words))) * lib.array(damping)
        # The words beside it, the one that it depends on, and the ends of its phrase.
        around = np.stack([places - 1, places + 1, np.where(parents < 0, places, parents), lefts, rights], axis=1)
        context = lib.rows(narrow, around.clip(0, len(words) - 1)).reshape(len(places), -1)
        context = lib.relu(self._linear("context", context) + self._linear("itself", lib.rows(narrow, places)))
        return lib.rows(alone, places) + self._linear("phrase", phrase) + lib.dropout(context)

    def _linear(self, name: str, x: Array) -> Array:
        flat = x.reshape(-1, x.shape[-1]) @ self._weights[name] + self._weights[f"{name}.bias"]
        return flat.reshape(*x.shape[:-1], -1)

    def _penalty(self, allowed: np.ndarray) -> Array:
        return self._lib.array(~allowed * np.float32(IMPOSSIBLE))
