"""The switch from supervised training to policy gradient, within one run (section 3.3)."""

import logging
from typing import Any, Optional

from allennlp.common.checks import ConfigurationError
from allennlp.training import GradientDescentTrainer, TrainerCallback
from overrides import overrides

from ips_allennlp.plugin.archives import load_model
from ips_allennlp.plugin.ips import RolloutSettings, metrics_from_counts
from ips_allennlp.plugin.ips.model import IpsParser
from ips_allennlp.plugin.readers.namespaces import entries
from ips_allennlp.plugin.training._trainer import TrainerAdapter, Weights

logger = logging.getLogger(__name__)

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
    control : Trains the same parameters with the supervised loss, to show what part of a gain
        is owed to the rewards.
    """

    _run: TrainerAdapter
    _model: IpsParser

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
        control: bool = False,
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
        settings = RolloutSettings(max_steps, null_reward, early_null_reward, baseline)
        self._settings = None if control else settings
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
        self._run, self._model = TrainerAdapter(trainer), trainer.model
        if not self._run.has_validation_data:
            raise ConfigurationError("the policy_gradient callback needs a validation_data_path")
        if self._start_epoch is None:
            self._start_epoch = max(1, self._run.num_epochs - self._epochs)
        if self._start_epoch >= self._run.num_epochs:
            logger.warning("num_epochs leaves no epoch for policy gradient")

        if self._switched_at is not None:
            self._enter_phase()
            self._run.run_at_most(self._phase_end)
        elif self._start_epoch == 0:
            if self._archive is not None:
                self._load_archive(self._archive)
            self._run.validate_now()
            self._remember_supervised()
            self._switch(0)
        else:
            logger.info("Phase: supervised, until epoch %d at the latest", self._start_epoch)

    @overrides(check_signature=False)
    def on_batch(
        self, trainer: Any, inputs: Any, outputs: Any, metrics: Any, epoch: int, *_: Any, **__: Any
    ) -> None:
        # A phase's last epoch would be lost if `should_validate_callback` skipped it.
        if epoch + 1 >= self._phase_end:
            self._run.validate_this_epoch()

    @overrides
    def on_epoch(
        self,
        trainer: GradientDescentTrainer,
        metrics: dict[str, Any],
        epoch: int,
        is_primary: bool = True,
        **kwargs: Any,
    ) -> None:
        if self._switched_at is None:
            self._end_supervised_epoch(epoch)
        else:
            self._end_fine_tuning_epoch(epoch, metrics.get("training_mean_reward"))
        self._report(metrics)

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
            self._report(metrics)
            for task in self._best_counts:
                before, after = (metrics[f"{phase}_{task}_LF"] for phase in ("supervised", "final"))
                logger.info("%s: LF %.4f before policy gradient, %.4f after", task, before, after)

    @property
    def _phase_end(self) -> int:
        """The number of epochs after which the present phase ends at the latest."""
        if self._switched_at is None:
            return min(self._start_epoch or 0, self._run.num_epochs)
        return min(self._switched_at + self._epochs, self._run.num_epochs)

    def _end_supervised_epoch(self, epoch: int) -> None:
        # An epoch without validation leaves no counts.
        if self._model.metrics.last_counts and self._run.is_best_so_far:
            self._remember_supervised()
            self._run.best_epoch = epoch
        is_due = epoch + 1 >= self._phase_end or self._run.is_out_of_patience
        if is_due and epoch + 1 < self._run.num_epochs:
            self._switch(epoch + 1)

    def _end_fine_tuning_epoch(self, epoch: int, mean_reward: float | None) -> None:
        if mean_reward is not None:
            self._rewards.append(mean_reward)
            logger.info("Policy gradient, epoch %d: mean reward %.4f", epoch, mean_reward)
        self._keep_improved_tasks(epoch)
        self._run.publish_best(self._best_weights, metrics_from_counts(self._best_counts))
        if epoch + 1 >= self._phase_end:
            self._run.stop_after_this_epoch()

    def _load_archive(self, archive: str) -> None:
        source, _ = load_model(archive)
        # Only the archive's namespaces count, since a transformer's indexer adds one as it runs.
        if any(
            entries(source.vocab, name) != entries(self._model.vocab, name)
            for name in source.vocab.get_namespaces()
        ):
            raise ConfigurationError(
                "the vocabulary is not the archive's; set "
                f'vocabulary to {{"type": "from_files", "directory": "{archive}"}}'
            )
        try:
            self._run.restart_from(source.state_dict())
        except RuntimeError as error:
            raise ConfigurationError(
                f"the model is not that of {archive}; train with the archive's own config.json. "
                + " ".join(str(error).split())[:300]
            ) from None

    def _remember_supervised(self) -> None:
        self._best_weights = self._run.validated_weights()
        self._supervised_counts = self._model.metrics.last_counts
        self._best_counts = dict(self._supervised_counts)

    def _switch(self, epoch: int) -> None:
        self._switched_at = epoch
        self._run.restart_from(self._best_weights)
        self._run.archive(self._best_weights, "supervised")
        self._enter_phase()

    def _enter_phase(self) -> None:
        """All that a checkpoint does not restore."""
        logger.info(
            "Phase: policy gradient from epoch %d, supervised LF %.4f",
            *(self._switched_at, metrics_from_counts(self._supervised_counts)["LF"]),
        )
        self._model.start_policy_gradient(self._settings)
        self._run.hold_rate(self._learning_rate)
        self._run.publish_best(self._best_weights, metrics_from_counts(self._best_counts))

    def _keep_improved_tasks(self, epoch: int) -> None:
        """Tasks share nothing that still moves, so each can keep an epoch of its own."""
        counts = self._model.metrics.last_counts
        now, best = metrics_from_counts(counts), metrics_from_counts(self._best_counts)
        for task in counts:
            if now[f"{task}_LF"] > best[f"{task}_LF"]:
                self._best_counts[task] = counts[task]
                prefix = f"heads.{self._model.tasks.index(task)}."
                for name, tensor in self._model.head(task).state_dict(prefix=prefix).items():
                    self._best_weights[name] = tensor.to("cpu", copy=True)
                self._run.best_epoch = epoch

    def _report(self, metrics: dict[str, Any]) -> None:
        if self._switched_at is None:
            metrics["phase"] = "supervised"
            return
        metrics["phase"] = "control" if self._settings is None else "policy_gradient"
        metrics["policy_gradient_start_epoch"] = self._switched_at
        metrics["policy_gradient_mean_rewards"] = list(self._rewards)
        metrics["best_epoch"] = self._run.best_epoch
        # The tasks' best weights were never validated together, so these two are not known.
        for name in ("loss", "overall"):
            metrics.pop(f"best_validation_{name}", None)
        final = metrics_from_counts(self._best_counts)
        metrics.update({f"best_validation_{name}": value for name, value in final.items()})
        for phase, scores in (
            ("supervised", metrics_from_counts(self._supervised_counts)),
            ("final", final),
        ):
            metrics.update(
                {f"{phase}_{name}": scores[name] for name in scores if name.endswith("LF")}
            )
