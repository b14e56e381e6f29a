"""The head's weights as a safetensors file, which holds numbers only and runs no code."""

from functools import cache
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from coref.errors import GoldthreadError

Weights = dict[str, np.ndarray]

SHIPPED = Path(__file__).with_name("head.safetensors")


def read_weights(model: bytes | None) -> Weights:
    """None stands for the shipped weights."""
    if model is None:
        return _shipped()
    try:
        weights = _loaded(model)
    except SafetensorError as error:
        raise GoldthreadError(f"The neural resolver's weights cannot be read ({error}).") from error
    if _shapes(weights) != _shapes(_shipped()):
        raise GoldthreadError("These weights are for another version of the neural resolver. Train it again.")
    return weights


def write_weights(weights: Weights) -> bytes:
    return save({name: array.astype(np.float16) for name, array in weights.items()})


@cache
def _shipped() -> Weights:
    return _loaded(SHIPPED.read_bytes())


def _loaded(model: bytes) -> Weights:
    return {name: array.astype(np.float32) for name, array in load(model).items()}


def _shapes(weights: Weights) -> dict[str, tuple[int, ...]]:
    return {name: array.shape for name, array in weights.items()}
