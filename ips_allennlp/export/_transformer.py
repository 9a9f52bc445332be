"""A pretrained transformer as a traced graph, with its tokenizer."""

import io
import warnings
from collections.abc import Mapping
from typing import Any

import onnx
import torch
from onnx import helper
from overrides import overrides
from torch import Tensor, nn

from ips_allennlp.backends import Pieces
from ips_allennlp.errors import ArchiveError
from ips_allennlp.export._builder import OPSET, WIDE, Builder, Stored
from ips_allennlp.export._encoder import Config


class _LastLayer(nn.Module):
    def __init__(self, transformer: nn.Module) -> None:
        super().__init__()
        self.inner = transformer

    @overrides(check_signature=False)
    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        """Twice (windows, pieces) -> (windows, pieces, width)"""
        return self.inner(input_ids=ids, attention_mask=mask)[0]


def export_transformer(
    name: str, config: Config, model: nn.Module, indexer: Any, weights: Mapping[str, Stored]
) -> tuple[Pieces, onnx.ModelProto, str]:
    """The embedder `name`: how it is fed, its graph, and its tokenizer as JSON."""
    # AllenNLP has no public way from an indexer to its tokenizer.
    splitter = indexer._allennlp_tokenizer  # noqa: SLF001
    if not splitter.tokenizer.is_fast:
        raise ArchiveError("its transformer's tokenizer is not one of the `tokenizers` library")
    if not config.get("last_layer_only", True):
        raise ArchiveError("the runtime does not mix a transformer's layers (last_layer_only)")
    tokenizer = type(splitter.tokenizer.backend_tokenizer).from_str(
        splitter.tokenizer.backend_tokenizer.to_str()
    )
    tokenizer.no_padding()
    tokenizer.no_truncation()
    start, end = (
        tuple(token.text_id for token in tokens)
        for tokens in (splitter.single_sequence_start_tokens, splitter.single_sequence_end_tokens)
    )
    prefix = f"embedder.token_embedder_{name}._matched_embedder.transformer_model"
    transformer: Any = model.get_submodule(prefix)
    positions = getattr(transformer.config, "max_position_embeddings", 2**30)
    limit = config.get("max_length") or min(splitter.tokenizer.model_max_length, positions)
    pieces = Pieces(
        name,
        start,
        end,
        window=limit - len(start) - len(end),
        is_windowed=bool(config.get("max_length")),
        first_only=config.get("sub_token_mode") == "first",
    )
    return pieces, _with_weights(_traced(transformer), prefix, weights), tokenizer.to_str()


def _traced(transformer: nn.Module) -> onnx.ModelProto:
    """A graph that takes the weights as inputs."""
    # The example has padding, or the trace would take a short cut that ignores the mask.
    mask = torch.tensor([[1, 1, 1, 1, 1], [1, 1, 1, 0, 0]])
    options: dict[str, Any] = {"dynamo": False} if torch.__version__ >= "2.5" else {}
    stream: Any = io.BytesIO()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            torch.onnx.export(
                _LastLayer(transformer).eval(),
                (3 * mask, mask),
                stream,
                export_params=False,
                do_constant_folding=False,
                opset_version=OPSET,
                input_names=["ids", "mask"],
                output_names=["vectors"],
                dynamic_axes={
                    name: {0: "windows", 1: "pieces"} for name in ("ids", "mask", "vectors")
                },
                **options,
            )
    except RuntimeError as error:
        cause = " ".join(str(error).split())[:300]
        raise ArchiveError(f"torch cannot write its transformer as ONNX: {cause}") from None
    return onnx.load_from_string(stream.getvalue())


def _with_weights(
    traced: onnx.ModelProto, prefix: str, weights: Mapping[str, Stored]
) -> onnx.ModelProto:
    source = traced.graph
    graph = Builder(
        weights, helper.make_graph([], "ips", source.input[:2], source.output, source.initializer)
    )
    fixed = {one.name for one in source.input[2:]}
    for name in sorted(fixed):
        value = graph.weight(prefix + name.removeprefix("inner"))
        graph.graph.node.append(helper.make_node("Identity", [value], [name]))
    for node in source.node:
        if node.op_type == "Transpose" and node.input[0] in fixed:
            fixed.update(node.output)
        if node.op_type == "MatMul" and node.input[1] in fixed:
            node.name = WIDE + node.name
        graph.graph.node.append(node)
    return graph.model()
