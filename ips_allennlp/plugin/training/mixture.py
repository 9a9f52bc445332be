"""Epochs of one length, drawn from several corpora by weights that may change in stages."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import repeat
from typing import Any, Optional

import torch
import torch.distributed as dist
from allennlp.common import Tqdm
from allennlp.common.checks import ConfigurationError
from allennlp.common.util import is_distributed
from allennlp.data import DataLoader, DatasetReader, Instance, TensorDict, Vocabulary
from allennlp.data.data_loaders.data_collator import allennlp_collate
from allennlp.nn.util import move_to_device
from overrides import overrides

from ips_allennlp.core.collector import collect_seldom
from ips_allennlp.core.lines import display_name
from ips_allennlp.plugin.compat import read_share
from ips_allennlp.plugin.readers import sources_of
from ips_allennlp.plugin.readers.sdp import SdpReader
from ips_allennlp.plugin.training._ahead import BatchesAhead, Epochs
from ips_allennlp.plugin.training._drawing import Drawing, Mixture, Stage
from ips_allennlp.plugin.training._packing import PackedInstances

__all__ = ["MixtureLoader", "Stage"]


@DataLoader.register("mixture")
class MixtureLoader(DataLoader):
    """For training. A corpus is read to its end before any of its sentences comes again.

    # Parameters

    batch_words : A batch holds about this many words.
    epoch_words : An epoch holds about this many words, in all workers together.
    weights : For a file, or a pattern of files, how often its sentences come, against those of
        other files. A file without one has 1, and 0 leaves it out.
    stages : Other weights, each from an epoch on.
    seed : Of the order.
    num_workers : Processes that each read a share of IPS's data, and make batches of it ahead of
        the trainer. A GPU needs them, as it takes less time over a batch than making one does.
    """

    def __init__(
        self,
        reader: DatasetReader,
        data_path: Any,
        batch_words: int,
        epoch_words: int,
        weights: Optional[dict[str, float]] = None,
        stages: Optional[list[Stage]] = None,
        seed: int = 0,
        quiet: bool = False,
        num_workers: int = 0,
    ) -> None:
        if min(batch_words, epoch_words) < 1:
            raise ConfigurationError("batch_words and epoch_words must be above 0")
        if num_workers and not isinstance(reader, SdpReader):
            raise ConfigurationError("the mixture loader has num_workers only for the sdp reader")
        in_order = sorted(
            [Stage(0, weights or {}), *(stages or ())], key=lambda stage: stage.start_epoch
        )
        files = sorted({display_name(source.path) for source in sources_of(data_path)})
        self._mixture = Mixture(in_order, files, batch_words, seed)
        workers = dist.get_world_size() if is_distributed() else 1
        self._batches = max(1, round(epoch_words / workers / batch_words))
        self._processes = min(num_workers, self._batches)
        self._reader, self._data_path, self._quiet = reader, data_path, quiet
        self._device: torch.device | int = -1
        self._epoch, self._is_replayed = 0, False
        # The epochs that the processes are making, by the number of the next.
        self._ahead: dict[int, Iterator[Iterator[TensorDict]]] = {}

    @overrides
    def __len__(self) -> int:
        return self._batches

    @overrides
    def iter_instances(self) -> Iterator[Instance]:
        instances = self._reader.read(self._data_path)
        return iter(instances if self._quiet else Tqdm.tqdm(instances, desc="loading instances"))

    @overrides
    def index_with(self, vocab: Vocabulary) -> None:
        self._shares = _Shares(self._reader, self._data_path, vocab, self._mixture, self._counts())
        if not self._processes:
            self._batches_of = self._shares.epochs(self.iter_instances(), 0)

    @overrides
    def set_target_device(self, device: torch.device) -> None:
        self._device = device

    def begin_epoch(self, epoch: int, is_replayed: bool) -> None:
        """`compat` has the trainer call this before each epoch."""
        self._epoch, self._is_replayed = epoch, is_replayed

    @overrides
    def __iter__(self) -> Iterator[TensorDict]:
        if self._is_replayed:
            # A recovered run only counts the batches of the epochs that it has behind it.
            return repeat({}, self._batches)
        batches = self._made_ahead() if self._processes else self._batches_of(self._epoch)
        return (move_to_device(batch, self._device) for batch in batches)

    def _counts(self) -> list[int]:
        """The batches of an epoch that each process makes."""
        step = max(1, self._processes)
        return [len(range(first, self._batches, step)) for first in range(step)]

    def _made_ahead(self) -> Iterator[TensorDict]:
        epoch, turns = self._epoch, max(self._shares.counts)
        ahead, self._ahead = self._ahead.get(epoch), {}
        ahead = ahead or BatchesAhead(self._shares.load, epoch, turns).epochs(self._processes)
        yield from next(ahead)
        self._ahead = {epoch + 1: ahead}


@dataclass(frozen=True)
class _Shares:
    """All that a process needs to make its batches, of which an epoch has `counts[number]`."""

    reader: DatasetReader
    data_path: Any
    vocab: Vocabulary
    mixture: Mixture
    counts: list[int]

    def load(self, number: int) -> Epochs:
        share = read_share(self.reader, self.data_path, number, len(self.counts))
        return self.epochs(share, number)

    def epochs(self, instances: Iterable[Instance], number: int) -> Epochs:
        collect_seldom()
        packed, sentences = PackedInstances(self.reader, self.vocab), []
        for instance in instances:
            own: Any = instance["sentences"]
            sentences.append((own.metadata.origin.path, len(instance["words"])))
            packed.append(instance)
        drawing = Drawing(self.mixture, sentences, self.counts[number], number)
        return lambda epoch: (
            allennlp_collate([packed[place] for place in batch]) for batch in drawing.batches(epoch)
        )
