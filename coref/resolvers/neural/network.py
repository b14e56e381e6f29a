"""The trained head. It is written once, for NumPy when it resolves and for torch when it learns.

A mention is represented by one word, its pivot. The head scores each word as a pivot, points from it to the two edges
of its span, shortlists antecedents by a cheap score, and ranks those with a small network. Each of these has an output
for each annotation style, so that corpora which disagree about what to mark can still teach one network.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from coref.resolvers.neural import pairs
from coref.resolvers.neural.windows import Encoding
from coref.resolvers.neural.words import Words
from coref.schemes import Scheme

Array = Any  # NumPy's or torch's

STYLES = ONTONOTES, GUM = range(2)
TYPES = ("person", "place", "organization", "animal", "plant", "object", "substance", "time", "abstract", "event")
IMPOSSIBLE = -1e4
_SHORTLIST = 24
_WORDS_AT_ONCE = 4096


def style_for(scheme: Scheme) -> int:
    """A scheme without apposition links joins descriptions to their entity, as GUM does."""
    return ONTONOTES if scheme.apposition else GUM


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


class Links(NamedTuple):
    """Scores have a last axis of styles. Having no antecedent scores 0."""

    rough_scores: Array  # [mention, candidate]
    antecedents: np.ndarray  # [mention, shortlisted]: words
    scores: Array  # [mention, shortlisted, style]


class Network:
    """The head's view of one document."""

    def __init__(
        self, weights: Mapping[str, Array], words: Words, encoding: Encoding, library: Library = NUMPY
    ) -> None:
        self._weights, self._words, self._encoding, self._lib = weights, words, encoding, library
        self._vectors = self._word_vectors()
        described = library.dropout(library.relu(self._linear("describe", self._vectors)))
        self.mention_scores = self._linear("mention", described)  # [word, style]
        self.type_scores = self._linear("type", described)  # [word, type]

    def edge_scores(self, pivots: np.ndarray, side: int) -> Array:
        """[mention, steps from its pivot, style], for its first word (side 0) or its last (side 1)."""
        lib = self._lib
        edges, exists, features = pairs.edge_choices(self._words, pivots, side)
        needed, places = np.unique(edges, return_inverse=True)
        pivot = self._linear(f"pivot{side}", lib.rows(self._vectors, pivots))[:, None]
        edge = lib.rows(self._linear(f"edge{side}", lib.rows(self._vectors, needed)), places.reshape(edges.shape))
        hidden = lib.relu(pivot + edge + lib.summed_rows(self._weights["edge_features"], features))
        return self._linear(f"edge_score{side}", hidden) + self._penalty(exists)[..., None]

    def links(self, mentions: np.ndarray, candidates: np.ndarray) -> Links:
        lib, words, later = self._lib, self._words, mentions[:, None]
        mine, theirs = lib.rows(self._vectors, mentions), lib.rows(self._vectors, candidates)
        in_view, likeness = pairs.in_view(words, later, candidates), self._likeness(mentions, candidates)
        rough = self._linear("seek", mine) @ self._linear("offer", theirs).T / 8
        rough = (
            rough
            + lib.summed_rows(self._weights["rough_features"], pairs.rough_features(words, later, candidates))[..., 0]
        )
        rough = rough + self._linear("rough_likeness", lib.array(likeness))[..., 0] + self._penalty(in_view)

        best = np.argsort(-lib.numpy(rough), axis=1)[:, :_SHORTLIST]
        chosen, antecedents = (np.arange(len(mentions))[:, None], best), candidates[best]
        product = self._linear("match", mine)[:, None] * lib.rows(self._linear("match", theirs), best)
        hidden = (
            self._linear("anaphor", mine)[:, None]
            + lib.rows(self._linear("antecedent", theirs), best)
            + self._linear("product", lib.dropout(product))
            + self._linear("likeness", lib.array(likeness[chosen]))
            + self._linear(
                "attention", lib.dropout(lib.array(pairs.attention_between(self._encoding, later, antecedents)))
            )
            + lib.summed_rows(self._weights["pair_features"], pairs.pair_features(words, later, antecedents))
        )
        hidden = lib.relu(self._linear("compare", lib.dropout(lib.relu(hidden))))
        scores = self._linear("link", hidden) + self._linear("any_link", hidden)
        return Links(rough, antecedents, scores + self._penalty(in_view[chosen])[..., None])

    def _word_vectors(self) -> Array:
        lib, words, trees = self._lib, self._words, self._words.trees
        parts = (slice(start, start + _WORDS_AT_ONCE) for start in range(0, len(words), _WORDS_AT_ONCE))
        x = lib.join([self._linear("states", lib.dropout(lib.array(self._standard(part)))) for part in parts])
        x = x + self._linear("label", lib.dropout(lib.summed_rows(self._weights["labels"], words.labels)))
        x = lib.dropout(lib.relu(x))
        places, narrow = np.arange(len(words)), self._linear("narrow", x)
        # The words beside it, the one that it depends on, and the ends of its phrase.
        around = [places - 1, places + 1, np.where(words.parent < 0, places, words.parent), trees.lefts, trees.rights]
        context = lib.rows(narrow, np.stack(around, axis=1).clip(0, len(words) - 1)).reshape(len(words), -1)
        return x + lib.dropout(lib.relu(self._linear("context", context) + self._linear("itself", narrow)))

    def _standard(self, words: slice | np.ndarray) -> np.ndarray:
        mean, deviation = self._lib.numpy(self._weights["standard"])
        return (self._encoding.states[words].astype(np.float32) - mean) / deviation

    def _likeness(self, mentions: np.ndarray, candidates: np.ndarray) -> np.ndarray:
        """Cosines in each of the encoder's two layers, which know synonyms that the training data lacks."""

        def directions(words: np.ndarray) -> np.ndarray:
            states = self._standard(words).reshape(len(words), 2, -1).transpose(1, 0, 2)
            return states / np.sqrt(np.einsum("lwd,lwd->lw", states, states))[..., None]

        mine = directions(mentions)
        theirs = mine if candidates is mentions else directions(candidates)
        return 4 * np.stack([a @ b.T for a, b in zip(mine, theirs, strict=True)], axis=-1)

    def _linear(self, name: str, x: Array) -> Array:
        flat = x.reshape(-1, x.shape[-1]) @ self._weights[name] + self._weights[f"{name}.bias"]
        return flat.reshape(*x.shape[:-1], -1)

    def _penalty(self, allowed: np.ndarray) -> Array:
        return self._lib.array(~allowed * np.float32(IMPOSSIBLE))
