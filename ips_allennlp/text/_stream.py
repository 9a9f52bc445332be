"""Splits a text of any length as it arrives, holding only what the next words may yet change."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from ips_allennlp.core.blocks import Block
from ips_allennlp.core.graph import Sentence
from ips_allennlp.core.limits import Limits
from ips_allennlp.writing.spelling import PlainText, Span


class Found(NamedTuple):
    """A sentence's words, and the language that they are in."""

    spans: list[Span]
    language: str | None = None


# Takes a text in plain spelling, and the start and end of a paragraph. Gives its sentences.
Split = Callable[[str, int, int], list[Found]]

_PARAGRAPH_END = re.compile(r"\n[^\S\n]*\n\s*|\u2029")
# The text is read in windows of this many characters. They do not depend on how it arrives.
_WINDOW = 10_000
# The last sentences of a window are split again with the next, since what follows may change them.
_UNSETTLED = 3
_WORDS_OF_CONTEXT = 10


class Window:
    """A stretch of text that begins at `start` in its document, as the rules read it."""

    def __init__(self, given: str, start: int, limits: Limits | None) -> None:
        self._given, self._start = given, start
        self._plain = PlainText(given)
        self.text = self._plain.text
        if limits is not None and len(self.text) > limits.max_word_length:
            # It is left whole to be refused, before a tokenizer labours over it.
            too_long = rf"(?<!\S)\S{{{limits.max_word_length + 1},}}"
            self.text = re.sub(too_long, lambda found: "x" * len(found[0]), self.text)

    def given_place(self, place: int) -> int:
        """Where a character of `text` begins in the window as given."""
        return self._plain.given_spans([(place, place + 1)])[0][0]

    def sentence(self, spans: list[Span], block: Block) -> Sentence:
        given, offsets = self._given, self._plain.given_spans(spans)
        tokens = tuple([given[start:end] for start, end in offsets])
        first = offsets[0][0]
        text = given[first : offsets[-1][1]]
        if shift := self._start:
            offsets = [(start + shift, end + shift) for start, end in offsets]
        return Sentence(
            tokens, text=text, offsets=tuple(offsets), text_start=first + shift, block=block
        )

    def with_words(self, sentence: Sentence, spans: list[Span]) -> Sentence:
        """`sentence`, whose whole text this window is, with these words."""
        if not spans:
            return replace(sentence, offsets=())
        own = self.sentence(spans, sentence.block)
        return replace(sentence, tokens=own.tokens, offsets=own.offsets)


class SentenceStream:
    """Offsets count from the first character that it is fed.

    Of a sentence that is over the `limits`, only enough is given for it to be refused.
    """

    def __init__(
        self,
        split: Split,
        limits: Limits | None,
        finish: Callable[[Sentence], Sentence] = lambda sentence: sentence,
    ) -> None:
        self._split, self._limits, self._finish = split, limits, finish
        self._held, self._start, self._size = "", 0, _WINDOW
        self._is_in_refused = False
        # That of the last sentence, unless its paragraph has ended.
        self._block: Block | None = None

    @property
    def settled(self) -> int:
        """No sentence that is yet to come begins before this character."""
        return self._start

    def feed(self, text: str, is_last: bool) -> Iterator[Sentence]:
        held, done = self._held + text, 0
        while (is_cut := len(held) - done > self._size) or is_last:
            window = Window(held[done : done + self._size], self._start, self._limits)
            was_in_refused = self._is_in_refused
            paragraphs, cut = self._settled(window, is_cut)
            if is_cut and not (cut := cut and window.given_place(cut)):
                self._size, self._is_in_refused = 4 * self._size, was_in_refused
                continue
            yield from islice(self._sentences(window, paragraphs), was_in_refused, None)
            if not is_cut:
                return
            done, self._start, self._size = done + cut, self._start + cut, _WINDOW
        self._held = held[done:]

    def _sentences(self, window: Window, paragraphs: list[list[Found]]) -> Iterator[Sentence]:
        for number, paragraph in enumerate(paragraphs):
            self._block = None if number else self._block
            for spans, language in paragraph:
                if self._block is None:
                    self._block = Block(start=self._start + window.given_place(spans[0][0]))
                if language != self._block.language:
                    self._block = self._block._replace(language=language)
                yield self._finish(window.sentence(spans, self._block))

    def _settled(self, window: Window, is_cut: bool) -> tuple[list[list[Found]], int]:
        """The paragraphs that nothing later can change, and where the rest begins, or 0."""
        text, start, paragraphs = window.text, 0, []
        self._is_in_refused, cut = False, 0
        for gap in _PARAGRAPH_END.finditer(text):
            paragraphs.append(self._split(text, start, gap.start()))
            start, cut = gap.end(), gap.start()
        if is_cut and any(paragraphs):
            return paragraphs, cut
        last = self._split(text, start, len(text))
        if not is_cut:
            return [*paragraphs, last], 0
        if len(last) > _UNSETTLED:
            return [*paragraphs, last[:-_UNSETTLED]], _space_before(
                text, last[-_UNSETTLED].spans[0]
            )
        if self._limits and last and max(len(one.spans) for one in last) > self._most_words():
            if len(last) > 1:
                return [*paragraphs, last[:1]], _space_before(text, last[1].spans[0])
            self._is_in_refused = True
            return [*paragraphs, last], _space_before(text, last[0].spans[-_WORDS_OF_CONTEXT])
        return [], 0

    def _most_words(self) -> int:
        assert self._limits is not None
        return self._limits.max_words + 2 * _WORDS_OF_CONTEXT


def _space_before(text: str, word: Span) -> int:
    """A cut there keeps the marks that open the word's sentence with it."""
    return word[0] - text[word[0] - 1 : word[0]].isspace()
