"""An adapted transformer as two graphs: what it has learnt, and its layers in integers.

The second is written by hand, for ONNX Runtime's fused operators. It holds none of the base's
weights: `runtime/merging.py` makes those on the user's computer.
"""

from collections.abc import Mapping
from typing import Any

import numpy
import onnx
import torch
from onnx import TensorProto, helper

from ips_allennlp.plugin.export._builder import FUSED, Builder, Stored
from ips_allennlp.plugin.modules import centre_and_spread
from ips_allennlp.plugin.modules.adapted_transformer import AdaptedTransformer
from ips_allennlp.runtime.exported import Adapter

# GELU is never below this, so its outputs less this are rounded without a sign.
_LEAST_GELU = -0.17
# Each layer's centre and spread of inputs, by its name.
Statistics = dict[str, tuple[numpy.ndarray, numpy.ndarray]]


def export_adapter(
    name: str, embedder: AdaptedTransformer, example: torch.Tensor, weights: Mapping[str, Stored]
) -> tuple[Adapter, dict[str, onnx.ModelProto]]:
    """`example` is the pieces of a few sentences, which show the range of each layer's inputs."""
    adapter = Adapter(
        name,
        embedder.base.pinned(),
        len(embedder.layers),
        *embedder.marks,
        window=embedder.window,
        first_position=embedder.config["pad_token_id"] + 1,
    )
    statistics = _statistics(embedder, example)
    return adapter, {
        adapter.learnt_graph: _learnt(f"embedder.token_embedder_{name}.", weights, statistics),
        adapter.graph: _Layers(embedder, statistics).model(),
    }


def _statistics(embedder: AdaptedTransformer, example: torch.Tensor) -> Statistics:
    statistics: Statistics = {}
    for name, rows in embedder.linear_inputs(example).items():
        centre, spread = centre_and_spread(rows.numpy())
        if name.endswith("narrow"):
            centre, spread = numpy.full_like(centre, _LEAST_GELU), numpy.ones_like(centre)
        statistics[name] = centre, spread
    return statistics


def _learnt(prefix: str, weights: Mapping[str, Stored], statistics: Statistics) -> onnx.ModelProto:
    """It has no input, and gives the adapters' matrices and the statistics."""
    graph = Builder(weights, helper.make_graph([], "ips", [], []))
    values = {
        name.removeprefix(prefix): graph.weight(name)
        for name in weights
        if name.startswith(prefix) and name.endswith((".up", ".down"))
    }
    for name, (centre, spread) in statistics.items():
        values[f"{name}.centre"], values[f"{name}.spread"] = map(graph.constant, (centre, spread))
    for name, value in values.items():
        graph.rename(value, name)
        graph.graph.output.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))
    return graph.model()


class _Layers(Builder):
    """`embedded` -> `vectors`, both (windows, pieces, width), without padding."""

    def __init__(self, embedder: AdaptedTransformer, statistics: Statistics) -> None:
        shape: list[str | int] = ["windows", "pieces", embedder.get_output_dim()]
        source, result = (
            helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)
            for name in ("embedded", "vectors")
        )
        super().__init__({}, helper.make_graph([], "ips", [source], [result]))
        self._embedder, self._statistics = embedder, statistics
        self._epsilon = embedder.config["layer_norm_eps"]
        norm = self._affine("embeddings.LayerNorm")
        states = self.op("LayerNormalization", "embedded", *norm, epsilon=self._epsilon)
        outputs = []
        for number in range(len(embedder.layers)):
            outputs.append(states := self._layer(f"layers.{number}", states))
        mix = embedder.mix.softmax(0).tolist()
        weighted = zip(outputs[-len(mix) :], mix, strict=True)
        self.rename(self.op("Sum", *(self.op("Mul", *pair) for pair in weighted)), "vectors")

    def _layer(self, layer: str, states: str) -> str:
        rounded = self._rounded(f"{layer}.query", states)
        query, key, value = (
            self.op("Add", *self._product(f"{layer}.{part}", rounded))
            for part in ("query", "key", "value")
        )
        heads = self._embedder.config["num_attention_heads"]
        mixed = self.op("MultiHeadAttention", query, key, value, num_heads=heads, **FUSED)
        states = self._residual(f"{layer}.attended", mixed, f"{layer}.attention_norm", states)
        widened = self._product(f"{layer}.widen", self._rounded(f"{layer}.widen", states))
        inner = self.op("BiasGelu", *widened, **FUSED)
        return self._residual(f"{layer}.narrow", inner, f"{layer}.output_norm", states)

    def _residual(self, linear: str, inputs: str, norm: str, states: str) -> str:
        """LayerNorm(states + W inputs + b)"""
        product, bias = self._product(linear, self._rounded(linear, inputs))
        arguments = product, states, *self._affine(norm), bias
        return self.op("SkipLayerNormalization", *arguments, epsilon=self._epsilon, **FUSED)

    def _rounded(self, linear: str, inputs: str) -> tuple[str, str, Any, Any]:
        """(x - centre) / spread as bytes, each row's largest size, and the bytes' step and zero."""
        centre, spread = self._statistics[linear]
        if linear.endswith("narrow"):
            inputs = self.op("Sub", inputs, _LEAST_GELU)
            step, zero = 1 / 255, numpy.uint8(0)
        else:
            inputs = self.op("Mul", self.op("Sub", inputs, centre), 1 / spread)
            step, zero = 1 / 127, numpy.uint8(128)
        return *self.rounded_rows(inputs, step, zero), step, zero

    def _product(self, linear: str, rounded: tuple[str, str, Any, Any]) -> tuple[str, str]:
        """W x, and the bias that is yet to be added."""
        integers, largest, step, zero = rounded
        outputs, inputs = self._embedder.get_parameter(f"{linear}.weight").shape
        weight = self._merged(f"{linear}.weight", [inputs, outputs], TensorProto.INT8)
        scale = self._merged(f"{linear}.scale", [outputs])
        product = self.op("MatMulIntegerToFloat", integers, weight, step, scale, zero, **FUSED)
        return self.op("Mul", product, largest), self._merged(f"{linear}.bias", [outputs])

    def _affine(self, norm: str) -> list[str]:
        width = self._embedder.get_output_dim()
        return [self._merged(f"{norm}.{kind}", [width]) for kind in ("weight", "bias")]

    def _merged(self, name: str, shape: list[int], kind: int = TensorProto.FLOAT) -> str:
        """A weight that the runtime supplies from its cache."""
        tensor = self.graph.initializer.add(name=name, dims=shape, data_type=kind)
        tensor.data_location = TensorProto.EXTERNAL
        tensor.external_data.add(key="location", value="merged")
        return name
