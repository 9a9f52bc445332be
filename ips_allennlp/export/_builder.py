"""Builds an ONNX graph whose weights stay in the archive's weights file."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy
import onnx
from onnx import TensorProto, helper, numpy_helper

from ips_allennlp.backends import WEIGHTS

OPSET = 14
FLOAT, INT64 = TensorProto.FLOAT, TensorProto.INT64
# The name of each product that is worth running in int8 begins with this.
WIDE = "wide"
# A narrower layer spends more on rounding its input than it saves.
_NARROWEST = 128


class Stored(NamedTuple):
    """Where a tensor's bytes lie in the weights file."""

    dtype: numpy.dtype[Any]
    shape: tuple[int, ...]
    offset: int
    length: int


class Builder:
    """Values are names. ONNX Runtime computes whatever depends only on weights once, at loading."""

    def __init__(
        self, weights: Mapping[str, Stored], graph: Any = None, stem: str = "value"
    ) -> None:
        self.weights = weights
        self.graph = graph or helper.make_graph([], "ips", [], [])
        self._stem = stem
        self._values = 0

    def _name(self) -> str:
        self._values += 1
        return f"{self._stem}.{self._values}"

    def input(self, name: str, kind: int, *shape: int | None) -> str:
        if all(name != one.name for one in self.graph.input):
            self.graph.input.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, value: str, kind: int = FLOAT) -> None:
        self.graph.node.append(helper.make_node("Identity", [value], [name]))
        self.graph.output.append(helper.make_tensor_value_info(name, kind, None))

    def op(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """An input that is no name is a constant."""
        return self.ops(operator, 1, *inputs, **attributes)[0]

    def ops(self, operator: str, count: int, *inputs: Any, **attributes: Any) -> list[str]:
        names = [one if isinstance(one, str) else self._constant(one) for one in inputs]
        outputs = [self._name() for _ in range(count)]
        self.graph.node.append(helper.make_node(operator, names, outputs, **attributes))
        return outputs

    def _constant(self, value: Any) -> str:
        kind = {float: numpy.float32, int: numpy.int64, list: numpy.int64}.get(type(value))
        self.graph.initializer.append(
            numpy_helper.from_array(numpy.array(value, kind), self._name())
        )
        return str(self.graph.initializer[-1].name)

    def shape(self, weight: str) -> tuple[int, ...]:
        return self.weights[weight].shape

    def stored(self, name: str) -> str:
        """A weight in the precision that it is stored in."""
        if all(name != one.name for one in self.graph.initializer):
            dtype, shape, offset, length = self.weights[name]
            tensor = self.graph.initializer.add(name=name, dims=shape)
            tensor.data_type = helper.np_dtype_to_tensor_dtype(dtype)
            tensor.data_location = TensorProto.EXTERNAL
            for key, value in (("location", WEIGHTS), ("offset", offset), ("length", length)):
                tensor.external_data.add(key=key, value=str(value))
        return name

    def weight(self, name: str, rows: str | None = None) -> str:
        """A weight as float32. With `rows`, only those are converted, which saves memory."""
        value = self.stored(name) if rows is None else self.op("Gather", self.stored(name), rows)
        value = self.op("Cast", value, to=FLOAT)
        if f"{name}.scale" in self.weights:
            return self.op("Mul", value, self.weight(f"{name}.scale"))
        return value

    def linear(self, value: str, layer: str) -> str:
        return self.linears(value, [layer])[0]

    def linears(self, value: str, layers: Sequence[str]) -> list[str]:
        """Several `nn.Linear` layers of one input, as one product."""
        sizes = [self.shape(f"{layer}.weight")[0] for layer in layers]
        matrix = self.op("Concat", *(self.weight(f"{layer}.weight") for layer in layers), axis=0)
        product = self.op("MatMul", value, self.op("Transpose", matrix))
        if self.shape(f"{layers[0]}.weight")[1] >= _NARROWEST and sum(sizes) > 1:
            self.graph.node[-1].name = f"{WIDE}.{product}"
        if any(f"{layer}.bias" in self.weights for layer in layers):
            biases = [
                self.weight(f"{layer}.bias")
                if f"{layer}.bias" in self.weights
                else numpy.zeros(size, numpy.float32)
                for layer, size in zip(layers, sizes, strict=True)
            ]
            product = self.op("Add", product, self.op("Concat", *biases, axis=0))
        return self.split(product, sizes) if len(layers) > 1 else [product]

    def split(self, value: str, sizes: list[int], axis: int = -1) -> list[str]:
        return self.ops("Split", len(sizes), value, sizes, axis=axis)

    def lstm(self, inputs: str, lengths: str, directions: Sequence[str]) -> str:
        """(words, batch, input) -> (words, batch, directions * hidden)

        Each direction is the name of its `nn.LSTM` weights, with `{}` for a part like `weight_ih`.
        """
        hidden = self.shape(directions[0].format("weight_hh"))[1]
        # Torch orders the gates input, forget, cell, output; ONNX input, output, forget, cell.
        order = numpy.arange(4 * hidden).reshape(4, hidden)[[0, 3, 1, 2]].reshape(1, -1)

        def stacked(part: str) -> str:
            names = [direction.format(part) for direction in directions]
            return self.op(
                "Concat", *(self.weight(name, self._constant(order)) for name in names), axis=0
            )

        biases = ""
        if directions[0].format("bias_ih") in self.weights:
            biases = self.op("Concat", stacked("bias_ih"), stacked("bias_hh"), axis=1)
        states = self.op(
            "LSTM",
            *(inputs, stacked("weight_ih"), stacked("weight_hh"), biases, lengths),
            hidden_size=hidden,
            direction="bidirectional" if len(directions) == 2 else "forward",
        )
        states = self.op("Transpose", states, perm=[0, 2, 1, 3])
        return self.op("Reshape", states, [0, 0, len(directions) * hidden])

    def model(self) -> onnx.ModelProto:
        opsets = [helper.make_opsetid("", OPSET), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(self.graph, opset_imports=opsets, ir_version=8)
