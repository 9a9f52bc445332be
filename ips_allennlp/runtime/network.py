"""The decoder's questions about one batch, put to a model's graphs on either back end.

A graph is a function from named arrays to named arrays. `plugin/ips/graphs.py` defines them.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy
from overrides import overrides

from ips_allennlp.runtime import decoding
from ips_allennlp.runtime.decoding import FIRST_WORD

Arrays = dict[str, Any]
# Takes a graph's name and arrays, of which the graph reads those that it needs.
RunGraph = Callable[[str, Arrays], Arrays]


class NetworkScores(decoding.Scores):
    """`encoded` is what the graph `encoder` gave, with the batch's `lengths` and `kinds`.

    Rows are scored `pairs_at_once` pairs of words at a time. What passes between graphs may be
    the back end's own tensors, and `as_array` turns what the decoder reads into NumPy's.
    """

    def __init__(
        self,
        run: RunGraph,
        encoded: Arrays,
        tasks: Mapping[str, int],
        pairs_at_once: int,
        as_array: Callable[[Any], numpy.ndarray] = numpy.asarray,
    ) -> None:
        self._run, self._encoded, self._numbers, self._as_array = run, encoded, tasks, as_array
        self._width = FIRST_WORD + len(encoded["kinds"])
        self._chunk = max(1, pairs_at_once // self._width)
        self._task, self._prepared = "", encoded

    def _of(self, task: str) -> Arrays:
        """All that is the same at every step. Only the latest task's is kept."""
        if task != self._task:
            own = self._run(f"task.{self._numbers[task]}", self._encoded)
            self._task, self._prepared = task, {**self._encoded, **own}
        return self._prepared

    @overrides(check_signature=False)
    def tags(self, name: str) -> numpy.ndarray:
        return self._as_array(self._encoded[name])

    @overrides(check_signature=False)
    def frames(self, task: str) -> numpy.ndarray:
        return self._as_array(self._of(task)["frames"])

    @overrides(check_signature=False)
    def transitions(self, task: str, rows: decoding.Rows) -> numpy.ndarray:
        by_row = {**rows._asdict(), "selected": rows.selected(self._width)}
        chunks = (
            {name: array[start : start + self._chunk] for name, array in by_row.items()}
            for start in range(0, len(rows.word), self._chunk)
        )
        return numpy.vstack([self.head(task, "step", **chunk) for chunk in chunks])

    @overrides(check_signature=False)
    def head(self, task: str, name: str, **indices: numpy.ndarray) -> numpy.ndarray:
        outputs = self._run(f"{name}.{self._numbers[task]}", {**self._of(task), **indices})
        return self._as_array(outputs["scores"])


class JointNetwork:
    """Likewise for the joint parser, each of whose other graphs has the one output `scores`."""

    def __init__(
        self,
        run: RunGraph,
        encoded: Arrays,
        as_array: Callable[[Any], Any] = numpy.asarray,
    ) -> None:
        self._run, self._encoded, self._as_array = run, encoded, as_array

    def given(self, name: str) -> Any:
        return self._as_array(self._encoded[name])

    def call(self, graph: str, **arrays: Any) -> Any:
        return self._as_array(self._run(graph, {**self._encoded, **arrays})["scores"])

    def tags(self, name: str) -> Any:
        return self.given(name)

    def head(self, task: str, name: str, **indices: numpy.ndarray) -> Any:
        return self.call(name, **indices)
