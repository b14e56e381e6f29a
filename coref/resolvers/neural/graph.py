"""The lower layers of RoBERTa as an ONNX graph with 8-bit weights, built from the hub's safetensors without torch."""

from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

_LAYERS = 9
_STATE_LAYERS = (4, 8)  # whose outputs the head reads, counting from 0
_FIRST_ATTENTION_LAYER = 3
_HEADS, _HEAD_WIDTH = 12, 64
_FIRST_POSITION = 2
# Seven bits: with eight, processors without VNNI overflow and give other results than those with it.
_MAX_WEIGHT = 63
# RoBERTa has a few columns with huge values, which would leave the others a handful of the 256 steps.
_DIVISORS = np.ones(_HEADS * _HEAD_WIDTH, np.float32)
_DIVISORS[[588, 77, 551, 453, 61]] = 6, 5, 3, 2, 2


def build_graph(checkpoint: Path) -> bytes:
    """A graph that reads one window of subwords, `ids`, and gives `states` and `attention`.

    `states` has a row for each subword. `attention[head, a, b]` is what subword `rows[a]` pays to the subwords that
    column b of `columns` marks.
    """
    with safe_open(checkpoint, "np") as tensors:
        graph = _Graph(tensors)
        states, attention = [], []
        x = graph.embeddings()
        for layer in range(_LAYERS):
            x, paid = graph.layer(x, f"encoder.layer.{layer}")
            if layer in _STATE_LAYERS:
                states.append(x)
            if layer >= _FIRST_ATTENTION_LAYER:
                attention.append(graph.op("MatMul", graph.op("Gather", paid, "rows", axis=1), "columns"))
    graph.nodes.append(helper.make_node("Concat", states, ["states"], axis=1))
    graph.nodes.append(helper.make_node("Concat", attention, ["attention"], axis=0))
    inputs = [
        helper.make_tensor_value_info("ids", TensorProto.INT64, ["subwords"]),
        helper.make_tensor_value_info("rows", TensorProto.INT64, ["anchors"]),
        helper.make_tensor_value_info("columns", TensorProto.FLOAT, ["subwords", "anchors"]),
    ]
    outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in ("states", "attention")]
    return helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)],
        ir_version=8,
    ).SerializeToString()


class _Graph:
    def __init__(self, tensors: Any) -> None:
        self._tensors = tensors
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def op(self, kind: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        self.nodes.append(helper.make_node(kind, names, [f"n{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def embeddings(self) -> str:
        table = self._tensor("embeddings.word_embeddings.weight").astype(np.float16)
        words = self.op("Cast", self.op("Gather", table, "ids"), to=TensorProto.FLOAT)
        positions = self._tensor("embeddings.position_embeddings.weight")[_FIRST_POSITION:]
        positions = positions + self._tensor("embeddings.token_type_embeddings.weight")
        placed = self.op("Add", words, self.op("Slice", positions, np.array([0]), self.op("Shape", "ids")))
        return self._norm(placed, "embeddings.LayerNorm")

    def layer(self, x: str, name: str) -> tuple[str, str]:
        """Its output, and its attention by head."""
        evened = self.op("Div", x, _DIVISORS)

        def by_head(part: str, order: list[int]) -> str:
            projected = self._linear(evened, f"{name}.attention.self.{part}", _DIVISORS)
            return self.op("Transpose", self.op("Reshape", projected, np.array([-1, _HEADS, _HEAD_WIDTH])), perm=order)

        query, key, value = by_head("query", [1, 0, 2]), by_head("key", [1, 2, 0]), by_head("value", [1, 0, 2])
        scores = self.op("FusedMatMul", query, key, alpha=_HEAD_WIDTH**-0.5, domain="com.microsoft")
        paid = self.op("Softmax", scores)
        read = self.op("Transpose", self.op("MatMul", paid, value), perm=[1, 0, 2])
        read = self._linear(self.op("Reshape", read, np.array([0, -1])), f"{name}.attention.output.dense")
        x = self._norm(self.op("Add", x, read), f"{name}.attention.output.LayerNorm")
        inner = self._linear(self.op("Div", x, _DIVISORS), f"{name}.intermediate.dense", _DIVISORS)
        added = self._linear_by_row(self.op("Gelu", inner, domain="com.microsoft"), f"{name}.output.dense")
        return self._norm(self.op("Add", x, added), f"{name}.output.LayerNorm"), paid

    def _linear(self, x: str, name: str, divisors: np.ndarray | None = None) -> str:
        """`divisors` are what the input's columns have been divided by."""
        weight = self._tensor(f"{name}.weight") * (1 if divisors is None else divisors)
        return self._product(x, weight, self._tensor(f"{name}.bias"))

    def _linear_by_row(self, x: str, name: str) -> str:
        """With a scale for each subword, since a few have values a hundred times those of the others."""
        weight, largest = self._tensor(f"{name}.weight"), self.op("ReduceMax", x, np.array([1]))
        largest = self.op("Max", largest, np.array([1], np.float32))
        product = self._product(self.op("Div", x, largest), weight, "")
        return self.op("Add", self.op("Mul", product, largest), self._tensor(f"{name}.bias"))

    def _product(self, x: str, weight: np.ndarray, bias: np.ndarray | str) -> str:
        scale = np.abs(weight).max(axis=1) / _MAX_WEIGHT
        quantised = np.rint(weight.T / scale).astype(np.int8)
        return self.op("DynamicQuantizeMatMul", x, quantised, scale, "", bias, domain="com.microsoft")

    def _norm(self, x: str, name: str) -> str:
        return self.op("LayerNormalization", x, self._tensor(f"{name}.weight"), self._tensor(f"{name}.bias"))

    def _tensor(self, name: str) -> np.ndarray:
        return self._tensors.get_tensor(f"roberta.{name}")

    def _constant(self, array: np.ndarray) -> str:
        self.constants.append(numpy_helper.from_array(np.ascontiguousarray(array), f"c{len(self.constants)}"))
        return self.constants[-1].name
