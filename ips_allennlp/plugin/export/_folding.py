"""Rounds a graph's LSTMs at export. At loading, that takes ten times their size in memory."""

from collections.abc import Collection, Iterable

import onnx
from onnx import helper, numpy_helper

from ips_allennlp.plugin.export._builder import Builder
from ips_allennlp.runtime.exported import FOLDER, WEIGHTS
from ips_allennlp.runtime.onnx.sessions import Sessions


def with_rounded_lstms(model: onnx.ModelProto, weights: bytes) -> onnx.ModelProto:
    """The same graph, which holds its integer LSTMs' weights and no longer computes them."""
    source = model.graph
    lstms = [node for node in source.node if node.op_type == "DynamicQuantizeLSTM"]
    # The two matrices and the bias, and at the end the matrices' scales and zero points.
    names = [name for node in lstms for name in (*node.input[1:4], *node.input[8:])]
    rounding = _needed_for(map(helper.make_empty_tensor_value_info, names), source, ())
    files = {WEIGHTS: weights, f"{FOLDER}rounding.onnx": rounding.SerializeToString()}
    values = Sessions(files, int8=False).run("rounding", {})
    folded = _needed_for(source.output, source, given=values)
    folded.graph.input.extend(source.input)
    folded.graph.initializer.extend(numpy_helper.from_array(values[name], name) for name in names)
    return folded


def _needed_for(
    outputs: Iterable[onnx.ValueInfoProto], source: onnx.GraphProto, given: Collection[str]
) -> onnx.ModelProto:
    """The nodes and constants that `outputs` depend on, short of the values `given`."""
    outputs, nodes = list(outputs), []
    needed = {one.name for one in outputs}
    for node in reversed(source.node):
        if not needed.isdisjoint(node.output):
            nodes.append(node)
            needed.update(name for name in node.input if name not in given)
    constants = [one for one in source.initializer if one.name in needed]
    return Builder({}, helper.make_graph(nodes[::-1], "ips", [], outputs, constants)).model()
