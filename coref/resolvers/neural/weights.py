"""The heads' weights as a safetensors file, which holds numbers only and runs no code."""

from functools import cache
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from coref.errors import GoldthreadError

Weights = dict[str, np.ndarray]  # of one head

SHIPPED = Path(__file__).with_name("heads.safetensors")


def read_weights(model: bytes | None) -> list[Weights]:
    """None stands for the shipped weights."""
    if model is None:
        return _shipped()
    try:
        heads = _loaded(model)
    except SafetensorError as error:
        raise GoldthreadError(f"The neural resolver's weights cannot be read ({error}).") from error
    if not heads or any(_shapes(head) != _shapes(_shipped()[0]) for head in heads):
        raise GoldthreadError("These weights are for another version of the neural resolver. Train it again.")
    return heads


def write_weights(heads: list[Weights]) -> bytes:
    return save(
        {f"{n}/{name}": array.astype(np.float16) for n, head in enumerate(heads) for name, array in head.items()}
    )


@cache
def _shipped() -> list[Weights]:
    return _loaded(SHIPPED.read_bytes())


def _loaded(model: bytes) -> list[Weights]:
    heads: dict[str, Weights] = {}
    for key, array in sorted(load(model).items()):
        number, _, name = key.partition("/")
        heads.setdefault(number, {})[name] = array.astype(np.float32)
    return list(heads.values())


def _shapes(weights: Weights) -> dict[str, tuple[int, ...]]:
    return {name: array.shape for name, array in weights.items()}
