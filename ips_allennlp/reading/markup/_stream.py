"""Reads past the markup of a text that arrives in parts, and leads its sentences back to it."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Sentence
from ips_allennlp.core.limits import DEFAULT_LIMITS, Limits
from ips_allennlp.reading.markup._choice import Markup, is_read_whole, shown
from ips_allennlp.reading.markup._shown import Mark, Shown, Span, traits_at

# A long text is read in stretches of half this size or more. They do not depend on how it arrives.
_STRETCH = 2**16
_CUTS = [re.compile(one) for one in (r"\n[ \t\r]*\n(?=\w)", r"(?<=[^-\r])\r?\n(?=\w)", r"\s")]


class _Stretch(NamedTuple):
    """It begins at `place` in all that is shown, and at `start` in all that is given."""

    place: int
    start: int
    given: str
    shown: Shown

    def given_span(self, start: int, end: int) -> Span:
        first, last = self.shown.given_span(start - self.place, end - self.place)
        return self.start + first, self.start + last


class ShownStream:
    """`marks` are what the file's reader knew of the given text."""

    def __init__(self, markup: Markup, limits: Limits, marks: Sequence[Mark] = ()) -> None:
        self._markup, self._limits, self._marks = markup, limits, marks
        self._held: list[str] = []
        self._size = self._place = self._start = 0
        self._is_read_whole: bool | None = None
        self._stretches: list[_Stretch] = []
        # Where the last sentence's block began, as shown and as given.
        self._block_start = (-1, 0)
        self.passed_over: list[str] = []

    def feed(self, text: str, is_last: bool) -> Iterator[str]:
        """What a reader sees of as much as can be read so far."""
        self._held.append(text)
        self._size += len(text)
        if self._is_read_whole and self._size > self._limits.max_unpacked_bytes:
            raise InputError(self._limits.too_large())
        if not is_last and (self._is_read_whole or self._size <= _STRETCH):
            return
        given, done = "".join(self._held), 0
        if self._is_read_whole is None and len(given) > _STRETCH:
            self._is_read_whole = is_read_whole(given[:_STRETCH], self._markup)
        while not self._is_read_whole and len(given) - done > _STRETCH:
            cuts = (one.search(given, done + _STRETCH // 2, done + _STRETCH) for one in _CUTS)
            end = next((one.end() for one in cuts if one), done + _STRETCH)
            yield self._shown(given[done:end])
            done = end
        self._held, self._size = [given[done:]], len(given) - done
        if is_last:
            yield self._shown(given[done:])

    def _shown(self, given: str) -> str:
        own = shown(given, self._markup, self._limits)
        self._stretches.append(_Stretch(self._place, self._start, given, own))
        self._place, self._start = self._place + len(own.text), self._start + len(given)
        self.passed_over += own.passed_over
        return own.text

    def settle(self, place: int) -> int:
        """Forgets what lies before a place of the shown text, and says how much was given there."""
        del self._stretches[: max(0, self._number_at(place))]
        return self._stretches[0].start if self._stretches else 0

    def placed(self, sentence: Sentence) -> Sentence:
        """A sentence of the shown text, as one of the given text."""
        start, text = sentence.text_start, sentence.text or ""
        first = self._stretches[self._number_at(start)]
        is_within = start + len(text) <= first.place + len(first.given)
        if is_within and first.shown.is_as_given and first.place == first.start:
            traits = traits_at(self._marks, start)
            return (
                replace(sentence, block=sentence.block._replace(**traits)) if traits else sentence
            )
        offsets = tuple(self.given_span(*span) for span in sentence.offsets or ())
        begins, ends = offsets[0][0], offsets[-1][1]
        stretches = self._stretches[self._number_at(start) : self._number_at(start + len(text)) + 1]
        given = "".join(
            one.given[max(0, begins - one.start) : max(0, ends - one.start)] for one in stretches
        )
        if sentence.block.start != self._block_start[0]:
            self._block_start = sentence.block.start, begins
        traits = {**traits_at(self._marks, begins), **first.shown.traits(start - first.place)}
        return replace(
            sentence,
            text=given,
            text_start=begins,
            offsets=offsets,
            plain_text=None if text == given else text,
            block=sentence.block._replace(start=self._block_start[1], **traits),
        )

    def _number_at(self, place: int) -> int:
        return bisect_right(self._stretches, place, key=lambda one: one.place) - 1

    def given_span(self, start: int, end: int) -> Span:
        first, last = (self._stretches[self._number_at(place)] for place in (start, end - 1))
        if first is last:
            return first.given_span(start, end)
        return first.given_span(start, start + 1)[0], last.given_span(end - 1, end)[1]


def split_shown(
    text: str, split: Callable[[str], Iterable[Sentence]], markup: Markup = "auto"
) -> Iterator[Sentence]:
    """The sentences that `split` finds in what a reader sees of a whole text."""
    stream = ShownStream(markup, DEFAULT_LIMITS)
    return map(stream.placed, split("".join(stream.feed(text, is_last=True))))
