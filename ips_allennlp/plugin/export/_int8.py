"""A graph's twin in integers. It rounds the same stored weights as it is loaded."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy
import onnx
from onnx import TensorProto, helper

from ips_allennlp.plugin.export._builder import FUSED, Builder
from ips_allennlp.runtime.merging import LARGEST_INTEGER, NARROWEST_ROUNDED

_STEP, _ZERO = 1 / 127, numpy.uint8(128)
_KEEP_THE_MATRIX = ("Cast", "Identity", "Transpose")
_KEEP_THE_BOUND = ("Concat", "Flatten", "Gather", "Identity", "Reshape", "Slice")
# A gate or a cell with this value is fully open, or full.
_SATURATED = 30.0
_BOTH_SIGNS = numpy.array([1, -1], numpy.float32)


def quantized(
    model: onnx.ModelProto, input_bounds: Sequence[float], known: Mapping[str, float]
) -> onnx.ModelProto:
    """`input_bounds` are those of its first LSTMs. Any other's result varies with its batch.

    `known` has the bounds of named values, which are rounded by one fixed scale.
    """
    bounded = dict(known)
    for node in reversed(model.graph.node):
        if node.op_type == "Identity" and node.output[0] in bounded:
            bounded[node.input[0]] = bounded[node.output[0]]
    source, bounds = model.graph, iter(input_bounds)
    graph = Builder(
        {}, helper.make_graph([], "ips", source.input, source.output, source.initializer), "int8"
    )
    wide = {one.name for one in source.initializer if _is_wide(one)}

    @cache
    def as_bytes(name: str) -> str:
        return graph.op("QuantizeLinear", name, bounded[name] * _STEP, _ZERO)

    for node in source.node:
        if node.op_type in _KEEP_THE_MATRIX and node.input[0] in wide:
            wide.update(node.output)
        data = node.input if node.op_type == "Concat" else node.input[:1]
        if node.op_type in _KEEP_THE_BOUND and all(name in bounded for name in data):
            bounded[node.output[0]] = max(bounded[name] for name in data)
        if node.op_type == "LSTM" and (bound := next(bounds, None)):
            _add_bounded_lstm(graph, node, bound)
        elif node.op_type == "LSTM":
            _add_lstm(graph, node)
        elif node.op_type in ("MatMul", "Gemm") and node.input[1] in wide:
            rows = node.input[0]
            _add_product(graph, node, (as_bytes(rows), bounded[rows]) if rows in bounded else None)
        else:
            graph.graph.node.append(node)
    return graph.model()


def _is_wide(weight: TensorProto) -> bool:
    return len(weight.dims) == 2 and weight.dims[0] > 1 and weight.dims[1] >= NARROWEST_ROUNDED


def _add_lstm(graph: Builder, node: onnx.NodeProto) -> None:
    inputs, *matrices = node.input[:3]
    others = [*node.input[3:], *[""] * (8 - len(node.input))]
    # Each is (directions, input, gates).
    ahead, back = (
        _rounded(graph, graph.op("Transpose", one, perm=[0, 2, 1]), 1) for one in matrices
    )
    names = [inputs, ahead[0], back[0], *others, *ahead[1:], *back[1:]]
    lstm = helper.make_node("DynamicQuantizeLSTM", names, node.output, **FUSED)
    lstm.attribute.extend(node.attribute)
    graph.graph.node.append(lstm)


def _add_bounded_lstm(graph: Builder, node: onnx.NodeProto, bound: float) -> None:
    """ONNX Runtime rounds inputs and states by their range in the whole batch.

    So two more inputs stay at ±`bound`, and two more units at ±1, which fixes both ranges. Nothing
    reads them.
    """
    inputs, from_inputs, from_states, bias, lengths, state, cell = node.input[:7]
    size = next(one.i for one in node.attribute if one.name == "hidden_size")

    def beside(value: str, extremes: numpy.ndarray) -> str:
        """(a, b, features) -> (a, b, features + 2)"""
        shape = graph.op(
            "Concat", graph.op("Slice", graph.op("Shape", value), [0], [2]), [2], axis=0
        )
        return graph.op("Concat", value, graph.op("Expand", extremes, shape), axis=2)

    def widened(matrix: str) -> str:
        """(1, 4 * units, inputs), with zeros for two more of each."""
        by_gate = graph.op("Reshape", matrix, [4, size, -1])
        padded = graph.op("Pad", by_gate, [0, 0, 0, 0, 2, 2])
        return graph.op("Reshape", padded, [1, 4 * (size + 2), -1])

    # Twice the gates: input, output, forget and cell.
    own_bias = numpy.full((8, 2), _SATURATED / 2, numpy.float32)
    own_bias[3::4] *= _BOTH_SIGNS
    biases = graph.op("Concat", graph.op("Reshape", bias, [8, size]), own_bias, axis=1)
    names = [
        beside(inputs, bound * _BOTH_SIGNS),
        widened(from_inputs),
        widened(from_states),
        graph.op("Reshape", biases, [1, -1]),
        lengths,
        beside(state, _BOTH_SIGNS),
        beside(cell, _SATURATED * _BOTH_SIGNS),
    ]
    wider = f"{node.output[0]}.wider"
    _add_lstm(graph, helper.make_node("LSTM", names, [wider], hidden_size=size + 2))
    graph.rename(graph.op("Slice", wider, [0], [size], [3]), node.output[0])


def _add_product(graph: Builder, node: onnx.NodeProto, fixed: tuple[str, float] | None) -> None:
    """`fixed` is the rounded input and its bound. Else each row is rounded by its own scale."""
    inputs, matrix, *bias = node.input
    if any(one.name == "transB" and one.i for one in node.attribute):
        matrix = graph.op("Transpose", matrix)
    weights, scales, _ = _rounded(graph, matrix, 0)
    if fixed is not None:
        factors = fixed[0], weights, fixed[1] * _STEP, scales
        product = graph.op("MatMulIntegerToFloat", *factors, _ZERO, "", *bias, **FUSED)
        graph.rename(product, node.output[0])
        return
    integers, largest = graph.rounded_rows(inputs, _STEP, _ZERO)
    arguments = integers, weights, _STEP, scales, _ZERO
    product = graph.op("Mul", graph.op("MatMulIntegerToFloat", *arguments, **FUSED), largest)
    graph.rename(graph.op("Add", product, *bias) if bias else product, node.output[0])


def _rounded(graph: Builder, matrix: str, input_axis: int) -> list[str]:
    """The rounded matrix, and a scale and a zero point for each of its outputs."""
    largest = graph.op("ReduceMax", graph.op("Abs", matrix), axes=[input_axis])
    scales = graph.op("Div", graph.op("Max", largest, numpy.float32(1e-12)), float(LARGEST_INTEGER))
    rounded = graph.op(
        "Cast", graph.op("Round", graph.op("Div", matrix, scales)), to=TensorProto.INT8
    )
    scales = graph.op("Squeeze", scales, [input_axis])
    return [rounded, scales, graph.op("Cast", graph.op("Mul", scales, 0.0), to=TensorProto.INT8)]
