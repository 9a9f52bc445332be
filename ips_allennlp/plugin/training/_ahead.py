"""Processes that each hold a share of the training data, and make batches ahead of the trainer."""

import pickle
from collections.abc import Callable, Iterator
from itertools import chain, count, islice, repeat
from typing import Any

from allennlp.common.checks import ConfigurationError
from allennlp.data import TensorDict
from overrides import overrides
from torch.utils import data

from ips_allennlp.core.errors import InputError

# From an epoch's number to its batches.
Epochs = Callable[[int], Iterator[TensorDict]]
_BATCHES_AHEAD = 4


class BatchesAhead(data.IterableDataset):
    """`load` runs in each process with its number, whose epochs have `turns` batches at most."""

    def __init__(self, load: Callable[[int], Epochs], first_epoch: int, turns: int) -> None:
        self._load, self._first_epoch, self._turns = load, first_epoch, turns

    def epochs(self, processes: int) -> Iterator[Iterator[TensorDict]]:
        """Those from the first on, without end. Each is to be read whole before the next."""
        stream = iter(
            data.DataLoader(self, None, num_workers=processes, prefetch_factor=_BATCHES_AHEAD)
        )
        while True:
            yield filter(None, map(_unpacked, islice(stream, processes * self._turns)))

    @overrides(check_signature=False)
    def __iter__(self) -> Iterator[bytes]:
        """A batch has dozens of small tensors, which travel faster in one piece than shared."""
        process: Any = data.get_worker_info()
        try:
            batches_of = self._load(process.id)
            for epoch in count(self._first_epoch):
                # The processes take turns, so one with fewer batches passes.
                padded = chain(map(_without_golds, batches_of(epoch)), repeat(None))
                yield from map(pickle.dumps, islice(padded, self._turns))
        except (InputError, ConfigurationError) as error:
            yield pickle.dumps(error)


def _without_golds(batch: dict[str, Any]) -> TensorDict:
    """Sending them would take longer than a step. Training reads only one, to name in an error."""
    for targets in batch["graphs"].values():
        del targets["gold"]
    return {**batch, "sentences": batch["sentences"][:1]}


def _unpacked(packed: bytes) -> TensorDict | None:
    if isinstance(batch := pickle.loads(packed), Exception):
        raise batch
    return batch
