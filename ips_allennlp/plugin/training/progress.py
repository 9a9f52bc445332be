"""One line an epoch on the console."""

import os
import time
from datetime import timedelta
from typing import Any, Optional

from allennlp.training import GradientDescentTrainer, TrainerCallback
from overrides import overrides

from ips_allennlp.plugin.training._console import CALLBACK, console, scores_line


@TrainerCallback.register(CALLBACK)
class Progress(TrainerCallback):
    """With this callback, AllenNLP's own log goes only to `out.log`. List it last."""

    def __init__(self, serialization_dir: str) -> None:
        super().__init__(serialization_dir)
        self._began = time.monotonic()
        self._has_validated = False

    @overrides(check_signature=False)
    def on_batch(self, *args: Any, is_training: bool, **kwargs: Any) -> None:
        # After an epoch without validation, the trainer's metrics still hold the earlier scores.
        self._has_validated = not is_training

    @overrides
    def on_epoch(
        self,
        trainer: GradientDescentTrainer,
        metrics: dict[str, Any],
        epoch: int,
        is_primary: bool = True,
        **kwargs: Any,
    ) -> None:
        elapsed = timedelta(seconds=round(time.monotonic() - self._began))
        parts = [f"epoch {epoch:<3} {elapsed}"]
        if "training_loss" in metrics:
            parts.append(f"loss {metrics['training_loss']:6.3f}")
        if self._has_validated:
            parts.append(scores_line(_with_prefix(metrics, "validation_")))
        if epoch >= metrics.get("policy_gradient_start_epoch", epoch + 1):
            parts.append(f"({metrics['phase'].replace('_', ' ')})")
        console.info("  ".join(parts))

    @overrides
    def on_end(
        self,
        trainer: GradientDescentTrainer,
        metrics: Optional[dict[str, Any]] = None,
        epoch: Optional[int] = None,
        is_primary: bool = True,
        **kwargs: Any,
    ) -> None:
        if metrics is None:
            return
        if scores := scores_line(_with_prefix(metrics, "best_validation_")):
            console.info("The best weights score %s", scores)
        folder = self.serialization_dir
        archive = os.path.join(folder, "model.tar.gz")
        console.info("The model goes to %s. The full log is in %s.", archive, folder)


def _with_prefix(metrics: dict[str, Any], prefix: str) -> dict[str, float]:
    return {name.removeprefix(prefix): metrics[name] for name in metrics if name.startswith(prefix)}
