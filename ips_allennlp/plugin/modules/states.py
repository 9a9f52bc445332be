"""The encoder's states of chosen words."""

import torch
from torch import Tensor
from torch.nn.functional import embedding


def word_states(encoded: Tensor, sentence: Tensor, word: Tensor) -> Tensor:
    """(batch, words, encoding) and twice (chosen,) -> (chosen, encoding)"""
    return encoded.flatten(0, 1).index_select(0, sentence * encoded.size(1) + word)


def pair_states(encoded: Tensor, sentence: Tensor, word: Tensor, predicate: Tensor) -> Tensor:
    """(batch, words, encoding) and three times (arcs,) -> (arcs, 2 * encoding)"""
    ends = torch.stack([word, predicate], 1) + encoded.size(1) * sentence.unsqueeze(1)
    return embedding(ends, encoded.flatten(0, 1)).flatten(1)
