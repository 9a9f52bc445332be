"""Stack LSTMs (Dyer et al. 2015) for a whole batch.

A stack is a pointer to a node, and a node is one LSTM step from its parent. `push` and `pop`
only move pointers and note new nodes. `summary` then computes all noted nodes together, a
depth at a time: one step's nodes in decoding, and a whole batch's in training.
"""

from collections import defaultdict
from collections.abc import Callable

import torch
from overrides import overrides
from torch import Tensor, nn

EMPTY = 0


class Table:
    """Rows that are only ever added to."""

    def __init__(self, rows: Tensor) -> None:
        self._rows = rows
        self.size = len(rows)

    def append(self, rows: Tensor) -> None:
        end = self.size + len(rows)
        rows = rows.to(self._rows.dtype)
        if torch.is_grad_enabled():
            self._rows = torch.cat([self._rows[: self.size], rows])
        else:
            # Doubling keeps decoding linear in the sentence's length.
            if end > len(self._rows):
                self._rows = torch.cat([self._rows, self._rows.new_empty(end, rows.size(1))])
            self._rows[self.size : end] = rows
        self.size = end

    def take(self, rows: list[int]) -> Tensor:
        return take(self._rows, rows)


def take(tensor: Tensor, rows: list[int]) -> Tensor:
    return tensor.index_select(0, torch.tensor(rows, dtype=torch.long, device=tensor.device))


class StackLstm(nn.Module):
    """The weights. A state is each layer's h and c side by side, with the top layer's h last."""

    def __init__(self, input_size: int, hidden_size: int, num_layers: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(input_size, hidden_size, num_layers, batch_first=True)
        self.empty = nn.Parameter(torch.zeros(1, 2 * num_layers * hidden_size))

    @overrides(check_signature=False)
    def forward(self, items: Tensor, states: Tensor) -> Tensor:
        """One push: (nodes, input), (nodes, state) -> (nodes, state)"""
        parts = states.split(self.lstm.hidden_size, 1)
        pushed = []
        for layer, weights in enumerate(self.lstm.all_weights):
            items, cell = torch.lstm_cell(items, (parts[2 * layer + 1], parts[2 * layer]), *weights)
            pushed += [cell, items]
        return torch.cat(pushed, 1)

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


class Stacks:
    """Any number of stacks over one `StackLstm`. `items` turns item numbers into vectors."""

    def __init__(self, lstm: StackLstm, items: Callable[[list[int]], Tensor]) -> None:
        self._lstm = lstm
        self._vectors = items
        self._states = Table(lstm.empty)
        self._parents = [EMPTY]
        self._items = [-1]
        self._rows = [0]  # of each computed node, in `_states`

    def push(self, stack: int, item: int) -> int:
        self._parents.append(stack)
        self._items.append(item)
        return len(self._parents) - 1

    def pop(self, stack: int) -> tuple[int, int]:
        """The stack without its top, and the item that was on top."""
        return self._parents[stack], self._items[stack]

    def summary(self, stacks: list[int]) -> Tensor:
        """(stacks, hidden)"""
        self._compute_new_nodes()
        states = self._states.take([self._rows[stack] for stack in stacks])
        return states[:, -self._lstm.lstm.hidden_size :]

    def _compute_new_nodes(self) -> None:
        depth_of: dict[int, int] = {}
        levels: dict[int, list[int]] = defaultdict(list)
        for node in range(len(self._rows), len(self._parents)):
            depth_of[node] = depth_of.get(self._parents[node], -1) + 1
            levels[depth_of[node]].append(node)
        if not levels:
            return
        ordered = [node for level in levels.values() for node in level]
        self._rows += [0] * len(ordered)
        for row, node in enumerate(ordered, self._states.size):
            self._rows[node] = row

        items = self._vectors([self._items[node] for node in ordered]).split(
            list(map(len, levels.values()))
        )
        computed: list[Tensor] = []
        for depth, level in levels.items():
            parents = [self._rows[self._parents[node]] for node in level]
            if depth:
                # Every parent is in the level before, so the whole table need not be touched.
                first = self._rows[levels[depth - 1][0]]
                states = take(computed[-1], [row - first for row in parents])
            else:
                states = self._states.take(parents)
            computed.append(self._lstm(items[depth], states))
        self._states.append(torch.cat(computed))
