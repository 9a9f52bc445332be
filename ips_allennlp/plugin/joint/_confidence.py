"""The chance that an arc is right, from how sure the parser was of the actions that led to it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy
import torch
from overrides import overrides
from torch import Tensor, nn

from ips_allennlp.core.graph import ROLES, SYNTAX, Graph, Sentence
from ips_allennlp.plugin.modules.calibration import Features, Observations
from ips_allennlp.runtime.decoding import calibrated, uncalibrated
from ips_allennlp.runtime.transitions import Kind, State

_TASKS = (SYNTAX, ROLES)
_FEATURES = 4
_BUILDS = {
    SYNTAX: (Kind.S_LEFT, Kind.S_LEFT_ROOT, Kind.S_RIGHT),
    ROLES: (Kind.M_LEFT, Kind.M_RIGHT, Kind.M_SELF),
}
# A wrong shift or reduction shortly before often forces an arc, which then looks certain.
_RECENT_STEPS = 6


class Step(NamedTuple):
    kind: Kind
    chance: float
    chance_of_kind: float  # with any label


def edge_features(task: str, graph: Graph, state: State, steps: Sequence[Step]) -> Features:
    """(edges, features): log-odds of the action, its kind, the recent actions and the average."""
    chances = numpy.array([step.chance for step in steps])
    places = [place for place, step in enumerate(steps) if step.kind in _BUILDS[task]]
    # A state lists its arcs in the order in which they were built.
    built_at = dict(zip(state.heads if task == SYNTAX else state.roles, places, strict=True))
    average = chances.mean()
    rows = []
    for edge in graph.edges:
        place = built_at[edge.target if task == SYNTAX else edge[:2]]
        recent = chances[max(0, place - _RECENT_STEPS) : place].prod()
        rows.append((chances[place], steps[place].chance_of_kind, recent, average))
    clipped = numpy.array(rows).reshape(-1, _FEATURES).clip(1e-4, 1 - 1e-4)
    return numpy.log(clipped / (1 - clipped))


class Calibration(nn.Module):
    """A logistic regression for each task, fitted to the parses of the validation data."""

    weights: Tensor  # (tasks, features + 1), all zero until they have been fitted

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("weights", torch.zeros(len(_TASKS), _FEATURES + 1))
        self._observations = {task: Observations() for task in _TASKS}

    @overrides(check_signature=False)
    def _load_from_state_dict(self, state: dict[str, Tensor], prefix: str, *others: Any) -> None:
        """Format version 1 has no calibration, and such a model gives no confidence."""
        state.setdefault(prefix + "weights", torch.zeros_like(self.weights))
        super()._load_from_state_dict(state, prefix, *others)

    @property
    def is_fitted(self) -> bool:
        return bool(self.weights.any())

    def with_confidence(self, task: str, graph: Graph, features: Features) -> Graph:
        weights = numpy.array(self.weights[_TASKS.index(task)].tolist())
        edges = (
            edge._replace(confidence=round(chance, 4))
            for edge, chance in zip(
                graph.edges, calibrated(features, weights).tolist(), strict=True
            )
        )
        return replace(graph, edges=tuple(edges))

    def observe(self, task: str, gold: Sentence, graph: Graph, features: Features) -> None:
        if task in gold.graphs:
            self._observations[task].add(features, [gold.graphs[task]], [graph])

    def fit(self) -> None:
        """A task without any observed arc gets the action's own probability."""
        for weights, task in zip(self.weights, _TASKS, strict=True):
            weights.copy_(torch.from_numpy(uncalibrated(_FEATURES)))
            self._observations[task].fit(weights)
