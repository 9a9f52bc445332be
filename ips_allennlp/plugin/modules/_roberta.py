"""RoBERTa's encoder with low-rank adapters (Hu et al. 2021), on pieces without padding.

The `transformers` library's own pads every sentence to the batch's longest in all its layers.
`runtime/merging.py` maps the names of submodules here to those of its weights.
"""

from collections.abc import Mapping
from typing import Any

import torch
from overrides import overrides
from torch import Tensor, nn
from torch.nn import functional

from ips_allennlp.plugin.modules._integers import IntegerLinear

_BYTES = 256


class AdaptedLinear(nn.Module):
    """W x + b + B A x, of which only `down` (A) and `up` (B) learn. Rank 0 has neither."""

    def __init__(self, inputs: int, outputs: int, rank: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.empty(outputs, inputs))
        self.bias = nn.Parameter(torch.empty(outputs))
        self.in_integers: IntegerLinear | None = None
        self.down = self.up = None
        if rank:
            bound = inputs**-0.5
            self.down = nn.Parameter(torch.empty(rank, inputs).uniform_(-bound, bound))
            self.up = nn.Parameter(torch.zeros(outputs, rank))

    @overrides(check_signature=False)
    def forward(self, inputs: Tensor) -> Tensor:
        """(pieces, inputs) -> (pieces, outputs)"""
        if self.training and self.in_integers is not None and inputs.is_cpu:
            outputs = self.in_integers(inputs)
        else:
            outputs = functional.linear(inputs, self.weight, self.bias)
        if self.down is None or self.up is None:
            return outputs
        # Under mixed precision, an operation in place does not convert its own arguments.
        return outputs.addmm_(inputs @ self.down.T, self.up.T.to(outputs.dtype))


class Layer(nn.Module):
    def __init__(self, config: Mapping[str, Any], rank: int, dropout: float) -> None:
        super().__init__()
        width, inner = config["hidden_size"], config["intermediate_size"]
        self.query, self.key, self.value, self.attended = (
            AdaptedLinear(width, width, rank) for _ in range(4)
        )
        self.widen = AdaptedLinear(width, inner, rank)
        self.narrow = AdaptedLinear(inner, width, rank)
        self.attention_norm, self.output_norm = (
            nn.LayerNorm(width, config["layer_norm_eps"]) for _ in range(2)
        )
        self._heads = config["num_attention_heads"]
        self._dropped_bytes = min(round(_BYTES * dropout), _BYTES - 1)

    @overrides(check_signature=False)
    def forward(self, states: Tensor, grid: Tensor, is_filled: Tensor, cells: Tensor) -> Tensor:
        """(pieces, width) -> (pieces, width). `Packed` explains the other arguments."""
        # Each is (windows, heads, longest, width / heads).
        query, key, value = (
            part(states)
            .index_select(0, grid.flatten())
            .view(*grid.shape, self._heads, -1)
            .transpose(1, 2)
            for part in (self.query, self.key, self.value)
        )
        mixed = _attention(query, key, value, is_filled[:, None, None])
        mixed = mixed.transpose(1, 2).reshape(-1, states.size(1)).index_select(0, cells)
        states = self.attention_norm(self._with_dropout(states, self.attended(mixed)))
        inner = functional.gelu(self.widen(states))
        return self.output_norm(self._with_dropout(states, self.narrow(inner)))

    def _with_dropout(self, states: Tensor, update: Tensor) -> Tensor:
        """states + dropout(update). torch's own draws eight random bytes a unit, and this one."""
        if not (self.training and self._dropped_bytes):
            return states + update
        bits = states.new_empty(states.numel() // 8 + 1, dtype=torch.long).random_(-(2**63), None)
        drawn = bits.view(torch.uint8)[: states.numel()].view_as(update)
        kept = drawn.to(update.dtype).ge_(self._dropped_bytes)
        scale = _BYTES / (_BYTES - self._dropped_bytes)
        return torch.addcmul(states, update, kept, value=scale)


def _attention(query: Tensor, key: Tensor, value: Tensor, is_seen: Tensor) -> Tensor:
    """softmax(Q Kᵀ / √d) V, over the keys that `is_seen`, which is (windows, 1, 1, longest)."""
    if query.dtype != torch.bfloat16 or not query.is_cpu:
        return functional.scaled_dot_product_attention(query, key, value, is_seen)
    # In this precision, the CPU's fused kernel takes several times as long over its gradients.
    scores = query @ key.mT * query.size(3) ** -0.5  # (windows, heads, longest, longest)
    return scores.masked_fill(~is_seen, -torch.inf).softmax(3) @ value


class Embeddings(nn.Module):
    def __init__(self, config: Mapping[str, Any]) -> None:
        super().__init__()
        width = config["hidden_size"]
        self.word_embeddings, self.position_embeddings, self.token_type_embeddings = (
            nn.Embedding.from_pretrained(torch.empty(config[rows], width))
            for rows in ("vocab_size", "max_position_embeddings", "type_vocab_size")
        )
        self.LayerNorm = nn.LayerNorm(width, config["layer_norm_eps"])
        self._first_position = config["pad_token_id"] + 1

    @overrides(check_signature=False)
    def forward(self, ids: Tensor, positions: Tensor) -> Tensor:
        """Twice (pieces,) -> (pieces, width)"""
        places = self.position_embeddings(positions + self._first_position)
        kind = self.token_type_embeddings.weight[0]
        return self.LayerNorm(self.word_embeddings(ids) + places + kind)
