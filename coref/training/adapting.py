"""The encoder's upper layers in torch, so that their adapters can learn. They resolve as `adapted_graph`."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from coref.resolvers.neural.arrays import Weights
from coref.resolvers.neural.checkpoint import Affine, Checkpoint
from coref.resolvers.neural.encoder import WEIGHTS, source_folder, start_session
from coref.resolvers.neural.encoding import Encoding, condensed
from coref.resolvers.neural.graph import product_graph
from coref.resolvers.neural.sizes import ADAPTED_LAYERS, HEADS, MATRICES, WIDTH
from coref.resolvers.neural.windows import Window
from coref.training.torch_arrays import DEVICE, TORCH

_RANK = 16


def first_adapters() -> Weights:
    """They add nothing yet."""
    draw, adapters = np.random.default_rng(0), {}
    for layer in ADAPTED_LAYERS:
        for name, (inputs, outputs) in MATRICES.items():
            adapters[f"{layer}.{name}.down"] = draw.normal(0, inputs**-0.5, (inputs, _RANK)).astype(np.float32)
            adapters[f"{layer}.{name}.up"] = np.zeros((_RANK, outputs), np.float32)
    return adapters


class UpperLayers:
    def __init__(self) -> None:
        checkpoint = Checkpoint(source_folder() / WEIGHTS)
        self._matrices, self._norms = {}, {}
        for layer in ADAPTED_LAYERS:
            for name in MATRICES:
                matrix = checkpoint.matrix(layer, name)
                self._matrices[layer, name] = _Matrix(matrix, of_states=name in ("ask", "widen"))
            for name in ("gather", "narrow"):
                self._norms[layer, name] = [TORCH.array(part) for part in checkpoint.norm(layer, name)]

    def encode(self, windows: Sequence[Window], frozen: np.ndarray, adapters: Mapping[str, torch.Tensor]) -> Encoding:
        """`frozen` has the lower layers' states for all the windows, one after another."""
        sizes = [len(window.readings[0]) for window in windows]
        x = lower = TORCH.floats(frozen)
        columns, paid = [TORCH.array(window.marks(window.compounds)) for window in windows], []
        for layer in ADAPTED_LAYERS:
            asked = self._linear(x, layer, "ask", adapters).split(sizes)
            read, attention = zip(*map(_attend, asked, windows, columns), strict=True)
            paid.append(attention)
            x = self._normed(x + self._linear(torch.cat(read), layer, "gather", adapters), layer, "gather")
            inner = functional.gelu(self._linear(x, layer, "widen", adapters))
            x = self._normed(x + self._linear(inner, layer, "narrow", adapters), layer, "narrow")
        outputs = zip(windows, torch.hstack([lower, x]).split(sizes), zip(*paid, strict=True), strict=True)
        parts = (condensed(window, states, torch.cat(layers), TORCH) for window, states, layers in outputs)
        return Encoding.of(windows, *map(torch.cat, zip(*parts, strict=True)))

    def _linear(self, x: torch.Tensor, layer: int, name: str, adapters: Mapping[str, torch.Tensor]) -> torch.Tensor:
        down, up = (adapters[f"{layer}.{name}.{half}"] for half in ("down", "up"))
        return _Product.apply(x, self._matrices[layer, name]).addmm_(x @ down, up)

    def _normed(self, x: torch.Tensor, layer: int, after: str) -> torch.Tensor:
        return functional.layer_norm(x, (WIDTH,), *self._norms[layer, after])


def _attend(asked: torch.Tensor, window: Window, columns: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """What each subword reads, and the attention between anchors."""
    query, key, value = asked.view(len(asked), 3, HEADS, -1).permute(1, 2, 0, 3)
    paid = (query * (WIDTH // HEADS) ** -0.5 @ key.mT).softmax(dim=-1)
    between = paid.index_select(1, TORCH.array(window.rows)) @ columns
    return (paid @ value).transpose(0, 1).flatten(1), between


class _Matrix:
    """One that never changes. A processor multiplies by it in eight bits, which is twice as fast."""

    def __init__(self, matrix: Affine, *, of_states: bool) -> None:
        ways = matrix, Affine.without_bias(matrix.weight.T)
        if DEVICE.type == "cpu":
            graphs = product_graph(ways[0], of_states=of_states), product_graph(ways[1], of_states=False)
            self._sessions = [start_session(graph) for graph in graphs]
        else:
            self._tensors = [(TORCH.array(way.weight.T), TORCH.array(way.bias)) for way in ways]

    def product(self, x: torch.Tensor, *, backward: bool) -> torch.Tensor:
        if DEVICE.type == "cpu":
            return torch.from_numpy(self._sessions[backward].run(None, {"x": x.detach().contiguous().numpy()})[0])
        return functional.linear(x, *self._tensors[backward])


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, x: torch.Tensor, matrix: _Matrix) -> torch.Tensor:
        context.matrix = matrix
        return matrix.product(x, backward=False)

    @staticmethod
    def backward(context: Any, *gradients: torch.Tensor) -> tuple[torch.Tensor, None]:
        return context.matrix.product(gradients[0], backward=True), None
