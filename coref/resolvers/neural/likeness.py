"""How alike two mentions are in meaning and in spelling. The encoder knows synonyms that the training data lacks."""

from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from coref.resolvers.neural.arrays import NUMPY, Array, Library, runs
from coref.resolvers.neural.words import Words

VIEWS = 6  # head word and phrase, in each of two layers and in letters
_AXES = 192
_PHRASE_BEFORE, _PHRASE_AFTER = 5, 6
_CONTENT_TAGS, _FUNCTION_WORD_WEIGHT = ("NN", "JJ", "CD", "VB"), 0.1


class Scaling(NamedTuple):
    """What the encoder's states are like in the training data."""

    mean: np.ndarray
    deviation: np.ndarray
    axes: np.ndarray  # [layer, state, axis]: the principal components, which keep comparisons cheap

    @classmethod
    def of(cls, states: np.ndarray) -> "Scaling":
        mean, deviation = states.mean(axis=0), states.std(axis=0)
        layers = np.split((states - mean) / deviation, 2, axis=1)
        return cls(mean, deviation, np.stack([np.linalg.eigh(x.T @ x)[1][:, -_AXES:] for x in layers]))

    def standardised(self, states: Array, lib: Library = NUMPY) -> Array:
        return (lib.floats(states) - lib.array(self.mean)) / lib.array(self.deviation)


class Likeness:
    def __init__(self, words: Words, states: np.ndarray, scaling: Scaling) -> None:
        self._words = words
        weights = [1 if tag.startswith(_CONTENT_TAGS) else _FUNCTION_WORD_WEIGHT for tag in words.trees.tags]
        # Running sums over the words, so that any phrase is one subtraction: [layer, words so far, axis].
        self._sums = np.zeros((2, len(words) + 1, _AXES), np.float32)
        for run in runs(len(words)):
            part = scaling.standardised(states[run])
            self._sums[:, 1:][:, run] = part.reshape(len(part), 2, -1).swapaxes(0, 1) @ scaling.axes
        self._sums[:, 1:] *= np.array(weights, np.float32)[:, None]
        self._sums.cumsum(axis=1, out=self._sums)

    def between(self, mentions: np.ndarray, candidates: np.ndarray) -> np.ndarray:
        """[mention, candidate, view], each from about 0 to 4."""
        cosines = self._directions(mentions) @ self._directions(candidates).swapaxes(1, 2)
        spellings = [
            cdist([texts[n] for n in mentions], [texts[n] for n in candidates], scorer=Indel.normalized_similarity) ** 4
            for texts in (self._words.lower, self._words.compounds)
        ]
        return 4 * np.stack([*cosines, *spellings], axis=-1)

    def _directions(self, pivots: np.ndarray) -> np.ndarray:
        trees = self._words.trees
        phrase = (
            np.maximum(trees.lefts[pivots], pivots - _PHRASE_BEFORE),
            np.minimum(trees.rights[pivots], pivots + _PHRASE_AFTER),
        )
        sums = np.concatenate(
            [self._sums[:, last + 1] - self._sums[:, first] for first, last in ((pivots, pivots), phrase)]
        )
        return sums / (np.linalg.norm(sums, axis=-1, keepdims=True) + 1e-6)
