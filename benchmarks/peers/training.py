"""Trains a system until it stops improving, and keeps the processor time that it took."""

import time
from copy import deepcopy
from pathlib import Path
from typing import Any

from allennlp.training import TrainerCallback
from overrides import overrides

from benchmarks import training
from benchmarks.peers.systems import PEERS

# Of the encoder's rate. After a third of an epoch, each peer's LF was 6 to 13 higher at a quarter
# and at a sixteenth than at the whole rate.
_SCORER_RATE = 1 / 8


@TrainerCallback.register("processor_time")
class _ProcessorTime(TrainerCallback):
    """Unlike the trainer's own clock, this leaves out other work and adds up recovered runs."""

    _earlier = 0.0

    @overrides(check_signature=False)
    def on_start(self, *args: Any, **kwargs: Any) -> None:
        self._start = time.process_time()

    @overrides(check_signature=False)
    def on_epoch(self, trainer: Any, metrics: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        metrics["processor_seconds"] = self.state_dict()["seconds"]

    @overrides
    def state_dict(self) -> dict[str, Any]:
        return {"seconds": self._earlier + time.process_time() - self._start}

    @overrides
    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self._earlier = state_dict["seconds"]


def trained(name: str, of_ips: training.Config, work: Path) -> Path:
    """A peer's config differs from that of IPS in its scorer alone."""
    settings = deepcopy(of_ips)
    if name in PEERS:
        settings = training.supervised(settings)
        settings["model"].update(type="peer", **PEERS[name])
        optimizer = settings["trainer"]["optimizer"]
        optimizer["parameter_groups"] = [[["^scorer"], {"lr": _SCORER_RATE * optimizer["lr"]}]]
    settings["trainer"]["callbacks"].append({"type": "processor_time"})
    return training.train(settings, work / name)
