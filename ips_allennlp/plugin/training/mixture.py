"""Epochs of one length, drawn from several corpora by weights that may change in stages."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import repeat
from typing import Any, Optional

import numpy
import torch.distributed as dist
from allennlp.common import FromParams
from allennlp.common.checks import ConfigurationError
from allennlp.common.util import is_distributed
from allennlp.data import DataLoader, DatasetReader, Instance, TensorDict
from allennlp.data.data_loaders import MultiProcessDataLoader
from allennlp.data.samplers import BatchSampler
from overrides import overrides

from ips_allennlp.plugin.modules import from_all_workers

Weights = Mapping[str, float]
# It varies batches between epochs, at the price of a little padding.
_LENGTH_NOISE = 0.04


@dataclass(frozen=True)
class Stage(FromParams):
    """From `start_epoch` on, these `weights` stand in for the loader's own."""

    start_epoch: int
    weights: dict[str, float]


class _Corpus:
    """A file's sentences as an endless stream, which passes through them in ever new orders."""

    def __init__(self, members: Sequence[int], lengths: numpy.ndarray, seed: Sequence[int]) -> None:
        self._members, self._seed = numpy.array(members), seed
        self.words = int(lengths[self._members].sum())

    def between(self, first_pass: float, last_pass: float) -> list[int]:
        """The sentences from one moment up to another, both counted in passes."""
        size = len(self._members)
        start, end = round(first_pass * size), round(last_pass * size)
        drawn: list[int] = []
        for number in range(start // size, -(-end // size)):
            order = numpy.random.default_rng([*self._seed, number]).permutation(self._members)
            drawn += order[max(0, start - number * size) : end - number * size].tolist()
        return drawn


class _MixtureSampler(BatchSampler):
    """An epoch's batches depend on its number alone, so a recovered run reads on where it was."""

    def __init__(self, stages: Sequence[Stage], batch_words: int, batches: int, seed: int) -> None:
        self._stages, self._batch_words, self._batches = stages, batch_words, batches
        self._seed = seed
        self.epoch = 0

    @overrides
    def get_num_batches(self, instances: Sequence[Instance]) -> int:
        return self._batches

    @overrides
    def get_batch_indices(self, instances: Sequence[Instance]) -> Iterable[list[int]]:
        lengths = numpy.array([len(instance["words"]) for instance in instances])
        corpora = self._corpora(instances, lengths)
        passes = [self._passes(corpora, epoch) for epoch in range(self.epoch + 1)]
        before = sum(passes[:-1], numpy.zeros(len(corpora)))
        moments = zip(corpora.values(), before, before + passes[-1], strict=True)
        drawn = numpy.array([one for own, *ends in moments for one in own.between(*ends)], int)

        # All workers shuffle alike, so that at each step they have sentences of one length.
        chance = numpy.random.default_rng([self._seed, self.epoch])
        order = chance.permutation(self._batches)
        noise = chance.uniform(1 - _LENGTH_NOISE, 1 + _LENGTH_NOISE, len(drawn))
        drawn = drawn[numpy.argsort(lengths[drawn] * noise)]
        words = lengths[drawn].cumsum()
        cuts = numpy.linspace(0, lengths[drawn].sum(), self._batches + 1)[1:-1]
        batches = numpy.split(drawn, numpy.searchsorted(words, cuts, side="right"))
        return [batches[number].tolist() for number in order if len(batches[number])]

    def _corpora(self, instances: Sequence[Any], lengths: numpy.ndarray) -> dict[str, _Corpus]:
        members: dict[str, list[int]] = defaultdict(list)
        for place, instance in enumerate(instances):
            members[instance["sentences"].metadata.origin.path].append(place)
        files = sorted({path for own in from_all_workers(list(members)) for path in own})
        for pattern in (pattern for stage in self._stages for pattern in stage.weights):
            if not any(_is_named(path, pattern) for path in files):
                raise ConfigurationError(
                    f"the weight of '{pattern}' is for none of the training files, which are "
                    + ", ".join(files)
                )
        return {
            path: _Corpus(own, lengths, (self._seed, files.index(path)))
            for path, own in members.items()
        }

    def _passes(self, corpora: Mapping[str, _Corpus], epoch: int) -> numpy.ndarray:
        """(corpora,): how much of each the epoch reads."""
        stage = [stage for stage in self._stages if stage.start_epoch <= epoch][-1]
        weights = numpy.array([_weight(path, stage.weights) for path in corpora])
        words = weights @ [corpus.words for corpus in corpora.values()]
        if not words:
            raise ConfigurationError(f"the weights of epoch {epoch} leave nothing to train on")
        return weights * self._batch_words * self._batches / words


def _is_named(path: str, pattern: str) -> bool:
    return path == pattern or fnmatchcase(path, pattern)


def _weight(path: str, weights: Weights) -> float:
    """The longest pattern that matches is the most exact."""
    matching = [pattern for pattern in weights if _is_named(path, pattern)]
    return weights[max(matching, key=len)] if matching else 1.0


@DataLoader.register("mixture")
class MixtureLoader(MultiProcessDataLoader):
    """For training. A corpus is read to its end before any of its sentences comes again.

    # Parameters

    batch_words : A batch holds about this many words.
    epoch_words : An epoch holds about this many words, in all workers together.
    weights : For a file, or a pattern of files, how often its sentences come, against those of
        other files. A file without one has 1, and 0 leaves it out.
    stages : Other weights, each from an epoch on.
    seed : Of the order.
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
    ) -> None:
        in_order = sorted(
            [Stage(0, weights or {}), *(stages or ())], key=lambda stage: stage.start_epoch
        )
        if min(batch_words, epoch_words) < 1:
            raise ConfigurationError("batch_words and epoch_words must be above 0")
        if any(weight < 0 for stage in in_order for weight in stage.weights.values()):
            raise ConfigurationError("the weight of a corpus cannot be below 0")
        workers = dist.get_world_size() if is_distributed() else 1
        batches = max(1, round(epoch_words / workers / batch_words))
        self._sampler = _MixtureSampler(in_order, batch_words, batches, seed)
        self._is_replayed = False
        super().__init__(reader, data_path, batch_sampler=self._sampler, quiet=quiet)

    def begin_epoch(self, epoch: int, is_replayed: bool) -> None:
        """`compat` has the trainer call this before each epoch."""
        self._sampler.epoch, self._is_replayed = epoch, is_replayed

    @overrides
    def __iter__(self) -> Iterator[TensorDict]:
        if not self._is_replayed:
            return super().__iter__()
        # A recovered run only counts the batches of the epochs that it has behind it.
        return repeat({}, len(list(self._sampler.get_batch_indices(list(self.iter_instances())))))
