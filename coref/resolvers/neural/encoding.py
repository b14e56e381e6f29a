"""What the encoder makes of a document: a state for each word, and the attention between nearby anchors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from coref.resolvers.neural.arrays import NUMPY, Array, Library, Weights
from coref.resolvers.neural.encoder import load_encoder
from coref.resolvers.neural.sizes import ATTENTION_WIDTH, STATE_WIDTH
from coref.resolvers.neural.windows import Window

_NEIGHBOURS = 36
_LEAST_ATTENTION = 1e-4
_LEVELS_A_LOG = float(255 / np.log1p(1 / _LEAST_ATTENTION))


@dataclass(frozen=True, slots=True)
class Encoding:
    states: Array  # [word, STATE_WIDTH]
    attention: Array  # [row, ATTENTION_WIDTH]: between two anchors, from 0 to 255 on a log scale
    anchor_of: np.ndarray  # [word]: its anchor's number, or -1
    neighbours: np.ndarray  # [anchor, n]: the words of the anchors before it in its window, or -1. Each has a row

    @classmethod
    def of(cls, windows: Sequence[Window], states: Array, attention: Array) -> "Encoding":
        """From what `condensed` gives for each window, joined."""
        anchors, neighbours = [], []
        for window in windows:
            own, earlier = _pairs(window)
            anchors += window.anchors[own[:, 0]].tolist()
            neighbours.append(np.where(earlier >= 0, window.anchors[earlier.clip(0)], -1))
        anchor_of = np.full(len(states), -1)
        anchor_of[anchors] = range(len(anchors))
        return cls(states, attention, anchor_of, np.concatenate(neighbours, dtype=np.int32))

    def attention_rows(self, later: np.ndarray, earlier: np.ndarray) -> np.ndarray:
        """-1 for two words that the encoder did not see as neighbours. `later` is one column."""
        anchors = self.anchor_of[later]
        matches = self.neighbours[anchors] == earlier[..., None]
        return np.where(matches.any(axis=-1) & (anchors >= 0), anchors * _NEIGHBOURS + matches.argmax(axis=-1), -1)


def encode(windows: Sequence[Window], adapters: Weights) -> Encoding:
    states = np.empty((sum(len(window.words) for window in windows), STATE_WIDTH), np.float16)
    attention = np.empty((sum(window.own_anchors for window in windows) * _NEIGHBOURS, ATTENTION_WIDTH), np.uint8)
    word = row = 0
    for window in windows:
        own_states, levels = _read(window, adapters)
        states[word : word + len(own_states)], attention[row : row + len(levels)] = own_states, levels.round()
        word, row = word + len(own_states), row + len(levels)
    return Encoding.of(windows, states, attention)


def condensed(window: Window, states: Array, attention: Array, lib: Library = NUMPY) -> tuple[Array, Array]:
    """A window's part of an encoding, from the encoder's output for its subwords."""
    inside = window.marks(window.words)
    own, earlier = _pairs(window)
    earlier, size = earlier.clip(0), len(window.anchors)
    both_ways = np.stack([own * size + earlier, earlier * size + own], axis=-1)
    paid = lib.rows(attention.reshape(len(attention), -1).T, both_ways).reshape(-1, ATTENTION_WIDTH)
    return lib.array((inside / inside.sum(axis=0)).T) @ states, lib.log(paid / _LEAST_ATTENTION + 1) * _LEVELS_A_LOG


def _read(window: Window, adapters: Weights) -> tuple[np.ndarray, np.ndarray]:
    """Two readings are averaged."""
    encoder, columns, readings = load_encoder(), window.marks(window.compounds), []
    for ids in window.readings:
        lower = encoder.frozen(ids)
        upper, attention = encoder.adapted(lower, window.rows, columns, adapters)
        readings.append((np.hstack([lower, upper]), attention))
    states, attention = readings[0] if len(readings) == 1 else ((a + b) / 2 for a, b in zip(*readings, strict=True))
    return condensed(window, states, attention)


def _pairs(window: Window) -> tuple[np.ndarray, np.ndarray]:
    """Its own anchors as a column, and the neighbours of each, which are negative where there are too few."""
    own = np.arange(len(window.anchors) - window.own_anchors, len(window.anchors))[:, None]
    return own, own - np.arange(1, _NEIGHBOURS + 1)
