"""The switch from supervised training to policy gradient, within one run."""

import logging
from pathlib import Path
from typing import Any, Optional

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.models.archival import archive_model
from allennlp.training import GradientDescentTrainer, TrainerCallback
from overrides import overrides
from torch import Tensor

from ips_allennlp._files import replacing
from ips_allennlp.ips import RolloutSettings, metrics_from_counts
from ips_allennlp.ips.model import IpsParser
from ips_allennlp.modules.archives import load_model
from ips_allennlp.training.checkpointer import BEST_WEIGHTS, averaged, save_whole

logger = logging.getLogger(__name__)

Weights = dict[str, Tensor]
Counts = dict[str, dict[str, int]]


@TrainerCallback.register("policy_gradient")
class PolicyGradient(TrainerCallback):
    """Returns to the best supervised weights and fine-tunes each task's selection model.

    The switch comes after `start_epoch` epochs, or when the trainer's `patience` runs out.
    Each task then keeps its best weights on dev, which may be the supervised ones.

    # Parameters

    start_epoch : By default, as late as leaves `epochs` of the trainer's `num_epochs`.
    epochs : The number of policy-gradient epochs, within the trainer's `num_epochs`.
    archive : Starts from this archive's weights, at once. The vocabulary must be its own.
    learning_rate : It is constant; the trainer's scheduler and moving average end at the switch.
    max_steps : The most transitions in a rollout.
    null_reward : Reward (2) of Table 1.
    early_null_reward : For NULL while a gold arc is missing; 0 in Table 1.
    baseline : Subtracts each state's expected reward.
    """

    def __init__(
        self,
        serialization_dir: str,
        start_epoch: Optional[int] = None,
        epochs: int = 3,
        archive: Optional[str] = None,
        learning_rate: float = 1e-4,
        max_steps: int = 10,
        null_reward: float = 1.0,
        early_null_reward: float = 0.0,
        baseline: bool = False,
    ) -> None:
        super().__init__(serialization_dir)
        if epochs < 1 or max_steps < 1 or (start_epoch or 0) < 0:
            raise ConfigurationError(
                "epochs and max_steps must be above 0, and start_epoch not below"
            )
        self._start_epoch = 0 if archive is not None else start_epoch
        self._epochs = epochs
        self._archive = archive
        self._learning_rate = learning_rate
        self._settings = RolloutSettings(max_steps, null_reward, early_null_reward, baseline)
        # All below is checkpointed.
        self._switched_at: int | None = None
        self._best_weights: Weights = {}
        self._best_counts: Counts = {}
        self._supervised_counts: Counts = {}
        self._rewards: list[float] = []

    @overrides
    def state_dict(self) -> dict[str, Any]:
        return {
            "switched_at": self._switched_at,
            "best_weights": self._best_weights,
            "best_counts": self._best_counts,
            "supervised_counts": self._supervised_counts,
            "rewards": self._rewards,
        }

    @overrides
    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        for name in self.state_dict():
            setattr(self, f"_{name}", state_dict[name])

    @overrides
    def on_start(
        self, trainer: GradientDescentTrainer, is_primary: bool = True, **kwargs: Any
    ) -> None:
        super().on_start(trainer, is_primary, **kwargs)
        if not isinstance(trainer.model, IpsParser):
            raise ConfigurationError("the policy_gradient callback needs the `ips` model")
        if trainer._validation_data_loader is None:
            raise ConfigurationError("the policy_gradient callback needs a validation_data_path")
        if self._start_epoch is None:
            self._start_epoch = max(1, trainer._num_epochs - self._epochs)
        if self._start_epoch >= trainer._num_epochs:
            logger.warning("num_epochs leaves no epoch for policy gradient")

        if self._switched_at is not None:
            self._enter_phase(trainer, is_primary)
            trainer._num_epochs = min(trainer._num_epochs, self._switched_at + self._epochs)
        elif self._start_epoch == 0:
            if self._archive is not None:
                self._load_archive(trainer.model, self._archive)
            if trainer._moving_average is not None:
                for name, parameter in trainer._moving_average._parameters:
                    trainer._moving_average._shadows[name].copy_(parameter.data)
            with torch.no_grad():
                trainer._validation_loss(0)
            trainer._metric_tracker.best_epoch_metrics = trainer.model.get_metrics(reset=True)
            self._remember_supervised(trainer)
            self._switch(trainer, 0, is_primary)
        else:
            logger.info("Phase: supervised, until epoch %d at the latest", self._start_epoch)

    @overrides
    def on_epoch(
        self,
        trainer: GradientDescentTrainer,
        metrics: dict[str, Any],
        epoch: int,
        is_primary: bool = True,
        **kwargs: Any,
    ) -> None:
        tracker, done = trainer._metric_tracker, epoch + 1
        if self._switched_at is None:
            if tracker.is_best_so_far():
                self._remember_supervised(trainer)
            is_due = done >= (self._start_epoch or 0) or tracker.should_stop_early()
            if is_due and done < trainer._num_epochs:
                self._switch(trainer, done, is_primary)
        else:
            self._rewards.append(metrics["training_mean_reward"])
            logger.info(
                "Policy gradient, epoch %d: mean reward %.4f, LF %.4f",
                *(len(self._rewards), self._rewards[-1], metrics["validation_LF"]),
            )
            self._keep_improved_tasks(trainer, epoch)
            self._publish_best(trainer, is_primary)
            if done >= self._switched_at + self._epochs:
                tracker._patience = 0
        self._report(trainer, metrics)

    @overrides
    def on_end(
        self,
        trainer: GradientDescentTrainer,
        metrics: Optional[dict[str, Any]] = None,
        epoch: Optional[int] = None,
        is_primary: bool = True,
        **kwargs: Any,
    ) -> None:
        if metrics is not None and self._switched_at is not None:
            self._report(trainer, metrics)
            for task in self._best_counts:
                before, after = (metrics[f"{phase}_{task}_LF"] for phase in ("supervised", "final"))
                logger.info("%s: LF %.4f before policy gradient, %.4f after", task, before, after)

    @staticmethod
    def _load_archive(model: IpsParser, archive: str) -> None:
        source, _ = load_model(archive)
        own, its = (
            {name: dict(entries) for name, entries in vocab._token_to_index.items() if entries}
            for vocab in (model.vocab, source.vocab)
        )
        if own != its:
            raise ConfigurationError(
                "the vocabulary is not the archive's; set "
                f'vocabulary to {{"type": "from_files", "directory": "{archive}"}}'
            )
        model.load_state_dict(source.state_dict())

    def _remember_supervised(self, trainer: Any) -> None:
        weights = trainer.model.state_dict()
        if trainer._moving_average is not None:
            # These are the weights that were validated.
            weights = averaged(weights, trainer._moving_average._shadows)
        self._best_weights = {name: tensor.to("cpu", copy=True) for name, tensor in weights.items()}
        self._supervised_counts = trainer.model.metrics.last_counts
        self._best_counts = dict(self._supervised_counts)

    def _switch(self, trainer: Any, epoch: int, is_primary: bool) -> None:
        self._switched_at = epoch
        trainer.model.load_state_dict(self._best_weights)
        # Recovery needs the same optimizer with the same groups, so only its state goes.
        trainer.optimizer.state.clear()
        if is_primary:
            folder = Path(self.serialization_dir)
            save_whole(self._best_weights, folder / "supervised.th")
            with replacing(folder / "supervised.tar.gz") as temporary:
                archive_model(folder, "supervised.th", temporary)
            (folder / "supervised.th").unlink()
        self._enter_phase(trainer, is_primary)

    def _enter_phase(self, trainer: Any, is_primary: bool) -> None:
        """All that a checkpoint does not restore."""
        supervised = metrics_from_counts(self._supervised_counts)["LF"]
        logger.info(
            "Phase: policy gradient from epoch %d, supervised LF %.4f",
            self._switched_at,
            supervised,
        )
        trainer.model.start_policy_gradient(self._settings)
        for group in trainer.optimizer.param_groups:
            group["lr"] = self._learning_rate
        trainer._learning_rate_scheduler = _ended(trainer._learning_rate_scheduler)
        trainer._momentum_scheduler = _ended(trainer._momentum_scheduler)
        trainer._moving_average = _ended(trainer._moving_average)
        trainer._metric_tracker._patience = None
        self._publish_best(trainer, is_primary)

    def _keep_improved_tasks(self, trainer: Any, epoch: int) -> None:
        """Tasks share nothing that still moves, so each can keep an epoch of its own."""
        model, counts = trainer.model, trainer.model.metrics.last_counts
        now, best = metrics_from_counts(counts), metrics_from_counts(self._best_counts)
        for task in counts:
            if now[f"{task}_LF"] > best[f"{task}_LF"]:
                self._best_counts[task] = counts[task]
                prefix = f"heads.{model.tasks.index(task)}.selector."
                for name, tensor in model.head(task).selector.state_dict(prefix=prefix).items():
                    self._best_weights[name] = tensor.to("cpu", copy=True)
                trainer._metric_tracker.best_epoch = epoch

    def _publish_best(self, trainer: Any, is_primary: bool) -> None:
        """Writes the weights that get archived, and keeps the trainer from writing over them."""
        path = Path(self.serialization_dir, BEST_WEIGHTS)
        if is_primary:
            save_whole(self._best_weights, path)
        trainer._best_model_filename = str(path)
        tracker = trainer._metric_tracker
        tracker._is_best_so_far = False
        tracker._best_so_far = float("inf")
        tracker.best_epoch_metrics = metrics_from_counts(self._best_counts)

    def _report(self, trainer: Any, metrics: dict[str, Any]) -> None:
        metrics["phase"] = "supervised" if self._switched_at is None else "policy_gradient"
        if self._switched_at is None:
            return
        metrics["policy_gradient_start_epoch"] = self._switched_at
        metrics["policy_gradient_mean_rewards"] = list(self._rewards)
        metrics["best_epoch"] = trainer._metric_tracker.best_epoch
        # The tasks' best weights were never validated together, so they have no one loss.
        metrics.pop("best_validation_loss", None)
        final = metrics_from_counts(self._best_counts)
        metrics.update({f"best_validation_{name}": value for name, value in final.items()})
        for phase, scores in (
            ("supervised", metrics_from_counts(self._supervised_counts)),
            ("final", final),
        ):
            metrics.update(
                {f"{phase}_{name}": scores[name] for name in scores if name.endswith("LF")}
            )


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
