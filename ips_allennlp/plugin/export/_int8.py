"""A graph's int8 twin. It rounds the same stored weights as it is loaded."""

import numpy
import onnx
from onnx import TensorProto, helper

from ips_allennlp.plugin.export._builder import Builder
from ips_allennlp.runtime.merging import LARGEST_INTEGER

# A narrower layer spends more on rounding its input than it saves.
_NARROWEST = 128
_KEEP_THE_MATRIX = ("Cast", "Identity", "Transpose")


def quantized(model: onnx.ModelProto) -> onnx.ModelProto:
    """Inputs are scaled by their batch's range, so a parse may vary with its batch."""
    source = model.graph
    graph = Builder(
        {}, helper.make_graph([], "ips", source.input, source.output, source.initializer), "int8"
    )
    wide = {one.name for one in source.initializer if _is_wide(one)}
    for node in source.node:
        if node.op_type in _KEEP_THE_MATRIX and node.input[0] in wide:
            wide.update(node.output)
        if node.op_type == "LSTM":
            _add_lstm(graph, node)
        elif node.op_type in ("MatMul", "Gemm") and node.input[1] in wide:
            _add_product(graph, node)
        else:
            graph.graph.node.append(node)
    return graph.model()


def _is_wide(weight: TensorProto) -> bool:
    return len(weight.dims) == 2 and weight.dims[0] > 1 and weight.dims[1] >= _NARROWEST


def _add_lstm(graph: Builder, node: onnx.NodeProto) -> None:
    inputs, *matrices = node.input[:3]
    others = [*node.input[3:], *[""] * (8 - len(node.input))]
    # Each is (directions, input, gates).
    ahead, back = (
        _rounded(graph, graph.op("Transpose", one, perm=[0, 2, 1]), 1) for one in matrices
    )
    names = [inputs, ahead[0], back[0], *others, *ahead[1:], *back[1:]]
    lstm = helper.make_node("DynamicQuantizeLSTM", names, node.output, domain="com.microsoft")
    lstm.attribute.extend(node.attribute)
    graph.graph.node.append(lstm)


def _add_product(graph: Builder, node: onnx.NodeProto) -> None:
    inputs, matrix, *bias = node.input
    if any(one.name == "transB" and one.i for one in node.attribute):
        matrix = graph.op("Transpose", matrix)
    names = [inputs, *_rounded(graph, matrix, 0), *bias]
    graph.graph.node.append(
        helper.make_node("DynamicQuantizeMatMul", names, node.output, domain="com.microsoft")
    )


def _rounded(graph: Builder, matrix: str, input_axis: int) -> list[str]:
    """The rounded matrix, and a scale and a zero point for each of its outputs."""
    largest = graph.op("ReduceMax", graph.op("Abs", matrix), axes=[input_axis])
    scales = graph.op("Div", graph.op("Max", largest, numpy.float32(1e-12)), float(LARGEST_INTEGER))
    rounded = graph.op(
        "Cast", graph.op("Round", graph.op("Div", matrix, scales)), to=TensorProto.INT8
    )
    scales = graph.op("Squeeze", scales, [input_axis])
    return [rounded, scales, graph.op("Cast", graph.op("Mul", scales, 0.0), to=TensorProto.INT8)]
