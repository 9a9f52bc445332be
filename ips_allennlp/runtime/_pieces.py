"""Words as a transformer's pieces, packed so that its linear layers see no padding."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy
from numpy.typing import NDArray

Indices = NDArray[numpy.int64]

NO_PIECE = -1
# A longer word, such as a URL, shows its beginning and its last two pieces.
PIECES_A_WORD = 8


class WordPieces:
    """Splits words with a tokenizer of the `tokenizers` library, which is given as its JSON."""

    def __init__(self, definition: str) -> None:
        from tokenizers import Tokenizer

        self._definition = definition
        self._tokenizer = Tokenizer.from_str(definition)
        self._tokenizer.no_padding()
        self.of = lru_cache(maxsize=2**15)(self._split)

    def __reduce__(self) -> tuple[Any, ...]:
        return WordPieces, (self._definition,)

    def _split(self, word: str) -> tuple[int, ...]:
        """`PIECES_A_WORD` ids. RoBERTa spells a word that follows a space as one unit with it."""
        text = " " + word.encode(errors="replace").decode()
        if len(word) > 2:
            # A user's "<s>" is text, and must not become the mark of a sentence's start.
            text = text.replace("<", "‹")
        ids = self._tokenizer.encode(text, add_special_tokens=False).ids
        if len(ids) > PIECES_A_WORD:
            ids = ids[: PIECES_A_WORD - 2] + ids[-2:]
        return (*ids, *[NO_PIECE] * (PIECES_A_WORD - len(ids)))


class Packed(NamedTuple):
    """A batch's pieces in one row. Attention sees them as a grid with a window in each row."""

    ids: Indices  # (pieces,)
    positions: Indices  # (pieces,): within the window
    grid: Indices  # (windows, longest): the piece in each cell, or 0
    is_filled: NDArray[numpy.bool_]  # (windows, longest)
    cells: Indices  # (pieces,): each piece's place in the flattened grid
    of_words: Indices  # the pieces that are no marks, in the order of their words


def windows_of(sentences: Iterable[Indices], window: int) -> list[Indices]:
    """Each sentence's pieces, cut into equal parts if they are more than `window`."""
    rows = [own[own != NO_PIECE] for own in sentences]
    return [part for row in rows for part in numpy.array_split(row, -(-len(row) // window) or 1)]


def packed(pieces: Indices, start: int, end: int, window: int) -> Packed:
    """`pieces` is (batch, words, PIECES_A_WORD). Each window gets the marks `start` and `end`."""
    windows = windows_of(pieces, window)
    sizes = numpy.array([len(part) + 2 for part in windows])
    is_filled = numpy.arange(sizes.max()) < sizes[:, None]
    owners, positions = is_filled.nonzero()
    of_words = numpy.flatnonzero((positions > 0) & (positions < sizes[owners] - 1))
    ids = numpy.where(positions > 0, end, start)
    ids[of_words] = numpy.concatenate(windows)
    grid = numpy.zeros(is_filled.shape, numpy.int64)
    grid[is_filled] = numpy.arange(len(ids))
    return Packed(ids, positions, grid, is_filled, numpy.flatnonzero(is_filled), of_words)
