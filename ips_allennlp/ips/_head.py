"""All that one task has to itself: its networks, its rules and its calibration."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy
import torch
from numpy.typing import NDArray
from overrides import overrides
from torch import Tensor, nn

from ips_allennlp import decoding
from ips_allennlp.graph import Graph, Sentence
from ips_allennlp.ips._labelling import Labeller, Tagger
from ips_allennlp.ips._phrases import PhraseFinder
from ips_allennlp.ips._selection import Selector
from ips_allennlp.ips._senses import SenseChooser

_STATISTICS = ("shape_counts", "label_counts", "calibration")


class TaskHead(nn.Module):
    shape_counts: Tensor  # (shapes,)
    label_counts: Tensor  # (labels, 2)
    calibration: Tensor  # (features + 1,), all zero until it has been fitted

    def __init__(
        self,
        selector: Selector,
        labeller: Labeller,
        frames: Tagger | None,
        graph_rules: bool,
        calibrate: bool,
        phrases: PhraseFinder | None = None,
        senses: SenseChooser | None = None,
    ) -> None:
        super().__init__()
        self.selector = selector
        self.labeller = labeller
        self.frames = frames
        self.phrases = phrases
        self.senses = senses
        self._graph_rules, self._calibrate = graph_rules, calibrate
        self._observed: list[tuple[NDArray[Any], list[bool]]] = []
        self.register_buffer("shape_counts", torch.zeros(len(decoding.SHAPES), dtype=torch.long))
        self.register_buffer("label_counts", torch.zeros(len(labeller.labels), 2, dtype=torch.long))
        self.register_buffer("calibration", torch.zeros(decoding.ARC_FEATURES + 1))

    @overrides(check_signature=False)
    def _load_from_state_dict(self, state: dict[str, Tensor], prefix: str, *others: Any) -> None:
        """Format version 1 has no statistics, and such a model parses without them."""
        for name in _STATISTICS:
            state.setdefault(prefix + name, torch.zeros_like(getattr(self, name)))
        super()._load_from_state_dict(state, prefix, *others)

    def scheme(self, is_acyclic: bool) -> decoding.TaskScheme:
        rules = decoding.GraphRules(is_acyclic)
        if self._graph_rules:
            counts = self.shape_counts.cpu().numpy(), self.label_counts.cpu().numpy()
            rules = decoding.GraphRules.from_counts(*counts, is_acyclic)
        weights = tuple(self.calibration.tolist())
        return decoding.TaskScheme(
            tuple(self.labeller.labels),
            () if self.frames is None else tuple(self.frames.labels),
            rules,
            weights if self._calibrate and any(weights) else None,
        )

    def count(self, golds: Sequence[Sentence]) -> None:
        """Adds training graphs to the counts that the rules come from."""
        if self._graph_rules:
            whole = [gold for gold in golds if not gold.graph().is_partial]
            shapes, labels = decoding.count_rules(whole, self.labeller.labels)
            self.shape_counts += self.shape_counts.new_tensor(shapes)
            self.label_counts += self.label_counts.new_tensor(labels)

    def observe(self, features: NDArray[Any], graphs: Iterable[tuple[Graph, Graph]]) -> None:
        """Notes which edges of each (gold, parsed) pair were right, for `calibrate`."""
        if self._calibrate:
            is_right: list[bool] = []
            for gold, parsed in graphs:
                arcs = {edge[:3] for edge in gold.edges}
                is_right += (edge[:3] in arcs for edge in parsed.edges)
            self._observed.append((features, is_right))

    def calibrate(self) -> None:
        if self._observed:
            features, is_right = map(numpy.concatenate, zip(*self._observed, strict=True))
            self.calibration.copy_(torch.from_numpy(decoding.fit_calibration(features, is_right)))
            self._observed = []
