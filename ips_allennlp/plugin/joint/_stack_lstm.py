"""The weights of a stack LSTM, and the table that keeps its states' gradients."""

from collections.abc import Sequence

import torch
from overrides import overrides
from torch import Tensor, nn
from torch.nn.functional import linear

from ips_allennlp.runtime.decoding.joint import Table


class TensorTable(Table):
    @overrides(check_signature=False)
    def append(self, parts: Sequence[Tensor]) -> None:
        self.rows = torch.cat([self.rows, *(part.to(self.rows.dtype) for part in parts)])
        self.size = len(self.rows)

    @staticmethod
    @overrides(check_signature=False)
    def rows_of(array: Tensor, rows: list[int]) -> Tensor:
        return array.index_select(0, torch.tensor(rows, dtype=torch.long, device=array.device))

    @staticmethod
    @overrides(check_signature=False)
    def split(array: Tensor, sizes: list[int]) -> Sequence[Tensor]:
        return array.split(sizes)


class StackLstm(nn.Module):
    """A state is each layer's c and h side by side, with the top layer's h last."""

    def __init__(self, input_size: int, hidden_size: int, num_layers: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(input_size, hidden_size, num_layers, batch_first=True)
        self.empty = nn.Parameter(torch.zeros(1, 2 * num_layers * hidden_size))

    @overrides(check_signature=False)
    def forward(self, pushed: Tensor, states: Tensor) -> Tensor:
        """One push: (nodes, input), (nodes, state) -> (nodes, state)"""
        parts, size, after = states.split(self.lstm.hidden_size, 1), self.lstm.hidden_size, []
        for layer in range(self.lstm.num_layers):
            names = "weight_ih", "bias_ih", "weight_hh", "bias_hh"
            own = [getattr(self.lstm, f"{name}_l{layer}") for name in names]
            # It is spelt out, since an exported `lstm_cell` would round by the whole batch.
            gates = linear(pushed, *own[:2]) + linear(parts[2 * layer + 1], *own[2:])
            taken, kept, _, shown = gates.sigmoid().split(size, 1)
            cell = kept * parts[2 * layer] + taken * gates[:, 2 * size : 3 * size].tanh()
            after += [cell, pushed := shown * cell.tanh()]
        return torch.cat(after, 1)

    def summaries_of_prefixes(self, items: Tensor) -> Tensor:
        """For a stack that is never popped: its summary before each of (batch, steps, input)."""
        # (cell or hidden, layers, batch, hidden)
        start = (
            self.empty.view(-1, 2, 1, self.lstm.hidden_size)
            .transpose(0, 1)
            .expand(-1, -1, len(items), -1)
        )
        outputs, _ = self.lstm(items, (start[1].contiguous(), start[0].contiguous()))
        return torch.cat([start[1, -1].unsqueeze(1), outputs[:, :-1]], 1)
