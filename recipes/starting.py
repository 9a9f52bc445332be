"""A run that starts from a finished model, and so needs nothing from the run that made that."""

from pathlib import Path

import torch

from ips_allennlp.models import path_of
from ips_allennlp.models.record import RECORD, read_record


def write_start(model: str, weights: dict[str, torch.Tensor]) -> None:
    """A config's initializer reads these, and the model's record then becomes part of the run's."""
    (start := Path("start")).mkdir(exist_ok=True)
    torch.save(weights, start / "best.th")
    read_record(path_of(model)).write(start / RECORD)
