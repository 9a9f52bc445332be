"""Fits an edge's confidence to the parses of the validation data, for either parser."""

import numpy
import torch
from numpy.typing import NDArray
from torch import Tensor

from ips_allennlp.core.graph import Graph
from ips_allennlp.plugin.modules._workers import from_all_workers
from ips_allennlp.runtime.decoding import fit_calibration

Features = NDArray[numpy.floating]


class Observations:
    """One task's parsed edges, each with its features and whether it was right."""

    def __init__(self) -> None:
        self._features: list[Features] = []
        self._is_right: list[bool] = []

    def add(self, features: Features, golds: list[Graph], parses: list[Graph]) -> None:
        """`features` is (edges, features), in the order of the parses and their edges."""
        self._features.append(features)
        for gold, parse in zip(golds, parses, strict=True):
            right = {edge[:3] for edge in gold.edges}
            self._is_right += (edge[:3] in right for edge in parse.edges)

    def fit(self, weights: Tensor) -> None:
        """Sets `weights` from what all workers saw, and forgets that. With nothing, they stay."""
        shares = from_all_workers((self._features, self._is_right))
        self._features, self._is_right = [], []
        if features := [part for own, _ in shares for part in own]:
            is_right = numpy.array([one for _, own in shares for one in own], bool)
            weights.copy_(torch.from_numpy(fit_calibration(numpy.concatenate(features), is_right)))
