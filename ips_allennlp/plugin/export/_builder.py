"""Adds nodes to an ONNX graph whose weights stay in the archive's weights file."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy
import onnx
from onnx import TensorProto, helper, numpy_helper

from ips_allennlp.runtime.exported import WEIGHTS

OPSET = 14
# For ONNX Runtime's own operators.
FUSED: dict[str, Any] = {"domain": "com.microsoft"}


class Stored(NamedTuple):
    """Where a tensor's bytes lie in the weights file."""

    dtype: numpy.dtype[Any]
    shape: tuple[int, ...]
    offset: int
    length: int


class Builder:
    """Values are names. ONNX Runtime computes whatever depends only on weights once, at loading."""

    def __init__(self, weights: Mapping[str, Stored], graph: Any, stem: str = "value") -> None:
        self.weights = weights
        self.graph = graph
        self._stem = stem
        self._values = 0

    def _name(self) -> str:
        self._values += 1
        return f"{self._stem}.{self._values}"

    def rename(self, value: str, name: str) -> None:
        self.graph.node.append(helper.make_node("Identity", [value], [name]))

    def op(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """An input that is no name is a constant."""
        names = [one if isinstance(one, str) else self.constant(one) for one in inputs]
        self.graph.node.append(helper.make_node(operator, names, [self._name()], **attributes))
        return str(self.graph.node[-1].output[0])

    def constant(self, value: Any) -> str:
        kind = {float: numpy.float32, int: numpy.int64, list: numpy.int64}.get(type(value))
        self.graph.initializer.append(
            numpy_helper.from_array(numpy.array(value, kind), self._name())
        )
        return str(self.graph.initializer[-1].name)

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
        value = self.op("Cast", value, to=TensorProto.FLOAT)
        if f"{name}.scale" in self.weights:
            return self.op("Mul", value, self.weight(f"{name}.scale"))
        return value

    def rounded_rows(self, rows: str, step: float, zero: numpy.uint8) -> tuple[str, str]:
        """Each row over its largest size, as bytes, and that size. A `zero` of 0 is for no sign."""
        sizes = self.op("Abs", rows) if zero else rows
        largest = self.op("Max", self.op("ReduceMax", sizes, axes=[-1]), 1e-12)
        scaled = self.op("Mul", rows, self.op("Reciprocal", largest))
        return self.op("QuantizeLinear", scaled, step, zero), largest

    def model(self) -> onnx.ModelProto:
        opsets = [helper.make_opsetid("", OPSET), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(self.graph, opset_imports=opsets, ir_version=8)
