"""Training with weights rounded as the runtime rounds them."""

from collections.abc import Iterator
from typing import Any

import torch
from allennlp.training import GradientDescentTrainer, TrainerCallback
from overrides import overrides
from torch import Tensor, nn

from ips_allennlp.plugin.training._trainer import TrainerAdapter
from ips_allennlp.runtime.merging import LARGEST_INTEGER, NARROWEST_ROUNDED


@TrainerCallback.register("rounded_weights")
class RoundedWeights(TrainerCallback):
    """From `start_epoch` on, the wide matrices hold only values that integers can stand for.

    What rounding takes away is kept, and given back before each step, so that small steps add up
    (Courbariaux et al. 2015). Validation and archives thus see the weights that will parse.
    """

    _run: TrainerAdapter

    def __init__(self, serialization_dir: str, start_epoch: int = 0) -> None:
        super().__init__(serialization_dir)
        self._start_epoch = start_epoch
        self._matrices: dict[str, Tensor] = {}
        self._remainders: dict[str, Tensor] = {}

    @overrides
    def state_dict(self) -> dict[str, Any]:
        return {"remainders": self._remainders}

    @overrides
    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self._remainders = state_dict["remainders"]

    @overrides
    def on_start(
        self, trainer: GradientDescentTrainer, is_primary: bool = True, **kwargs: Any
    ) -> None:
        super().on_start(trainer, is_primary, **kwargs)
        self._run, self._matrices = TrainerAdapter(trainer), dict(_wide_matrices(trainer.model))
        trainer.optimizer.register_step_pre_hook(self._restore)
        trainer.optimizer.register_step_post_hook(self._round)

    def _learning(self) -> dict[str, Tensor]:
        """Policy gradient freezes most of them in mid-run."""
        if self._run.epoch < self._start_epoch:
            return {}
        return {name: matrix for name, matrix in self._matrices.items() if matrix.requires_grad}

    @torch.no_grad()
    def _restore(self, *_: Any) -> None:
        for name, matrix in self._learning().items():
            if name in self._remainders:
                matrix += self._remainders.pop(name).to(matrix.device)

    @torch.no_grad()
    def _round(self, *_: Any) -> None:
        for name, matrix in self._learning().items():
            scales = matrix.abs().amax(1, keepdim=True).clamp(min=1e-12) / LARGEST_INTEGER
            rounded = (matrix / scales).round() * scales  # (outputs, inputs)
            self._remainders[name] = matrix - rounded
            matrix.copy_(rounded)


def _wide_matrices(model: nn.Module) -> Iterator[tuple[str, Tensor]]:
    for prefix, module in model.named_modules():
        for name, matrix in module.named_parameters(prefix, recurse=False):
            is_wide = isinstance(module, nn.Linear) and module.in_features >= NARROWEST_ROUNDED
            if matrix.dim() == 2 and (is_wide or isinstance(module, nn.LSTM)):
                yield name, matrix
