"""The heads that label arcs and tag words."""

import torch
from overrides import overrides
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, embedding

from ips_allennlp.plugin.ips._mlp import ThreeBranchMlp


def word_states(encoded: Tensor, sentence: Tensor, word: Tensor) -> Tensor:
    """(batch, words, encoding) and twice (chosen,) -> (chosen, encoding)"""
    return encoded.flatten(0, 1).index_select(0, sentence * encoded.size(1) + word)


def pair_states(encoded: Tensor, sentence: Tensor, word: Tensor, predicate: Tensor) -> Tensor:
    """(batch, words, encoding) and three times (arcs,) -> (arcs, 2 * encoding)"""
    ends = torch.stack([word, predicate], 1) + encoded.size(1) * sentence.unsqueeze(1)
    return embedding(ends, encoded.flatten(0, 1)).flatten(1)


class Labeller(nn.Module):
    """Equation 7, for the arcs that exist."""

    def __init__(
        self, encoding_dim: int, hidden_dim: int, labels: list[str], dropout: float
    ) -> None:
        super().__init__()
        self.labels = labels
        self.mlp = ThreeBranchMlp({"pair": 2 * encoding_dim}, hidden_dim, len(labels), dropout)

    @overrides(check_signature=False)
    def forward(self, encoded: Tensor, sentence: Tensor, word: Tensor, predicate: Tensor) -> Tensor:
        """(batch, words, encoding) and three times (arcs,) -> (arcs, labels)"""
        return self.mlp(self.mlp.project("pair", pair_states(encoded, sentence, word, predicate)))


class Tagger(nn.Module):
    """One of `labels` for each word: a frame, a POS tag or a lemma rule."""

    def __init__(self, encoding_dim: int, hidden_dim: int, labels: list[str]) -> None:
        super().__init__()
        self.labels = labels
        self._layers = nn.Sequential(
            nn.Linear(encoding_dim, hidden_dim),
            nn.LeakyReLU(0.1),
            nn.Linear(hidden_dim, len(labels)),
        )

    def loss(self, encoded: Tensor, targets: Tensor) -> Tensor:
        """(batch, words, encoding), (batch, up to words) -> the summed cross-entropy"""
        is_known = targets >= 0
        scores = self._layers(encoded[:, : targets.size(1)][is_known])
        return cross_entropy(scores, targets[is_known], reduction="sum")

    def right(self, encoded: Tensor, targets: Tensor) -> tuple[int, int]:
        """Likewise -> the words that it gets right, and those that have a target"""
        best = self._layers(encoded[:, : targets.size(1)]).argmax(2)
        return int((best == targets).sum()), int((targets >= 0).sum())

    @overrides(check_signature=False)
    def forward(self, encoded: Tensor) -> Tensor:
        """(..., encoding) -> (..., labels)"""
        return self._layers(encoded)
