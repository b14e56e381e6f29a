"""The encoder's layers as ONNX graphs with 8-bit weights."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from coref.resolvers.neural.checkpoint import Affine, Checkpoint
from coref.resolvers.neural.sizes import ADAPTED_LAYERS, FROZEN_LAYERS, HEADS, WIDTH

# Seven bits: with eight, processors without VNNI overflow and give other results than those with it.
_MAX_WEIGHT = 63
# RoBERTa has a few columns with huge values, which would leave the others a handful of the 256 steps.
_DIVISORS = np.ones(WIDTH, np.float32)
_DIVISORS[[588, 77, 551, 453, 61]] = 6, 5, 3, 2, 2


def frozen_graph(checkpoint: Checkpoint) -> bytes:
    """From one window of subwords, `ids`, to their states."""
    graph = _Encoder(checkpoint)
    x = graph.embeddings(graph.input("ids", TensorProto.INT64))
    for layer in FROZEN_LAYERS:
        x, _ = graph.layer(x, layer)
    return graph.finished([x])


def adapted_graph(checkpoint: Checkpoint) -> bytes:
    """From those `states` to higher ones, and attention. The adapters are inputs, so one graph serves any weights.

    `attention[head, a, b]` is what subword `rows[a]` pays to the subwords that column b of `columns` marks.
    """
    graph, attention = _Encoder(checkpoint), []
    x, rows, columns = graph.input("states"), graph.input("rows", TensorProto.INT64), graph.input("columns")
    for layer in ADAPTED_LAYERS:
        x, paid = graph.layer(x, layer)
        attention.append(graph.op("MatMul", graph.op("Gather", paid, rows, axis=1), columns))
    return graph.finished([x, graph.op("Concat", *attention, axis=0)])


def product_graph(matrix: Affine, *, of_states: bool) -> bytes:
    """`x` through one matrix, for training. States come straight from a layer's norm."""
    graph = _Graph()
    return graph.finished([(graph.product_of_states if of_states else graph.product_by_row)(graph.input("x"), matrix)])


class _Graph:
    def __init__(self) -> None:
        self._inputs: list[Any] = []
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def input(self, name: str, kind: int = TensorProto.FLOAT) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def op(self, kind: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        self._nodes.append(helper.make_node(kind, names, [f"n{len(self._nodes)}"], **attributes))
        return self._nodes[-1].output[0]

    def product_of_states(self, x: str, matrix: Affine) -> str:
        return self.product(self.op("Div", x, _DIVISORS), Affine(matrix.weight * _DIVISORS[:, None], matrix.bias))

    def product_by_row(self, x: str, matrix: Affine) -> str:
        """With a scale for each subword, since a few have values a hundred times those of the others."""
        highest, lowest = (self.op(end, x, np.array([1])) for end in ("ReduceMax", "ReduceMin"))
        largest = self.op("Max", highest, self.op("Neg", lowest), np.array([1e-20], np.float32))
        product = self.product(self.op("Div", x, largest), Affine.without_bias(matrix.weight))
        return self.op("Add", self.op("Mul", product, largest), matrix.bias)

    def product(self, x: str, matrix: Affine) -> str:
        scale = np.abs(matrix.weight).max(axis=0) / _MAX_WEIGHT
        quantised = np.rint(matrix.weight / scale).astype(np.int8)
        return self.op("DynamicQuantizeMatMul", x, quantised, scale, "", matrix.bias, domain="com.microsoft")

    def finished(self, outputs: Iterable[str]) -> bytes:
        described = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        return helper.make_model(
            helper.make_graph(self._nodes, "encoder", self._inputs, described, self._constants),
            opset_imports=[helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)],
            ir_version=8,
        ).SerializeToString()

    def _constant(self, array: np.ndarray) -> str:
        self._constants.append(numpy_helper.from_array(np.asarray(array, order="C"), f"c{len(self._constants)}"))
        return self._constants[-1].name


class _Encoder(_Graph):
    def __init__(self, checkpoint: Checkpoint) -> None:
        super().__init__()
        self._checkpoint = checkpoint

    def embeddings(self, ids: str) -> str:
        table = self._checkpoint.subwords().astype(np.float16)
        subwords = self.op("Cast", self.op("Gather", table, ids), to=TensorProto.FLOAT)
        positions = self.op("Slice", self._checkpoint.positions(), np.array([0]), self.op("Shape", ids))
        return self.op("LayerNormalization", self.op("Add", subwords, positions), *self._checkpoint.first_norm())

    def layer(self, x: str, layer: int) -> tuple[str, str]:
        """Its output, and its attention by head."""
        asked = self.op("Reshape", self._linear(x, layer, "ask"), np.array([0, 3, HEADS, -1]))
        asked = self.op("Transpose", asked, perm=[1, 2, 0, 3])
        query, key, value = (self.op("Gather", asked, np.array(part)) for part in range(3))
        scores = self.op("FusedMatMul", query, key, transB=1, alpha=(WIDTH // HEADS) ** -0.5, domain="com.microsoft")
        paid = self.op("Softmax", scores)
        read = self.op("Transpose", self.op("MatMul", paid, value), perm=[1, 0, 2])
        x = self._added(x, self.op("Reshape", read, np.array([0, -1])), layer, "gather")
        inner = self.op("Gelu", self._linear(x, layer, "widen"), domain="com.microsoft")
        return self._added(x, inner, layer, "narrow"), paid

    def _added(self, x: str, found: str, layer: int, name: str) -> str:
        total = self.op("Add", x, self._linear(found, layer, name))
        return self.op("LayerNormalization", total, *self._checkpoint.norm(layer, name))

    def _linear(self, x: str, layer: int, name: str) -> str:
        product = {"gather": self.product, "narrow": self.product_by_row}.get(name, self.product_of_states)
        y = product(x, self._checkpoint.matrix(layer, name))
        if layer not in ADAPTED_LAYERS:
            return y
        down, up = (self.input(f"{layer}.{name}.{half}") for half in ("down", "up"))
        return self.op("Gemm", self.op("MatMul", x, down), up, y)
