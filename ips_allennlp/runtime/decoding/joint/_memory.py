"""Stack LSTMs (Dyer et al. 2015) and the vectors of partial parses, for a whole batch.

A stack is a pointer to a node, and a node is one LSTM step from its parent. `push` and `pop`
only move pointers and note new nodes. `states` then computes all noted nodes together, a
depth at a time: one step's nodes in decoding, and a whole batch's in training.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import Any, Protocol

import numpy

# NumPy's in decoding, and torch's in training.
Array = Any
EMPTY = 0
STACKS = ("syntactic", "semantic", "buffer", "history")
# The three uses of composition.
SYNTACTIC, SEMANTIC, SENSE = range(3)


class Network(Protocol):
    """A batch that has been encoded. `plugin/joint/_network.py` defines the graphs."""

    def given(self, name: str) -> Array:
        """An output of the graph `encoder`."""

    def call(self, graph: str, **arrays: Array) -> Array:
        """The result of another graph, which also reads those outputs."""


class Table:
    """Rows that are only ever added to. Training has a subclass that keeps their gradients."""

    def __init__(self, rows: Array) -> None:
        self.rows, self.size = rows, len(rows)

    def append(self, parts: Sequence[Array]) -> None:
        for part in parts:
            start, self.size = self.size, self.size + len(part)
            # Doubling keeps decoding linear in the sentence's length.
            if self.size > len(self.rows):
                earlier = self.rows[:start]
                self.rows = numpy.empty((2 * self.size, part.shape[1]), earlier.dtype)
                self.rows[:start] = earlier
            self.rows[start : self.size] = part

    def take(self, rows: list[int]) -> Array:
        return self.rows_of(self.rows, rows)

    @staticmethod
    def rows_of(array: Array, rows: list[int]) -> Array:
        return array.take(rows, 0)

    @staticmethod
    def split(array: Array, sizes: list[int]) -> Sequence[Array]:
        return [array[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]


class Items:
    """A batch's words, and the partial parses composed from them, computed when first needed."""

    def __init__(self, network: Network, words: Table) -> None:
        self._network, self._table = network, words
        self._rows = list(range(words.size))
        self._noted: list[tuple[int, int, int, int]] = []

    def compose(self, use: int, head: int, dependent: int, label: int) -> int:
        self._noted.append((use, label, head, dependent))
        return len(self._rows) + len(self._noted) - 1

    def vectors(self, items: list[int]) -> Array:
        if self._noted:
            self._compute_noted()
        return self._table.take([self._rows[item] for item in items])

    def _compute_noted(self) -> None:
        noted, table = dict(enumerate(self._noted, len(self._rows))), self._table
        self._noted = []
        self._rows += [0] * len(noted)
        depth_of: dict[int, int] = {}
        levels: dict[int, list[int]] = defaultdict(list)
        for item, (_, _, head, dependent) in noted.items():
            depth_of[item] = max(depth_of.get(head, -1), depth_of.get(dependent, -1)) + 1
            levels[depth_of[item]].append(item)

        sizes = list(map(len, levels.values()))
        ordered = [noted[item][:2] for level in levels.values() for item in level]
        uses, labels = numpy.array(ordered, numpy.int64).T
        terms = table.split(self._network.call("labels", use=uses, label=labels), sizes)
        for level, use, term in zip(levels.values(), Table.split(uses, sizes), terms, strict=True):
            ends = table.take([self._rows[end] for item in level for end in noted[item][2:]])
            for row, item in enumerate(level, table.size):
                self._rows[item] = row
            ends = ends.reshape(len(level), -1)
            table.append([self._network.call("compose", use=use, ends=ends, terms=term)])


class Stacks:
    """Any number of stacks over one LSTM, which `step` runs. `vectors` gives those of items."""

    def __init__(
        self, step: Callable[..., Array], empty: Table, vectors: Callable[[list[int]], Array]
    ) -> None:
        self._step, self._states, self._vectors = step, empty, vectors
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

    def states(self, stacks: Sequence[int]) -> Array:
        """(stacks, state)"""
        if len(self._rows) < len(self._parents):
            self._compute_new_nodes()
        return self._states.take([self._rows[stack] for stack in stacks])

    def _compute_new_nodes(self) -> None:
        table, depth_of = self._states, dict[int, int]()
        levels: dict[int, list[int]] = defaultdict(list)
        for node in range(len(self._rows), len(self._parents)):
            depth_of[node] = depth_of.get(self._parents[node], -1) + 1
            levels[depth_of[node]].append(node)
        ordered = [node for level in levels.values() for node in level]
        self._rows += [0] * len(ordered)
        for row, node in enumerate(ordered, table.size):
            self._rows[node] = row

        vectors = self._vectors([self._items[node] for node in ordered])
        items = table.split(vectors, list(map(len, levels.values())))
        computed: list[Array] = []
        for depth, level in levels.items():
            parents = [self._rows[self._parents[node]] for node in level]
            if depth:
                # Every parent is in the level before, so the whole table need not be touched.
                first = self._rows[levels[depth - 1][0]]
                states = table.rows_of(computed[-1], [row - first for row in parents])
            else:
                states = table.take(parents)
            computed.append(self._step(pushed=items[depth], states=states))
        table.append(computed)


class Memory:
    """What a batch's sentences share. The items of `history` are the actions."""

    def __init__(self, network: Network, table: type[Table] = Table) -> None:
        self.network = network
        self.items = Items(network, table(network.given("items")))
        actions = table(network.given("action_vectors"))
        self.syntactic, self.semantic, self.buffer, self.history = (
            Stacks(
                partial(network.call, f"push_{name}"),
                table(network.given(f"empty_{name}")),
                actions.take if name == "history" else self.items.vectors,
            )
            for name in STACKS
        )

    def hidden(self, snapshots: Sequence[tuple[int, ...]], history: Array = None) -> Array:
        """y_t: (states, hidden). Training has a faster way to the states of the `history`."""
        numbers = numpy.array(snapshots, numpy.int64)
        states = {"history": history}
        for name, pointers in zip(STACKS, numbers.T, strict=False):
            if states.get(name) is None:
                states[name] = getattr(self, name).states(pointers.tolist())
        return self.network.call("hidden", **states, features=numbers[:, len(STACKS) :])
