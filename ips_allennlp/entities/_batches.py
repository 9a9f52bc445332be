"""Windows as the coreference network's arrays, and its scores back by window."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Protocol

import numpy
from numpy.typing import NDArray

from ips_allennlp.entities._windows import Indices, Window

# What the network gives for a window's candidates. `CoreferenceModel.scores` describes it.
Scores = Mapping[str, NDArray[numpy.floating]]


class WindowScorer(Protocol):
    """A coreference model, on either back end."""

    def scores(self, windows: Sequence[Window]) -> list[Scores]:
        """For one batch."""


def batched(windows: Sequence[Window], width: int) -> dict[str, Indices]:
    """The arguments of `CoreferenceModel.scores`, for windows that are padded to `width` words."""
    kinds = numpy.zeros((len(windows), width, windows[0].kinds.shape[1]), numpy.int64)
    names = numpy.zeros((len(windows), width), numpy.int64)
    for row, window in enumerate(windows):
        kinds[row, : len(window.kinds)] = window.kinds
        names[row, : len(window.names)] = window.names
    return {
        "kinds": kinds,
        "names": names,
        "lengths": numpy.array([max(1, len(window.kinds)) for window in windows], numpy.int64),
        "words": numpy.concatenate(
            [one.places + at * width for at, one in enumerate(windows)], dtype=numpy.int64
        ),
        "slots": numpy.concatenate([window.edges for window in windows], dtype=numpy.int64),
    }


def by_window(windows: Sequence[Window], scores: Scores) -> list[Scores]:
    bounds = pairwise(accumulate((len(window.candidates) for window in windows), initial=0))
    return [{name: own[start:end] for name, own in scores.items()} for start, end in bounds]
