"""A graph's int8 twin. It rounds the same stored weights as it is loaded."""

import numpy
import onnx
from onnx import TensorProto, helper

from ips_allennlp.export._builder import WIDE, Builder

# Seven bits, since products of eight overflow on CPUs without VNNI.
_LARGEST = 63.0


def quantized(model: onnx.ModelProto) -> onnx.ModelProto:
    """Inputs are scaled by their batch's range, so a parse may vary with its batch."""
    source = model.graph
    graph = Builder(
        {}, helper.make_graph([], "ips", source.input, source.output, source.initializer), "int8"
    )
    for node in source.node:
        if node.op_type == "LSTM":
            inputs, *matrices, biases, lengths = node.input
            # Each is (directions, input, gates).
            ahead, back = (
                _rounded(graph, graph.op("Transpose", one, perm=[0, 2, 1]), 1) for one in matrices
            )
            inputs = [inputs, ahead[0], back[0], biases, lengths, "", "", "", *ahead[1:], *back[1:]]
            operator = "DynamicQuantizeLSTM"
        elif node.name.startswith(WIDE):
            inputs = [node.input[0], *_rounded(graph, node.input[1], 0)]
            operator = "DynamicQuantizeMatMul"
        else:
            graph.graph.node.append(node)
            continue
        graph.graph.node.append(
            helper.make_node(operator, inputs, node.output, domain="com.microsoft")
        )
        graph.graph.node[-1].attribute.extend(node.attribute)
    return graph.model()


def _rounded(graph: Builder, matrix: str, input_axis: int) -> list[str]:
    """The rounded matrix, and a scale and a zero point for each of its outputs."""
    largest = graph.op("ReduceMax", graph.op("Abs", matrix), axes=[input_axis])
    scales = graph.op("Div", graph.op("Max", largest, numpy.float32(1e-12)), _LARGEST)
    rounded = graph.op(
        "Cast", graph.op("Round", graph.op("Div", matrix, scales)), to=TensorProto.INT8
    )
    scales = graph.op("Squeeze", scales, [input_axis])
    return [rounded, scales, graph.op("Cast", graph.op("Mul", scales, 0.0), to=TensorProto.INT8)]
