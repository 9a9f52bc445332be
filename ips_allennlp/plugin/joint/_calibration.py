"""The weights that give the joint parser's arcs their confidence."""

from typing import Any

import torch
from overrides import overrides
from torch import Tensor, nn

from ips_allennlp.core.graph import ROLES, SYNTAX, Graph, Sentence
from ips_allennlp.plugin.modules.calibration import Features, Observations
from ips_allennlp.runtime.decoding import uncalibrated
from ips_allennlp.runtime.decoding.joint import FEATURES

_TASKS = (SYNTAX, ROLES)


class Calibration(nn.Module):
    """A logistic regression for each task, fitted to the parses of the validation data."""

    weights: Tensor  # (tasks, features + 1), all zero until they have been fitted

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("weights", torch.zeros(len(_TASKS), FEATURES + 1))
        self._observations = {task: Observations() for task in _TASKS}

    @overrides(check_signature=False)
    def _load_from_state_dict(self, state: dict[str, Tensor], prefix: str, *others: Any) -> None:
        """Format version 1 has no calibration, and such a model gives no confidence."""
        state.setdefault(prefix + "weights", torch.zeros_like(self.weights))
        super()._load_from_state_dict(state, prefix, *others)

    def of(self, task: str) -> tuple[float, ...] | None:
        return tuple(self.weights[_TASKS.index(task)].tolist()) if self.weights.any() else None

    def observe(self, task: str, gold: Sentence, graph: Graph, features: Features) -> None:
        if task in gold.graphs:
            self._observations[task].add(features, [gold.graphs[task]], [graph])

    def fit(self) -> None:
        """A task without any observed arc gets the action's own probability."""
        for weights, task in zip(self.weights, _TASKS, strict=True):
            weights.copy_(torch.from_numpy(uncalibrated(FEATURES)))
            self._observations[task].fit(weights)
