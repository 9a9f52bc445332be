"""Which sentences each batch of a mixture holds."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

import numpy
from allennlp.common import FromParams
from allennlp.common.checks import ConfigurationError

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


@dataclass(frozen=True)
class Mixture:
    stages: Sequence[Stage]
    files: Sequence[str]
    batch_words: int
    seed: int

    def __post_init__(self) -> None:
        for pattern, weight in (one for stage in self.stages for one in stage.weights.items()):
            if weight < 0:
                raise ConfigurationError("the weight of a corpus cannot be below 0")
            if not any(_is_named(path, pattern) for path in self.files):
                raise ConfigurationError(
                    f"the weight of '{pattern}' is for none of the training files, which are "
                    + ", ".join(self.files)
                )

    def weights(self, files: Sequence[str], epoch: int) -> numpy.ndarray:
        stage = [stage for stage in self.stages if stage.start_epoch <= epoch][-1]
        return numpy.array([_weight(path, stage.weights) for path in files])


class Drawing:
    """An epoch's batches depend on its number alone, so a recovered run reads on where it was.

    Each of a loader's processes has its own `sentences`, as their files and lengths, and its own
    `number`.
    """

    def __init__(
        self, mixture: Mixture, sentences: Sequence[tuple[str, int]], batches: int, number: int
    ) -> None:
        self._mixture, self._batches, self._number = mixture, batches, number
        self._lengths = numpy.array([length for _, length in sentences])
        members: dict[str, list[int]] = defaultdict(list)
        for place, (path, _) in enumerate(sentences):
            members[path].append(place)
        self._corpora = {
            path: _Corpus(own, self._lengths, (mixture.seed, mixture.files.index(path)))
            for path, own in members.items()
        }
        self._passes_of: list[numpy.ndarray] = []

    def batches(self, epoch: int) -> list[list[int]]:
        lengths, passes = self._lengths, self._passes_of
        passes += map(self._passes, range(len(passes), epoch + 1))
        before = sum(passes[:epoch], numpy.zeros(len(self._corpora)))
        moments = zip(self._corpora.values(), before, before + passes[epoch], strict=True)
        drawn = numpy.array([one for own, *ends in moments for one in own.between(*ends)], int)

        # A distributed run's workers shuffle alike, so at each step their sentences are as long.
        chance = numpy.random.default_rng([self._mixture.seed, epoch, self._number])
        order = chance.permutation(self._batches)
        noise = chance.uniform(1 - _LENGTH_NOISE, 1 + _LENGTH_NOISE, len(drawn))
        drawn = drawn[numpy.argsort(lengths[drawn] * noise)]
        words = lengths[drawn].cumsum()
        cuts = numpy.linspace(0, lengths[drawn].sum(), self._batches + 1)[1:-1]
        batches = numpy.split(drawn, numpy.searchsorted(words, cuts, side="right"))
        return [batches[number].tolist() for number in order if len(batches[number])]

    def _passes(self, epoch: int) -> numpy.ndarray:
        """(corpora,): how much of each the epoch reads."""
        weights = self._mixture.weights(list(self._corpora), epoch)
        words = weights @ [corpus.words for corpus in self._corpora.values()]
        if not words:
            raise ConfigurationError(f"the weights of epoch {epoch} leave nothing to train on")
        return weights * self._mixture.batch_words * self._batches / words


def _is_named(path: str, pattern: str) -> bool:
    return path == pattern or fnmatchcase(path, pattern)


def _weight(path: str, weights: Weights) -> float:
    """The longest pattern that matches is the most exact."""
    matching = [pattern for pattern in weights if _is_named(path, pattern)]
    return weights[max(matching, key=len)] if matching else 1.0
