"""What each system's worker does. Peers run it in their own environments, without our package.

A worker reads and writes CoNLL-U, with the graph in the DEPS column.
"""

import json
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy
import torch

Settings = dict[str, Any]
ParseFile = Callable[[str, str], None]

_WARMUP_STEPS = 100


class Clock:
    """A training budget in the main thread's processor time, which other work does not use up."""

    def __init__(self, seconds: float) -> None:
        self.budget = seconds
        self.steps = 0
        self._start = time.thread_time()

    @property
    def elapsed(self) -> float:
        return time.thread_time() - self._start

    def next_rate(self, peak: float, end: float) -> float:
        """Every system's schedule: a warm-up, then a straight line to zero at `end` seconds."""
        self.steps += 1
        return peak * min(1, self.steps / _WARMUP_STEPS) * max(0, 1 - self.elapsed / end)


def serve(train: Callable[[Settings, Clock], float], load: Callable[[Settings], ParseFile]) -> None:
    """Does the job in the first argument. `train` returns its number of epochs."""
    job = json.loads(sys.argv[1])
    torch.set_num_threads(job["threads"])
    for seed in (random.seed, numpy.random.seed, torch.manual_seed):
        seed(1)
    if "seconds" in job:
        clock = Clock(job["seconds"])
        report = {"epochs": train(job, clock), "seconds": clock.elapsed}
    else:
        parse_file = load(job)
        report = {"loaded_at": time.time(), "seconds": []}
        for _ in range(job["repeats"]):
            start = time.perf_counter()
            parse_file(job["input"], job["output"])
            report["seconds"].append(time.perf_counter() - start)
    Path(job["report"]).write_text(json.dumps(report))
