"""Cycle repair (appendix A.1), for a whole batch at once."""

import numpy
from numpy.typing import NDArray
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components

from ips_allennlp.ips._rows import FIRST_WORD

Indices = NDArray[numpy.int64]


class CycleRepair:
    """Keeps a batch's graphs acyclic. Word w of sentence s is node `s * length + w`."""

    def __init__(self, sentences: int, length: int) -> None:
        self._length = length
        self._size = sentences * length
        self._arcs = numpy.zeros((2, 0), numpy.int64)  # (source or target, arcs)

    def step(
        self, nodes: Indices, log_probabilities: NDArray[numpy.floating]
    ) -> tuple[Indices, NDArray[numpy.bool_]]:
        """Each row's transition, and the (rows, transitions) that were refused on the way."""
        remaining = log_probabilities.copy()
        refused = numpy.zeros(remaining.shape, bool)
        transitions = remaining.argmax(1)
        while True:
            rows = numpy.flatnonzero(transitions >= FIRST_WORD)
            sources = nodes[rows] // self._length * self._length + transitions[rows] - FIRST_WORD
            proposed = numpy.stack([sources, nodes[rows]])
            rows = rows[self._weakest(proposed, remaining[rows, transitions[rows]])]
            if not len(rows):
                self._arcs = numpy.hstack([self._arcs, proposed])
                return transitions, refused
            # Step 4: each reduced arc gives way to its word's next choice.
            refused[rows, transitions[rows]] = True
            remaining[rows, transitions[rows]] = -numpy.inf
            transitions[rows] = remaining[rows].argmax(1)

    def _weakest(
        self, proposed: Indices, strengths: NDArray[numpy.floating]
    ) -> NDArray[numpy.bool_]:
        """Steps 3 and 5: reduces the least probable new arc on a cycle until no cycle is left."""
        reduced = numpy.zeros(len(strengths), bool)
        suspects, old = numpy.argsort(strengths, kind="stable"), self._arcs
        while len(suspects):
            arcs = numpy.hstack([old, proposed[:, suspects]])
            graph = coo_matrix(
                (numpy.ones(arcs.shape[1]), (arcs[0], arcs[1])), (self._size, self._size)
            )
            # An arc is on a cycle if its ends are in one strongly connected component.
            _, component = connected_components(graph, connection="strong")
            old = old[:, component[old[0]] == component[old[1]]]
            suspects = suspects[
                component[proposed[0, suspects]] == component[proposed[1, suspects]]
            ]
            # Components do not affect each other, so each loses its weakest arc in one round.
            _, weakest = numpy.unique(component[proposed[0, suspects]], return_index=True)
            reduced[suspects[weakest]] = True
            suspects = numpy.delete(suspects, weakest)
        return reduced
