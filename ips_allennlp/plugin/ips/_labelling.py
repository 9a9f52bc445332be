"""The head that labels arcs."""

from overrides import overrides
from torch import Tensor, nn

from ips_allennlp.plugin.ips._mlp import ThreeBranchMlp
from ips_allennlp.plugin.modules.states import pair_states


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
