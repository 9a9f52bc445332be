"""A pretrained transformer as a traced graph, with its tokenizer."""

from collections.abc import Mapping
from typing import Any

import onnx
import torch
from torch import Tensor, nn

from ips_allennlp.core.errors import ArchiveError
from ips_allennlp.plugin.export._builder import Stored
from ips_allennlp.plugin.export._tracing import traced
from ips_allennlp.runtime.exported import Pieces

TRANSFORMER = "pretrained_transformer_mismatched"
Config = Mapping[str, Any]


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
    own = {name.removeprefix(f"{prefix}."): stored for name, stored in weights.items()}

    def last_layer(ids: Tensor, mask: Tensor) -> dict[str, Tensor]:
        """Twice (windows, pieces) -> (windows, pieces, width)"""
        return {"vectors": transformer(input_ids=ids, attention_mask=mask)[0]}

    # The example has padding, or the trace would take a short cut that ignores the mask.
    mask = torch.tensor([[1, 1, 1, 1, 1], [1, 1, 1, 0, 0]])
    graph = traced(transformer, last_layer, {"ids": 3 * mask, "mask": mask}, own)
    return pieces, graph, tokenizer.to_str()
