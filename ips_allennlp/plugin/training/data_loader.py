"""Length-sorted batches under a word budget, in step across distributed workers."""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Optional

import torch.distributed as dist
from allennlp.common.util import is_distributed
from allennlp.data import DataLoader, DatasetReader, Instance, TensorDict, Vocabulary
from allennlp.data.data_loaders import MultiProcessDataLoader
from allennlp.data.samplers import BatchSampler
from allennlp.nn.util import move_to_device
from overrides import overrides

from ips_allennlp.core.batching import batches_by_length
from ips_allennlp.plugin.modules import from_all_workers


class _WordBudgetSampler(BatchSampler):
    def __init__(
        self, batch_words: int, batch_size: int | None, min_batches: int, shuffle: bool
    ) -> None:
        self._min_batches = min_batches
        self._batch_words = batch_words
        self._batch_size = batch_size
        self._shuffle = shuffle

    def _batches(self, instances: Sequence[Instance], shuffle: bool) -> list[list[int]]:
        lengths = [len(instance["words"]) for instance in instances]
        # The noise varies batches between epochs, at the price of a little padding.
        keys = [length * random.uniform(0.96, 1.04) for length in lengths] if shuffle else lengths
        budget = self._batch_words
        if self._min_batches > 1:
            budget = min(budget, sum(lengths) // self._min_batches)
        batches = batches_by_length(lengths, budget, self._batch_size, keys)
        if shuffle:
            random.shuffle(batches)
        return batches

    @overrides
    def get_batch_indices(self, instances: Sequence[Instance]) -> Iterable[list[int]]:
        return self._batches(instances, self._shuffle)

    @overrides
    def get_num_batches(self, instances: Sequence[Instance]) -> int:
        return len(self._batches(instances, shuffle=False))


@DataLoader.register("word_budget")
class WordBudgetLoader(MultiProcessDataLoader):
    """Takes the `multiprocess` loader's other options too, such as `num_workers`.

    # Parameters

    batch_words : A batch holds at most this many words with its padding, or one sentence.
    batch_size : It also holds at most this many sentences.
    min_batches : Shrinks the batches of a tiny corpus, on which an epoch would otherwise be so
        few updates that patience runs out before anything is learned.
    """

    batches_per_epoch: Any
    max_instances_in_memory: Any

    def __init__(
        self,
        reader: DatasetReader,
        data_path: Any,
        batch_words: int = 1000,
        batch_size: Optional[int] = None,
        min_batches: int = 1,
        shuffle: bool = False,
        batches_per_epoch: Optional[int] = None,
        num_workers: int = 0,
        max_instances_in_memory: Optional[int] = None,
        start_method: str = "fork",
        quiet: bool = False,
    ) -> None:
        super().__init__(
            reader,
            data_path,
            batch_sampler=_WordBudgetSampler(batch_words, batch_size, min_batches, shuffle),
            batches_per_epoch=batches_per_epoch,  # type: ignore[arg-type]
            num_workers=num_workers,
            max_instances_in_memory=max_instances_in_memory,  # type: ignore[arg-type]
            start_method=start_method,
            quiet=quiet,
        )
        self._is_for_training = shuffle
        self._batches_an_epoch: int | None = None

    @overrides
    def index_with(self, vocab: Vocabulary) -> None:
        super().index_with(vocab)
        # A rate scheduler needs the length, and workers that differed on it would drift apart.
        if self.batches_per_epoch is not None:
            return
        if self.max_instances_in_memory is None:
            self._batches_an_epoch = max(from_all_workers(super().__len__()))
        elif self._is_for_training:
            self._batches_an_epoch = max(from_all_workers(sum(1 for _ in super().__iter__())))

    @overrides
    def __len__(self) -> int:
        return self._batches_an_epoch or super().__len__()

    @overrides
    def __iter__(self) -> Iterator[TensorDict]:
        batches = super().__iter__()
        return self._in_step(batches) if is_distributed() else batches

    def _in_step(self, batches: Iterator[TensorDict]) -> Iterator[TensorDict]:
        """AllenNLP stops all workers when one runs out, so that one repeats a batch as padding."""
        last: Any = None
        while True:
            batch = next(batches, None)
            working = from_all_workers(batch is not None)
            if not any(working):
                return
            if last is None and not all(working):
                # A worker whose shard is empty borrows a batch.
                lent = move_to_device(batch, -1) if dist.get_rank() == working.index(True) else None
                last = from_all_workers(lent)[working.index(True)]
                last = move_to_device(last, self.cuda_device or -1)
            last = batch or last
            padding: Any = {**last, "is_padding": True}
            yield batch or padding
