"""RoBERTa's weights, read from the hub's safetensors without torch."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors import safe_open

_FIRST_POSITION = 2
_MATRIX_NAMES = {
    "ask": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "gather": ("attention.output.dense",),
    "widen": ("intermediate.dense",),
    "narrow": ("output.dense",),
}
_NORM_NAMES = {"gather": "attention.output.LayerNorm", "narrow": "output.LayerNorm"}


class Affine(NamedTuple):
    weight: np.ndarray  # of a matrix: [input, output]
    bias: np.ndarray

    @classmethod
    def without_bias(cls, weight: np.ndarray) -> "Affine":
        return cls(weight, np.zeros(weight.shape[1], np.float32))


class Checkpoint:
    def __init__(self, path: Path) -> None:
        self._file = safe_open(path, "np")

    def subwords(self) -> np.ndarray:
        return self._tensor("embeddings.word_embeddings.weight")

    def positions(self) -> np.ndarray:
        positions = self._tensor("embeddings.position_embeddings.weight")[_FIRST_POSITION:]
        return positions + self._tensor("embeddings.token_type_embeddings.weight")

    def first_norm(self) -> Affine:
        return self._affine("embeddings.LayerNorm")

    def matrix(self, layer: int, name: str) -> Affine:
        parts = [self._affine(f"encoder.layer.{layer}.{part}") for part in _MATRIX_NAMES[name]]
        weight, bias = map(np.concatenate, zip(*parts, strict=True))
        return Affine(weight.T, bias)

    def norm(self, layer: int, after: str) -> Affine:
        return self._affine(f"encoder.layer.{layer}.{_NORM_NAMES[after]}")

    def _affine(self, name: str) -> Affine:
        return Affine(self._tensor(f"{name}.weight"), self._tensor(f"{name}.bias"))

    def _tensor(self, name: str) -> np.ndarray:
        return self._file.get_tensor(f"roberta.{name}")
