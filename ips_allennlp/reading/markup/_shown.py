"""A text as a reader sees it, with the way back to the characters that were given."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

Span = tuple[int, int]
# Fields of a `Block`, of which a reader gives those that it knows.
Traits = Mapping[str, Any]
# The traits that hold from a character on, until the next mark.
Mark = tuple[int, Traits]

# A blank line parts blocks, and so ends a sentence.
BREAK = "\n\n"
NO_TRAITS: Traits = {}


class Piece(NamedTuple):
    """`text` stands for the given characters from `start` up to `end`, one for one if it can."""

    text: str
    start: int
    end: int
    traits: Traits = NO_TRAITS


def kept(given: str, start: int, end: int, traits: Traits = NO_TRAITS) -> Piece:
    return Piece(given[start:end], start, end, traits)


def space(text: str, place: int) -> Piece:
    """Whitespace that stands for nothing."""
    return Piece(text, place, place)


def edited(
    given: str, edits: Iterable[Piece], start: int = 0, end: int | None = None
) -> Iterator[Piece]:
    """`edits`, which are in order, and all that lies around them."""
    for edit in edits:
        yield from (kept(given, start, edit.start), edit)
        start = edit.end
    yield kept(given, start, len(given) if end is None else end)


def traits_at(marks: Sequence[Mark], place: int) -> Traits:
    number = bisect_right(marks, place, key=lambda mark: mark[0])
    return marks[number - 1][1] if number else NO_TRAITS


def lines_of(given: str) -> Iterator[Span]:
    """Where each line lies, with its line end."""
    start = 0
    for line in given.splitlines(keepends=True):
        yield start, (start := start + len(line))


class Shown:
    """The text of `pieces`. `passed_over` tells the user of what could not be made out."""

    def __init__(self, pieces: Iterable[Piece], passed_over: Iterable[str] = ()) -> None:
        self._pieces = [piece for piece in pieces if piece.text]
        self._places = [0, *accumulate(len(piece.text) for piece in self._pieces)]
        self._under: Shown | None = None
        self.text = "".join([piece.text for piece in self._pieces])
        self.passed_over = tuple(passed_over)
        self.is_as_given = False

    @classmethod
    def as_given(cls, given: str) -> "Shown":
        own = cls([kept(given, 0, len(given))])
        own.is_as_given = True
        return own

    def then(self, read: Callable[[str], "Shown"]) -> "Shown":
        """What `read` makes of this text, with the way back through both."""
        return read(self.text).over(self)

    def over(self, under: "Shown") -> "Shown":
        self._under = under if self._under is None else self._under.over(under)
        self.passed_over = tuple(dict.fromkeys(under.passed_over + self.passed_over))
        return self

    def given_span(self, start: int, end: int) -> Span:
        """Where a stretch of `text` that is not empty was given."""
        start, end = self._given(start)[0], self._given(end - 1)[1]
        return (start, end) if self._under is None else self._under.given_span(start, end)

    def traits(self, place: int) -> Traits:
        own = self._pieces[self._piece_at(place)].traits
        if self._under is None:
            return own
        return {**self._under.traits(self._given(place)[0]), **own}

    def marks(self) -> list[Mark]:
        """Where the traits change, for a text that takes the given one's place."""
        marks: list[Mark] = []
        place = 0
        for line in self.text.splitlines(keepends=True):
            if words := line.lstrip():
                traits = self.traits(place + len(line) - len(words))
                if not marks or traits != marks[-1][1]:
                    marks.append((place, traits))
            place += len(line)
        return marks

    def _piece_at(self, place: int) -> int:
        return min(bisect_right(self._places, place), len(self._pieces)) - 1

    def _given(self, place: int) -> Span:
        number = self._piece_at(place)
        text, start, end, _ = self._pieces[number]
        if len(text) != end - start:
            return start, end
        start += place - self._places[number]
        return start, start + 1
