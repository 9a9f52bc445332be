"""The head that finds where each argument's phrase starts and ends."""

import torch
from overrides import overrides
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from ips_allennlp.plugin.modules.states import pair_states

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
        arcs = self.arc(pair_states(encoded, sentence, word, predicate))
        edges = self.edge(encoded)
        distances = (torch.arange(encoded.size(1), device=word.device) - word.unsqueeze(1)).abs()
        distances = distances.masked_fill(distances > _FURTHEST, _FURTHEST)  # (arcs, words)
        sides = []
        for arc, edge, by_distance in zip(
            arcs.chunk(2, 1), edges.chunk(2, 2), self.distances(arcs).chunk(2, 1), strict=True
        ):
            # (arcs, words, size) @ (arcs, size, 1)
            scores = (edge.index_select(0, sentence) @ arc.unsqueeze(2)).squeeze(2)
            sides.append(scores + by_distance.gather(1, distances))
        return torch.stack(sides, 1)

    def loss(self, encoded: Tensor, mask: Tensor, phrases: Tensor) -> Tensor:
        """`phrases` is (arcs, 5) as [sentence, word, predicate, first word, last word]."""
        sentence, word, predicate = phrases[:, :3].unbind(1)
        places = torch.arange(mask.size(1), device=mask.device)
        # A phrase holds its head word: (arcs, 2, words)
        is_open = torch.stack([places <= word[:, None], places >= word[:, None]], 1)
        is_open &= mask[sentence].unsqueeze(1)
        scores = self(encoded, sentence, word, predicate).masked_fill(~is_open, -torch.inf)
        return cross_entropy(scores.flatten(0, 1), phrases[:, 3:].flatten(), reduction="sum")
