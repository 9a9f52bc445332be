"""Encoders of the partial graph: g in equation 4. All tasks share one."""

import torch
from allennlp.common import Registrable
from overrides import overrides
from torch import Tensor, nn
from torch.nn.functional import embedding

from ips_allennlp.plugin.ips._rows import NULL, ROOT, Rows
from ips_allennlp.plugin.modules.bilstm import PaddedBiLstm


class StateEncoder(nn.Module, Registrable):
    """The model passes `embedding_dim` and `encoding_dim`, the sizes of u(w) and h(w)."""

    output_dim: int
    # Whether a state costs enough for the empty rows of a sentence to share theirs.
    is_costly = True

    def prepare(self, embedded: Tensor, candidates: Tensor) -> Tensor:
        """What `forward` needs, from u (batch, words, _) and h (batch, transitions, _)."""
        raise NotImplementedError

    @overrides(check_signature=False)
    def forward(self, prepared: Tensor, rows: Rows, real: Tensor) -> Tensor:
        """(rows, transitions or 1, output_dim). `real` masks (batch, transitions)."""
        raise NotImplementedError


@StateEncoder.register("row_lstm")
class RowLstm(StateEncoder):
    """The paper's BiLSTM over a word's row of the graph."""

    def __init__(self, embedding_dim: int, encoding_dim: int, hidden_size: int) -> None:
        super().__init__()
        self.output_dim = 2 * hidden_size
        self.lstm = PaddedBiLstm(embedding_dim, hidden_size)
        self.root = nn.Parameter(0.1 * torch.randn(embedding_dim))
        self.none = nn.Parameter(0.1 * torch.randn(embedding_dim))
        self.null = nn.Parameter(0.1 * torch.randn(self.output_dim))

    @overrides
    def prepare(self, embedded: Tensor, candidates: Tensor) -> Tensor:
        # (batch, 1 + words, embedding)
        return torch.cat([self.root.expand(embedded.size(0), 1, -1), embedded], 1)

    @overrides(check_signature=False)
    def forward(self, prepared: Tensor, rows: Rows, real: Tensor) -> Tensor:
        # Equation 1: (rows, 1 + words, embedding)
        cells = torch.where(
            rows.selected[:, ROOT:, None], prepared.index_select(0, rows.sentence), self.none
        )
        states = self.lstm(cells, real[rows.sentence, ROOT:])
        # Equation 2: (rows, transitions, output)
        return torch.cat([self.null.expand(states.size(0), 1, -1), states], 1)


@StateEncoder.register("predicate_sum")
class PredicateSum(StateEncoder):
    """One vector a row: the sum of the predicates that the word has selected."""

    is_costly = False

    def __init__(self, embedding_dim: int, encoding_dim: int, output_dim: int) -> None:
        super().__init__()
        self.output_dim = output_dim
        self.projection = nn.Linear(encoding_dim, output_dim)

    @overrides
    def prepare(self, embedded: Tensor, candidates: Tensor) -> Tensor:
        # (batch, transitions, output)
        return self.projection(candidates)

    @overrides(check_signature=False)
    def forward(self, prepared: Tensor, rows: Rows, real: Tensor) -> Tensor:
        chosen = rows.chosen()  # (rows, arcs)
        places = rows.sentence.unsqueeze(1) * prepared.size(1) + chosen
        predicates = embedding(places, prepared.flatten(0, 1)) * (chosen != NULL).unsqueeze(2)
        return predicates.sum(1, keepdim=True)  # (rows, 1, output)
