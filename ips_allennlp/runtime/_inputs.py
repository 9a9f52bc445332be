"""From words to the arrays of numbers that a network reads."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Any, NamedTuple

import numpy
from numpy.typing import NDArray

from ips_allennlp.core.graph import Sentence
from ips_allennlp.text import plain_spelling

_BEGIN, _END = "<word>", "</word>"
_CACHED_WORDS = 50_000
# Embedders cannot take an empty sentence, so it has this word, which the decoder never sees.
_STAND_IN = ("_",)


@dataclass(frozen=True)
class Input:
    """One of a model's inputs: the number of a word's cell in `column`, or of its characters."""

    name: str
    column: str  # `tokens`, `lemmas` or `pos`
    entries: tuple[str, ...]
    unknown: int
    lowercase: bool = False
    # If above 0, the input is the word's `word_ends` in this many slots.
    width: int = 0


class WordArrays(NamedTuple):
    """A batch. What depends on a word alone is computed once for each distinct word."""

    lengths: NDArray[numpy.int64]  # (batch,)
    places: NDArray[numpy.int64]  # (batch, words): rows of `numbers`, where row 0 is padding
    numbers: dict[str, NDArray[numpy.int64]]  # by input: (distinct,) or (distinct, width)


def word_ends(word: str, width: int) -> tuple[str, ...]:
    """A word's characters between two marks. A longer word shows its beginning and its end."""
    room = width - 2
    if len(word) > room:
        word = word[: room // 2] + word[len(word) - (room - room // 2) :]
    return (_BEGIN, *word, _END)


class WordIndexer:
    def __init__(self, inputs: Sequence[Input], normalizes: bool) -> None:
        self._inputs = inputs
        self._numbers = [dict(zip(one.entries, count())) for one in inputs]
        self._width = sum(one.width or 1 for one in inputs)
        self._reads_tags = any(one.column != "tokens" for one in inputs)
        self.spell = plain_spelling if normalizes else str
        self._rows: dict[Hashable, bytes] = {}

    def arrays(self, sentences: Sequence[Sentence]) -> WordArrays:
        words = [self._words(sentence) for sentence in sentences]
        flat = list(chain.from_iterable(words))
        distinct = dict(zip(dict.fromkeys(flat), count(1)))
        visible = numpy.array(list(map(len, words)))
        mask = numpy.arange(visible.max()) < visible[:, None]
        places = numpy.zeros(mask.shape, numpy.int64)
        places[mask] = list(map(distinct.__getitem__, flat))

        if len(self._rows) > _CACHED_WORDS:
            self._rows = {}
        cached = self._rows.get
        rows = b"".join([cached(word) or self._row(word) for word in distinct])
        packed = numpy.frombuffer(rows, numpy.int32).reshape(len(distinct), self._width)
        table = numpy.zeros((1 + len(packed), self._width), numpy.int64)
        table[1:] = packed
        numbers, start = {}, 0
        for one in self._inputs:
            numbers[one.name] = (
                table[:, start : start + one.width] if one.width else table[:, start]
            )
            start += one.width or 1
        lengths = numpy.array([len(one.tokens) for one in sentences], numpy.int64)
        return WordArrays(lengths, places, numbers)

    def _words(self, sentence: Sentence) -> Sequence[Hashable]:
        tokens = sentence.tokens or _STAND_IN
        if not self._reads_tags:
            return tokens
        blank = _STAND_IN * len(tokens)
        return list(zip(tokens, sentence.lemmas or blank, sentence.pos or blank, strict=True))

    def _row(self, word: Any) -> bytes:
        token, lemma, pos = word if self._reads_tags else (word, "_", "_")
        row: list[int] = []
        for one, numbers in zip(self._inputs, self._numbers, strict=True):
            cell = (
                pos
                if one.column == "pos"
                else self.spell(token if one.column == "tokens" else lemma)
            )
            if one.width:
                own = [numbers.get(letter, one.unknown) for letter in word_ends(cell, one.width)]
                row += own + [0] * (one.width - len(own))
            else:
                row.append(numbers.get(cell.lower() if one.lowercase else cell, one.unknown))
        packed = numpy.array(row, numpy.int32).tobytes()
        # Long words are seldom seen twice, and would fill the cache's memory.
        if len(token) + len(lemma) < 100:
            self._rows[word] = packed
        return packed
