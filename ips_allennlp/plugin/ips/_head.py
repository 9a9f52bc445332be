"""All that one task has to itself: its networks, its rules and its calibration."""

from collections.abc import Callable, Mapping
from typing import Any

import torch
from overrides import overrides
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from ips_allennlp.plugin.ips._labelling import Labeller
from ips_allennlp.plugin.ips._selection import Encoded, Selector
from ips_allennlp.plugin.modules.calibration import Observations
from ips_allennlp.plugin.modules.phrases import PhraseFinder
from ips_allennlp.plugin.modules.senses import SenseChooser, role_readers
from ips_allennlp.plugin.modules.tagging import Tagger
from ips_allennlp.runtime import decoding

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
        self.observations = Observations()
        # For `oracle_loss`. It matters only in training, and is not stored.
        self.null_margin = 0.0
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
            () if self.senses is None else tuple(self.senses.labels),
            self.phrases is not None,
        )

    def loss(self, encoded: Encoded, targets: Mapping[str, Tensor], tag_weight: float) -> Tensor:
        """That of all the heads but the selector, whose loss depends on the phase."""
        states, arcs = encoded.for_labels, targets["arcs"]
        *ends, labels = arcs[arcs[:, 3] >= 0].unbind(1)
        loss = cross_entropy(self.labeller(states, *ends), labels, reduction="sum")
        if self.frames is not None:
            loss = loss + tag_weight * self.frames.loss(states, targets["frames"])
        if self.phrases is not None:
            loss = loss + tag_weight * self.phrases.loss(states, encoded.mask, targets["phrases"])
        if self.senses is not None:
            loss = loss + self.senses.loss(states, targets["senses"])
        return loss

    def count(self, targets: Mapping[str, Tensor]) -> None:
        """Adds training graphs to the counts that the rules come from."""
        if self._graph_rules:
            self.shape_counts += targets["shape_counts"]
            self.label_counts += targets["label_counts"]

    def readers(self) -> dict[str, Callable[..., Tensor]]:
        """The heads that score chosen words of `for_labels`, by the decoder's names for them."""
        return {"labels": self.labeller.forward, **role_readers(self.phrases, self.senses)}

    def calibrate(self) -> None:
        if self._calibrate:
            self.observations.fit(self.calibration)
