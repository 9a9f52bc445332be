"""A trainer callback that notes what each process does, and kills it at a chosen moment."""

import json
import os
import signal
from pathlib import Path

import torch
from allennlp.training import TrainerCallback


def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


@TrainerCallback.register("saboteur")
class Saboteur(TrainerCallback):
    """Reads `kill.json` from the run's folder: {"epoch": N, "moment": "batch" or a file's name}."""

    def on_start(self, trainer, is_primary=True, **kwargs):
        plan = Path(self.serialization_dir).with_name("kill.json")
        self.plan = json.loads(plan.read_text()) if plan.exists() and is_primary else {}

    def on_batch(
        self,
        trainer,
        batch_inputs,
        batch_outputs,
        batch_metrics,
        epoch,
        batch_number,
        is_training,
        **kwargs,
    ):
        if not is_training:
            return
        (batch,) = batch_inputs
        note = {
            "epoch": epoch,
            "rate": trainer.optimizer.param_groups[0]["lr"],
            "frozen": not next(trainer.model.encoder.parameters()).requires_grad,
            "sentences": []
            if batch.get("is_padding")
            else [f"{one.origin.path}:{one.origin.line}" for one in batch["sentences"]],
        }
        with Path(self.serialization_dir, f"batches_{trainer._rank}.jsonl").open("a") as stream:
            print(json.dumps(note), file=stream)
        if epoch == self.plan.get("epoch"):
            if self.plan["moment"] == "batch":
                die()
            self.die_while_writing(self.plan.pop("moment"))
            self.plan = {}

    def die_while_writing(self, name):
        save = torch.save

        def cut_short(state, path):
            save(state, path)
            if name in str(path):
                os.truncate(path, os.path.getsize(path) // 2)
                die()

        torch.save = cut_short


def notes(run):
    return [
        json.loads(line)
        for path in sorted(run.glob("batches_*"))
        for line in path.read_text().splitlines()
    ]
