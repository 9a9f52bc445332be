"""Exchanges between the workers of a distributed run."""

from collections import Counter
from typing import Any

import torch.distributed as dist
from allennlp.common.util import is_distributed


def from_all_workers(value: Any) -> list[Any]:
    if not is_distributed():
        return [value]
    gathered: list[Any] = [None] * dist.get_world_size()
    dist.all_gather_object(gathered, value)
    return gathered


def summed_over_workers(counts: Counter[str]) -> Counter[str]:
    total: Counter[str] = Counter()
    for part in from_all_workers(counts):
        total.update(part)
    return total
