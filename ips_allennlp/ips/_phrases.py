"""The head that finds where each argument's phrase starts and ends."""

import torch
from overrides import overrides
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

# Edges that are further from the head word than this share one learnt distance.
_FURTHEST = 15


class PhraseFinder(nn.Module):
    """From an arc, points at the first and at the last word of its argument."""

    def __init__(self, encoding_dim: int, size: int) -> None:
        super().__init__()
        self.arc = nn.Sequential(
            nn.Linear(2 * encoding_dim, 2 * size), nn.LeakyReLU(0.1), nn.Linear(2 * size, 2 * size)
        )
        self.edge = nn.Sequential(nn.Linear(encoding_dim, 2 * size), nn.LeakyReLU(0.1))
        self.distances = nn.Linear(2 * size, 2 * (_FURTHEST + 1))

    @overrides(check_signature=False)
    def forward(self, encoded: Tensor, sentence: Tensor, word: Tensor, predicate: Tensor) -> Tensor:
        """(batch, words, encoding) and three times (arcs,) -> (arcs, start and end, words)"""
        arcs = self.arc(torch.cat([encoded[sentence, word], encoded[sentence, predicate]], 1))
        # (arcs, words, 2, size)
        edges = self.edge(encoded).unflatten(2, (2, -1)).index_select(0, sentence)
        scores = (edges * arcs.unflatten(1, (1, 2, -1))).sum(3).transpose(1, 2)
        distances = (torch.arange(encoded.size(1), device=word.device) - word[:, None, None]).abs()
        by_distance = self.distances(arcs).unflatten(1, (2, -1))
        return scores + by_distance.gather(2, distances.clamp(max=_FURTHEST).expand_as(scores))

    def loss(self, encoded: Tensor, mask: Tensor, phrases: Tensor) -> Tensor:
        """`phrases` is (arcs, 5) as [sentence, word, predicate, first word, last word]."""
        sentence, word, predicate = phrases[:, :3].unbind(1)
        places = torch.arange(mask.size(1), device=mask.device)
        # A phrase holds its head word: (arcs, 2, words)
        is_open = torch.stack([places <= word[:, None], places >= word[:, None]], 1)
        is_open &= mask[sentence].unsqueeze(1)
        scores = self(encoded, sentence, word, predicate).masked_fill(~is_open, -torch.inf)
        return cross_entropy(scores.flatten(0, 1), phrases[:, 3:].flatten(), reduction="sum")
