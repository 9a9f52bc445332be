"""The one place that touches the private state of AllenNLP's trainer.

An epoch ends in this order: validation, the metric tracker, the schedulers, the callbacks'
`on_epoch`, the checkpoint, `best.th`, and the test for an early stop.
"""

import json
from pathlib import Path
from typing import Any

import torch
from allennlp.models.archival import CONFIG_NAME, archive_model
from allennlp.training import GradientDescentTrainer
from torch import Tensor

from ips_allennlp.core.files import replacing
from ips_allennlp.plugin.training.checkpointer import BEST_WEIGHTS, averaged, save_whole

Weights = dict[str, Tensor]


class TrainerAdapter:
    """What our callbacks need of a trainer, for which AllenNLP offers no public way."""

    def __init__(self, trainer: GradientDescentTrainer) -> None:
        self._trainer: Any = trainer
        self._tracker: Any = trainer._metric_tracker
        self._folder = Path(vars(trainer)["_serialization_dir"])

    @property
    def num_epochs(self) -> int:
        return self._trainer._num_epochs

    @property
    def epoch(self) -> int:
        """The one that is under way, from 0."""
        return self._trainer._epochs_completed

    @property
    def has_validation_data(self) -> bool:
        return self._trainer._validation_data_loader is not None

    @property
    def is_recovered(self) -> bool:
        trainer = self._trainer
        return bool(
            trainer._start_after_epochs_completed or trainer._start_after_batches_in_epoch_completed
        )

    @property
    def is_best_so_far(self) -> bool:
        """Whether the latest validation was the best one."""
        return self._tracker.is_best_so_far()

    @property
    def is_out_of_patience(self) -> bool:
        return self._tracker.should_stop_early()

    @property
    def best_epoch(self) -> int | None:
        return self._tracker.best_epoch

    @best_epoch.setter
    def best_epoch(self, epoch: int) -> None:
        self._tracker.best_epoch = epoch

    def validate_now(self) -> dict[str, float]:
        """The callbacks are not told, since some have yet to be started."""
        callbacks, self._trainer._callbacks = self._trainer._callbacks, []
        with torch.no_grad():
            self._trainer._validation_loss(0)
        self._trainer._callbacks = callbacks
        return self._trainer.model.get_metrics(reset=True)

    def validate_this_epoch(self) -> None:
        """Overrules a callback that would skip the validation."""
        self._trainer._should_validate_this_epoch = True

    def validated_weights(self) -> Weights:
        """A copy of the weights that validation sees, which are the averages if there are any."""
        weights = self._trainer.model.state_dict()
        if self._trainer._moving_average is not None:
            weights = averaged(weights, self._trainer._moving_average._shadows)
        return {name: tensor.to("cpu", copy=True) for name, tensor in weights.items()}

    def restart_from(self, weights: Weights) -> None:
        """Sets the weights, and forgets the momentum and the averages of the earlier ones."""
        self._trainer.model.load_state_dict(weights)
        # Recovery needs the same optimizer with the same groups, so only its state goes.
        self._trainer.optimizer.state.clear()
        if (average := self._trainer._moving_average) is not None:
            for name, parameter in average._parameters:
                average._shadows[name].copy_(parameter.data)

    def hold_rate(self, learning_rate: float) -> None:
        """From now on the rate is constant, and neither averaging nor patience acts."""
        trainer = self._trainer
        for group in trainer.optimizer.param_groups:
            group["lr"] = learning_rate
        trainer._learning_rate_scheduler = _ended(trainer._learning_rate_scheduler)
        trainer._momentum_scheduler = _ended(trainer._momentum_scheduler)
        trainer._moving_average = _ended(trainer._moving_average)
        self._tracker._patience = None

    def run_at_most(self, epochs: int) -> None:
        """It acts only before the first epoch begins."""
        self._trainer._num_epochs = min(self.num_epochs, epochs)

    def stop_after_this_epoch(self) -> None:
        self._tracker._patience = 0

    def publish_best(self, weights: Weights, metrics: dict[str, float]) -> None:
        """Writes the weights that get archived, and keeps the trainer from writing over them."""
        path = self._folder / BEST_WEIGHTS
        if self._trainer._primary:
            save_whole(weights, path)
        self._trainer._best_model_filename = str(path)
        self._tracker._is_best_so_far = False
        self._tracker._best_so_far = float("inf")
        self._tracker.best_epoch_metrics = metrics

    def archive(self, weights: Weights, name: str) -> None:
        """Writes `NAME.tar.gz` in the run's folder, with all that the final archive will hold."""
        if not self._trainer._primary:
            return
        config = json.loads((self._folder / CONFIG_NAME).read_text("utf-8"))
        save_whole(weights, self._folder / f"{name}.th")
        with replacing(self._folder / f"{name}.tar.gz") as temporary:
            archive_model(self._folder, f"{name}.th", temporary, config.get("include_in_archive"))
        (self._folder / f"{name}.th").unlink()


class _Ended:
    """Stands in for a scheduler or moving average that no longer acts.

    Recovery builds the real one anew and demands its state, so checkpoints must keep that.
    """

    def __init__(self, state: dict[str, Any]) -> None:
        self._state = state

    def state_dict(self) -> dict[str, Any]:
        return self._state

    def _do_nothing(self, *args: Any) -> None:
        pass

    step = step_batch = apply = assign_average_value = restore = _do_nothing


def _ended(part: Any) -> _Ended | None:
    return None if part is None else _Ended(part.state_dict())
