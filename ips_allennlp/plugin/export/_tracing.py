"""A function of torch's tensors as an ONNX graph, whose weights stay in the archive's file."""

import io
import warnings
from collections.abc import Callable, Mapping
from typing import Any

import onnx
import torch
from onnx import helper
from overrides import overrides
from torch import Tensor, nn

from ips_allennlp.core.errors import ArchiveError
from ips_allennlp.plugin.export._builder import OPSET, Builder, Stored

Tensors = dict[str, Tensor]
_OWNER = "owner."


class _Function(nn.Module):
    """The exporter takes a module, and finds weights only among those that it owns."""

    def __init__(self, owner: nn.Module, graph: Callable[..., Tensors], names: list[str]) -> None:
        super().__init__()
        self.owner, self._graph, self._names = owner, graph, names

    @overrides(check_signature=False)
    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        return tuple(self._graph(**dict(zip(self._names, inputs, strict=True))).values())


def traced(
    owner: nn.Module,
    graph: Callable[..., Tensors],
    example: Tensors,
    weights: Mapping[str, Stored],
) -> onnx.ModelProto:
    """`weights` has `owner`'s by name. An input may vary in every axis but its features'."""
    with torch.no_grad():
        outputs = list(graph(**example))
    axes = {
        name: {axis: f"{name}.{axis}" for axis in range(one.dim() - _has_features(name, one))}
        for name, one in example.items()
    }
    options: dict[str, Any] = {"dynamo": False} if torch.__version__ >= "2.5" else {}
    stream: Any = io.BytesIO()
    try:
        with warnings.catch_warnings(), torch.no_grad():
            warnings.simplefilter("ignore")
            torch.onnx.export(
                _Function(owner, graph, list(example)).eval(),
                tuple(example.values()),
                stream,
                export_params=False,
                do_constant_folding=False,
                opset_version=OPSET,
                input_names=list(example),
                output_names=outputs,
                dynamic_axes=axes,
                **options,
            )
    except RuntimeError as error:
        cause = " ".join(str(error).split())[:300]
        raise ArchiveError(f"torch cannot write it as ONNX ({cause})") from None
    return _with_weights(onnx.load_from_string(stream.getvalue()).graph, weights)


def _has_features(name: str, tensor: Tensor) -> bool:
    is_characters = name.startswith("input.") and tensor.dim() > 1
    return is_characters or (tensor.is_floating_point() and name != "pair_scores")


def _with_weights(source: onnx.GraphProto, weights: Mapping[str, Stored]) -> onnx.ModelProto:
    """The trace takes the weights as inputs. They become constants that point into the file."""
    inputs = [one for one in source.input if not one.name.startswith(_OWNER)]
    outputs = [
        helper.make_tensor_value_info(one.name, one.type.tensor_type.elem_type, None)
        for one in source.output
    ]
    graph = Builder(weights, helper.make_graph([], "ips", inputs, outputs, source.initializer))
    floats: dict[str, str] = {}
    for node in source.node:
        if node.op_type == "Gather" and node.input[0].startswith(_OWNER) and not _axis(node):
            rows = graph.weight(node.input[0].removeprefix(_OWNER), node.input[1])
            graph.rename(rows, node.output[0])
            continue
        for place, name in enumerate(node.input):
            if name.startswith(_OWNER):
                if name not in floats:
                    floats[name] = graph.weight(name.removeprefix(_OWNER))
                node.input[place] = floats[name]
        graph.graph.node.append(node)
    return graph.model()


def _axis(node: onnx.NodeProto) -> int:
    return next((one.i for one in node.attribute if one.name == "axis"), 0)
