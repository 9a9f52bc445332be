"""Our parser, through `allennlp train`'s own function and the Python API."""

from pathlib import Path
from typing import Any

from allennlp.training import TrainerCallback
from overrides import overrides

import ips_allennlp
from benchmarks import training
from benchmarks.corpus import Corpus
from benchmarks.peers.worker import Clock, ParseFile, Settings, serve
from ips_allennlp import formats
from ips_allennlp.training.policy_gradient import PolicyGradient


@TrainerCallback.register("timed_policy_gradient")
class _TimedPolicyGradient(PolicyGradient):
    """Ends supervised training by the clock, early enough for policy gradient to fit."""

    clock: Clock
    peak: float
    _epoch_seconds = 0.0
    _last_epoch_end = 0.0

    @property
    def _end(self) -> float:
        # A policy-gradient epoch takes about half a supervised one.
        return self.clock.budget - (0.75 + self._epochs / 2) * self._epoch_seconds

    @overrides(check_signature=False)
    def on_batch(self, trainer: Any, *args: Any, is_training: bool, **kwargs: Any) -> None:
        if is_training and self._switched_at is None:
            trainer.optimizer.param_groups[0]["lr"] = self.clock.next_rate(self.peak, self._end)

    @overrides(check_signature=False)
    def on_epoch(self, trainer: Any, metrics: dict[str, Any], epoch: int, **kwargs: Any) -> None:
        if self._switched_at is None:
            now = self.clock.elapsed
            self._epoch_seconds, self._last_epoch_end = now - self._last_epoch_end, now
            if now + self._epoch_seconds / 2 > self._end:
                self._start_epoch = epoch + 1
        super().on_epoch(trainer, metrics, epoch, **kwargs)


def train(job: Settings, clock: Clock) -> float:
    corpus = Corpus(Path(job["fit"]).parent, (job["task"],))
    settings = training.config(job["settings"]["config"], corpus, corpus.tasks)
    trainer = settings["trainer"]
    trainer.update(num_epochs=100_000, patience=None)
    trainer["optimizer"]["lr"] = 0.0
    trainer["callbacks"][0]["type"] = "timed_policy_gradient"
    _TimedPolicyGradient.clock, _TimedPolicyGradient.peak = clock, job["settings"]["lr"]
    return training.metrics(training.train(settings, Path(job["folder"], "run")))["epoch"] + 1


def load(job: Settings) -> ParseFile:
    parser = ips_allennlp.load(f"{job['folder']}/run/model.tar.gz", **job["settings"]["predict"])

    def parse_file(source: str, target: str) -> None:
        formats.write(parser.parse_sentences(formats.read(source)), target, "sdp")

    return parse_file


if __name__ == "__main__":
    serve(train, load)
