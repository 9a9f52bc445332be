"""Rows of the semantic dependency matrix G, and the arcs that they end with.

A word's scores depend only on the sentence and on its own row, so the row is the unit of work.
A row's columns are the transitions: NULL, ROOT, then one for each word as predicate.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

Floats = NDArray[numpy.floating]
Indices = NDArray[numpy.int64]
Mask = NDArray[numpy.bool_]

NULL, ROOT, FIRST_WORD = 0, 1, 2
# Signed distances fall in buckets with these upper bounds, and one beyond.
_DISTANCE_BOUNDS = (0, 1, 2, 3, 4, 5, 7, 10, 15, 25)
DISTANCE_KINDS = FIRST_WORD + 2 * len(_DISTANCE_BOUNDS) + 1


class Rows(NamedTuple):
    """The words that have yet to select NULL. All have taken the same number of steps."""

    sentence: Indices  # (rows,)
    word: Indices  # (rows,)
    chosen: Indices  # (rows, steps): the transitions that the word has selected

    @classmethod
    def empty(cls, mask: Mask) -> "Rows":
        sentence, word = mask.nonzero()
        return cls(sentence, word, numpy.zeros((len(word), 0), numpy.int64))

    def take(self, which: Indices | slice) -> "Rows":
        return Rows(self.sentence[which], self.word[which], self.chosen[which])

    def selected(self, width: int) -> Mask:
        """(rows, transitions)"""
        selected = numpy.zeros((len(self.word), width), bool)
        numpy.put_along_axis(selected, self.chosen, True, 1)
        return selected


# Rows -> (rows, transitions) scores. Those outside T_i may be anything.
Scorer = Callable[[Rows], Floats]


class Arcs(NamedTuple):
    """Each field is (arcs,)."""

    sentence: Indices
    word: Indices
    predicate: Indices  # -1 for a top
    step: Indices  # from 1
    probability: Floats
    # The probability once the word's other arcs, which are no rivals, are set aside.
    share: Floats

    def take(self, which: Indices | Mask) -> "Arcs":
        return Arcs._make(column[which] for column in self)


def closed_transitions(rows: Rows, mask: Mask) -> Mask:
    """(rows, transitions): padding, and the word itself."""
    closed = numpy.zeros((len(rows.word), FIRST_WORD + mask.shape[1]), bool)
    closed[:, FIRST_WORD:] = ~mask[rows.sentence]
    closed[numpy.arange(len(closed)), FIRST_WORD + rows.word] = True
    return closed


def log_softmax(scores: Floats) -> Floats:
    """Over the second of two axes."""
    shifted = scores - scores.max(1, keepdims=True)
    return shifted - numpy.log(numpy.exp(shifted).sum(1, keepdims=True))


def softmax(scores: Floats) -> Floats:
    """Over the second of two axes."""
    weights = numpy.exp(scores - scores.max(1, keepdims=True))
    return weights / weights.sum(1, keepdims=True)


def distance_kinds(length: int) -> Indices:
    """(words, transitions): NULL and ROOT are kinds of their own."""
    offsets = numpy.arange(length) - numpy.arange(length)[:, None]
    buckets = numpy.searchsorted(_DISTANCE_BOUNDS, abs(offsets))
    kinds = FIRST_WORD + len(_DISTANCE_BOUNDS) + numpy.sign(offsets) * buckets
    return numpy.hstack([numpy.tile(numpy.arange(FIRST_WORD), (length, 1)), kinds])
