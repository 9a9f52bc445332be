"""Checkpoints that survive a kill at any moment."""

import os
from pathlib import Path
from typing import Any, Optional

import torch
from allennlp.training import Checkpointer, Trainer
from allennlp.training.trainer import TrainerCheckpoint
from overrides import overrides

from ips_allennlp.core.files import replacing

BEST_WEIGHTS = "best.th"


def save_whole(state: Any, path: str | os.PathLike[str]) -> None:
    with replacing(path) as temporary:
        torch.save(state, temporary)


def averaged(weights: dict[str, Any], shadows: dict[str, Any]) -> dict[str, Any]:
    """A model's state with a moving average's values, whose names a distributed run prefixes."""
    return {**weights, **{name.removeprefix("module."): value for name, value in shadows.items()}}


@Checkpointer.register("atomic")
class AtomicCheckpointer(Checkpointer):
    """AllenNLP's checkpointer, but a checkpoint is either whole or not there."""

    @overrides
    def save_checkpoint(self, trainer: Trainer) -> None:
        checkpoint = trainer.get_checkpoint_state()
        if checkpoint is not None:
            model_state, state = checkpoint
            moment = state["epochs_completed"], state["batches_in_epoch_completed"]
            # Recovery looks for the model's file, so that one comes last.
            save_whole(state, self._training_state_path(*moment))
            save_whole(model_state, self._model_state_path(*moment))
        # This finds the files there, and removes old ones.
        super().save_checkpoint(trainer)

    @overrides
    def load_checkpoint(self) -> Optional[TrainerCheckpoint]:
        folder = Path(self._serialization_dir)
        checkpoint = super().load_checkpoint()
        if checkpoint is None:
            return None
        model_state, state = checkpoint
        if state["metric_tracker"]["is_best_so_far"] and not state["batches_in_epoch_completed"]:
            # The trainer writes the best weights after the checkpoint, and may not have got there.
            if self._is_primary:
                averages = state.get("moving_average", {}).get("shadows", {})
                save_whole(averaged(model_state, averages), folder / BEST_WEIGHTS)
            state["best_model_filename"] = str(folder / BEST_WEIGHTS)
        elif state["best_model_filename"] is not None or (folder / BEST_WEIGHTS).exists():
            # The checkpoint's own record may be an epoch old, or from before the run was moved.
            state["best_model_filename"] = str(folder / BEST_WEIGHTS)
        return checkpoint
