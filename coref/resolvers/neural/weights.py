"""The trained weights as a safetensors file, which holds numbers only and runs no code."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from coref.errors import GoldthreadError
from coref.resolvers.neural.arrays import Weights
from coref.resolvers.neural.likeness import Scaling

SHIPPED = Path(__file__).with_name("weights.safetensors")


class Model(NamedTuple):
    scaling: Scaling
    adapters: Weights  # of the encoder's upper layers
    head: Weights


def read_model(data: bytes | None) -> Model:
    """None stands for the shipped weights."""
    if data is None:
        return _shipped()
    try:
        tensors = load(data)
    except SafetensorError as error:
        raise GoldthreadError(f"The neural resolver's weights cannot be read ({error}).") from error
    if _shapes(tensors) != _shapes(_tensors(_shipped())):
        raise GoldthreadError("These weights are for another version of the neural resolver. Train it again.")
    return _model(tensors)


def write_model(model: Model) -> bytes:
    return save({name: np.ascontiguousarray(array, np.float16) for name, array in _tensors(model).items()})


@cache
def _shipped() -> Model:
    return _model(load(SHIPPED.read_bytes()))


def _tensors(model: Model) -> Weights:
    parts = {"scaling": model.scaling._asdict(), "adapters": model.adapters, "head": model.head}
    return {f"{part}/{name}": array for part, arrays in parts.items() for name, array in arrays.items()}


def _model(tensors: Weights) -> Model:
    parts: dict[str, Weights] = {}
    for key, array in tensors.items():
        part, _, name = key.partition("/")
        parts.setdefault(part, {})[name] = array.astype(np.float32)
    return Model(Scaling(**parts["scaling"]), parts["adapters"], parts["head"])


def _shapes(tensors: Weights) -> dict[str, tuple[int, ...]]:
    return {name: array.shape for name, array in tensors.items()}
