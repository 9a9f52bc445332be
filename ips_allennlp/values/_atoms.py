"""A sentence as a row of numbers, known phrases and other words, however it was split."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from ips_allennlp.propositions import Tree
from ips_allennlp.values._numbers import Number, from_digits, from_words
from ips_allennlp.values._vocabulary import PIECE, Classes, Vocabulary, vocabulary_of

_NONE: Classes = {}
# The longest numbers in words, as in "two thousand three hundred and forty-five".
_MOST_WORDS = 9
_LONGEST_NUMBER_WORD = 60
_LETTERS = str.maketrans("’−–—‑", "'----")


class Atom(NamedTuple):
    """It lies in the tokens `first` to `last`, from the former's character `start` to the
    latter's `end`."""

    text: str
    classes: Classes
    number: Number | None
    start: int
    end: int
    first: int = 0
    last: int = 0


@lru_cache(maxsize=2**15)
def may_hold_a_value(word: str, language: str) -> bool:
    anchors = vocabulary_of(language).anchors
    return any(one[-1].isdigit() or one in anchors for one in PIECE.findall(word))


def atoms_of(tree: Tree, vocabulary: Vocabulary) -> list[Atom]:
    pieces = [piece for run in _runs(tree) for piece in _pieces(run, vocabulary.language)]
    atoms, place, longest = [], 0, vocabulary.longest
    while place < len(pieces):
        atom, size = pieces[place], 1
        if longest.get(atom.text, 1) > 1:
            atom, size = _phrase(pieces[place : place + longest[atom.text]], vocabulary, tree)
        if size == 1 and atom.number is not None:
            join = _grouped if atom.text[-1].isdigit() else _spelt
            atom, size = join(pieces[place : place + _MOST_WORDS], vocabulary)
        atoms.append(atom)
        place += size
    return atoms


def _runs(tree: Tree) -> Iterator[tuple[int, tuple[str, ...]]]:
    """The tokens between spaces, after the first one's position. A number may span several."""
    starts = [word for word in range(tree.size) if not tree.is_glued(word)]
    for start, end in pairwise([*starts, tree.size]):
        yield start, tuple(tree.words[start:end])


def _pieces(run: tuple[int, tuple[str, ...]], language: str) -> list[Atom]:
    start, words = run
    return [
        Atom(text, classes, number, begins, ends, start + first, start + last)
        for text, classes, number, begins, ends, first, last in _cut(words, language)
    ]


@lru_cache(maxsize=2**15)
def _cut(words: tuple[str, ...], language: str) -> list[Atom]:
    vocabulary, pieces = vocabulary_of(language), []
    starts = [0, *accumulate(map(len, words))]
    for match in PIECE.finditer("".join(words).translate(_LETTERS)):
        text, number = match[0], None
        if text[-1].isdecimal():
            number = from_digits(text, "decimal_comma" in vocabulary.traits)
        elif vocabulary.has_words and text.isalpha() and len(text) < _LONGEST_NUMBER_WORD:
            number = from_words(text, language)
        first, last = bisect(starts, match.start()) - 1, bisect(starts, match.end() - 1) - 1
        place = match.start() - starts[first], match.end() - starts[last], first, last
        pieces.append(Atom(text, vocabulary.phrases.get((text,), _NONE), number, *place))
    return pieces


def _joined(pieces: Sequence[Atom], classes: Classes, number: Number | None) -> tuple[Atom, int]:
    first, last, text = pieces[0], pieces[-1], " ".join(one.text for one in pieces)
    return Atom(text, classes, number, first.start, last.end, first.first, last.last), len(pieces)


def _phrase(pieces: Sequence[Atom], vocabulary: Vocabulary, tree: Tree) -> tuple[Atom, int]:
    texts = tuple(one.text for one in pieces)
    for size in range(len(texts), 1, -1):
        classes, second = vocabulary.phrases.get(texts[:size]), pieces[1]
        # "A $5 fee" is in no Australian dollars.
        if classes and (
            "in_capitals" not in classes or second.start or tree.is_glued(second.first)
        ):
            return _joined(pieces[:size], classes, None)
    return pieces[0], 1


def _grouped(pieces: Sequence[Atom], vocabulary: Vocabulary) -> tuple[Atom, int]:
    """Digits whose thousands are parted by spaces."""
    size = 1
    if "decimal_comma" in vocabulary.traits and len(pieces[0].text) <= 3:
        while size < len(pieces) and pieces[size - 1].text.isdigit():
            whole = pieces[size].text.partition(",")[0]
            if not (len(whole) == 3 and whole.isdigit()):
                break
            size += 1
    if size == 1:
        return pieces[0], 1
    return _joined(pieces[:size], _NONE, from_digits(" ".join(p.text for p in pieces[:size]), True))


def _spelt(pieces: Sequence[Atom], vocabulary: Vocabulary) -> tuple[Atom, int]:
    """The most words that are one number. A million is left as a multiplier, as after digits."""
    ends = []
    for size, piece in enumerate(pieces, 1):
        is_large = float(piece.classes.get("multiplier", 0)) > 1000
        if piece.number is not None and piece.text.isalpha() and not is_large:
            ends.append(size)
        elif "within_number" not in piece.classes:
            break
    for size in reversed(ends[1:]):
        words = " ".join(one.text for one in pieces[:size]).replace(" - ", "-")
        if number := from_words(words, vocabulary.language):
            return _joined(pieces[:size], _NONE, number)
    return pieces[0], 1
