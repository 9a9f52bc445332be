"""SuPar's two semantic dependency parsers, through its own training epoch and `predict`."""

import os
from contextlib import suppress

import supar
import torch
from supar.utils import Dataset

from benchmarks.peers.worker import Clock, ParseFile, Settings, serve

# SuPar pickles whole objects, which torch refuses by default. It loads only what it saved here.
os.environ["TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD"] = "1"


class _TimeIsUp(Exception):
    pass


class _Schedule:
    def __init__(self, optimizer: torch.optim.Optimizer, peak: float, clock: Clock) -> None:
        self._group, self._peak, self._clock = optimizer.param_groups[0], peak, clock

    def step(self) -> None:
        self._group["lr"] = self._clock.next_rate(self._peak, self._clock.budget)
        if self._clock.elapsed >= self._clock.budget:
            raise _TimeIsUp

    def get_last_lr(self) -> list[float]:
        return [self._group["lr"]]


def train(job: Settings, clock: Clock) -> float:
    settings, path = job["settings"], f"{job['folder']}/model"
    parser = supar.PARSER[settings["parser"]].build(
        path, build=True, train=job["fit"], encoder="lstm", embed=None, **settings["model"]
    )
    parser.args.update({"clip": 5.0, "update_steps": 1})
    parser.transform.train()
    batches = Dataset(parser.transform, job["fit"]).build(settings["batch_words"], 32, True).loader
    parser.optimizer = torch.optim.AdamW(
        parser.model.parameters(), 0.0, (0.9, 0.95), 1e-12, weight_decay=0.02, fused=True
    )
    parser.scheduler = _Schedule(parser.optimizer, settings["lr"], clock)
    # SuPar yields one bucket's batches after another; mixing them suits small batches better.
    with suppress(_TimeIsUp):
        while True:
            epoch = list(batches)
            parser._train([epoch[place] for place in torch.randperm(len(epoch))])
    parser.save(path)
    return clock.steps / len(batches)


def load(job: Settings) -> ParseFile:
    parser = supar.Parser.load(f"{job['folder']}/model")
    options = dict(job["settings"]["predict"])
    # SuPar has no arc threshold, and a short run's recall is low. This is the score's constant.
    parser.model.edge_attn.weight.data[-1, -1, -1] += options.pop("arc_bias")

    def parse_file(source: str, target: str) -> None:
        parser.predict(source, target, verbose=False, **options)

    return parse_file


if __name__ == "__main__":
    serve(train, load)
