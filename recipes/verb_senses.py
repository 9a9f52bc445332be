"""The chance of each PropBank sense for a verb of another language, before any context is seen.

Most verbs occur once or never in the training data. So a log-linear model learns, from those that
do occur, to guess a verb's senses from its nearest English verbs and its nearest counted verbs.
"""

import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy
import torch

# The guess weighs as much as this many examples.
_GUESS_EXAMPLES = 3
_CANDIDATES = 40
_LEAST_CHANCE = 0.01
# How fast a counted verb's vote fades with its distance, and the weight of nobody's vote.
_SHARPNESS, _NO_VOTE = 12, 0.02


class ForeignVerb(NamedTuple):
    language: str
    lemma: str
    # On the Zipf scale, as is an English verb's.
    frequency: float
    counts: Counter[str]


class Sense(NamedTuple):
    name: str
    frequency: float
    # In the English treebank.
    count: int

    @property
    def words(self) -> list[str]:
        return self.name.rpartition(".")[0].split("_")


# Gives a vector of length 1 for each text, in one space for all languages.
Encoder = Callable[[Sequence[str]], numpy.ndarray]


def sense_chances(
    verbs: Sequence[ForeignVerb], senses: Sequence[Sense], encode: Encoder
) -> list[dict[str, float]]:
    """Each verb's likely senses, the likeliest first."""
    evidence = _Evidence(verbs, senses, encode)
    guesses = _fitted(evidence.features(), evidence.of_candidates(evidence.counts), evidence.totals)
    return [
        _blended(verb.counts, {senses[own].name: chance for own, chance in zip(*rows, strict=True)})
        for verb, *rows in zip(verbs, evidence.candidates, guesses.tolist(), strict=True)
    ]


def _blended(counts: Counter[str], guess: Mapping[str, float]) -> dict[str, float]:
    # A sense that is far from the verb and was projected onto it only once is mostly a slip.
    weights = Counter({sense: count - (sense not in guess) for sense, count in counts.items()})
    total = weights.total() + _GUESS_EXAMPLES
    weights.update({sense: _GUESS_EXAMPLES * chance for sense, chance in guess.items()})
    chances = ((sense, weight / total) for sense, weight in weights.most_common())
    return {sense: round(chance, 2) for sense, chance in chances if chance >= _LEAST_CHANCE}


@dataclass
class _Evidence:
    """Its arrays are (verbs, senses). No feature of a verb depends on that verb's own counts."""

    verbs: Sequence[ForeignVerb]
    senses: Sequence[Sense]
    encode: Encoder

    def __post_init__(self) -> None:
        numbers = {sense.name: number for number, sense in enumerate(self.senses)}
        self.counts = numpy.zeros((len(self.verbs), len(numbers)), numpy.float32)
        for row, verb in zip(self.counts, self.verbs, strict=True):
            for name in verb.counts.keys() & numbers.keys():
                row[numbers[name]] = verb.counts[name]
        self.totals = self.counts.sum(1, keepdims=True)
        self._shares = self.counts / (self.totals + 1)
        vectors = self.encode([verb.lemma for verb in self.verbs])
        languages = numpy.array([verb.language for verb in self.verbs])
        for language in set(languages):
            vectors[languages == language] = _centred(vectors[languages == language])
        english = _centred(self.encode([" ".join(["to", *one.words]) for one in self.senses]))
        self._likeness = vectors @ english.T
        self._votes = self._neighbours_votes(vectors)
        self._usage = numpy.log1p([sense.count for sense in self.senses], dtype=numpy.float32)
        promise = self._likeness + 2 * self._votes + 0.02 * self._usage
        self.candidates = numpy.argsort(-promise, 1, kind="stable")[:, :_CANDIDATES]

    def _neighbours_votes(self, vectors: numpy.ndarray) -> numpy.ndarray:
        counted = numpy.flatnonzero(self.totals)
        weights = numpy.exp(_SHARPNESS * (vectors @ vectors[counted].T - 1))
        weights[counted, range(len(counted))] = 0
        votes = weights @ self._shares[counted]
        return votes / (votes.sum(1, keepdims=True) + _NO_VOTE)

    def of_candidates(self, table: numpy.ndarray | Sequence[float]) -> numpy.ndarray:
        return numpy.take_along_axis(numpy.atleast_2d(table), self.candidates, 1)

    def features(self) -> numpy.ndarray:
        """(verbs, candidates, features)"""
        own = self.of_candidates
        likeness, frequency = own(self._likeness), own([one.frequency for one in self.senses])
        columns = [
            likeness,
            numpy.maximum(likeness - self._likeness.max(1, keepdims=True), -0.1),
            # Some English verbs are near to everything.
            own(numpy.partition(self._likeness, -10, 0)[-10:].mean(0)),
            numpy.log(own(self._votes) + 0.001),
            numpy.log((own(self._shares.sum(0)) - own(self._shares)).clip(0) + 0.1),
            own(self._usage),
            own([len(one.words) > 1 for one in self.senses]),
            frequency,
            abs(frequency - [[verb.frequency] for verb in self.verbs]),
            self._spelling() ** 2,
        ]
        return numpy.stack(columns, 2)

    def _spelling(self) -> numpy.ndarray:
        """The share of letter pairs that a verb's stem has in common with each candidate."""
        english = [_pairs(sense.words[0]) for sense in self.senses]
        stems = (_pairs(verb.lemma[:-2]) for verb in self.verbs)
        return numpy.array(
            [
                [2 * len(stem & english[own]) / (len(stem) + len(english[own])) for own in row]
                for stem, row in zip(stems, self.candidates, strict=True)
            ]
        )


def _pairs(word: str) -> set[tuple[str, str]]:
    plain = unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode().replace("k", "c")
    return set(zip(f"^{plain}", plain, strict=False))


def _centred(vectors: numpy.ndarray) -> numpy.ndarray:
    """Without what all of them share, which is mostly their language."""
    vectors = vectors - vectors.mean(0)
    return vectors / numpy.linalg.norm(vectors, axis=1, keepdims=True)


def _fitted(features: numpy.ndarray, counts: numpy.ndarray, totals: numpy.ndarray) -> numpy.ndarray:
    """(verbs, candidates): their chances, beside that of a sense which is no candidate."""
    inputs, counted = torch.tensor(features, dtype=torch.float64), numpy.flatnonzero(totals)
    targets = numpy.hstack([counts, totals - counts.sum(1, keepdims=True)])[counted]
    # The guess matters most for rare verbs, so common ones must not outweigh them.
    wanted = torch.tensor(targets / numpy.sqrt(totals[counted]))
    weights = torch.zeros(features.shape[2] + 1, dtype=torch.float64, requires_grad=True)
    optimizer = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")

    def log_chances(rows: torch.Tensor) -> torch.Tensor:
        return torch.cat([rows @ weights[:-1], weights[-1].expand(len(rows), 1)], 1).log_softmax(1)

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        (own := -(log_chances(inputs[counted]) * wanted).sum() / wanted.sum()).backward()
        return own

    optimizer.step(loss)
    return log_chances(inputs).exp().detach().numpy()[:, :-1]
