"""Splits a text of any length as it arrives, holding only what the next words may yet change."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from ips_allennlp.core.graph import Sentence
from ips_allennlp.core.limits import Limits
from ips_allennlp.text._markup import Markup, Shown, is_page
from ips_allennlp.text._spelling import PlainText, Span

# Takes a text in plain spelling, and the start and end of a paragraph. Gives its sentences' words.
Split = Callable[[str, int, int], list[list[Span]]]

_PARAGRAPH_END = re.compile(r"\n[^\S\n]*\n\s*|\u2029")
# The text is read in windows of this many characters. They do not depend on how it arrives.
_WINDOW = 10_000
# The last sentences of a window are split again with the next, since what follows may change them.
_UNSETTLED = 3
_WORDS_OF_CONTEXT = 10


class Window:
    """A stretch of text that begins at `start` in its document, as the rules read it."""

    def __init__(
        self, given: str, start: int, markup: Markup, limits: Limits | None, is_cut: bool = False
    ) -> None:
        self._given, self._start = given, start
        self._shown = Shown(given, markup, is_cut)
        self._plain = PlainText(self._shown.text)
        self.text = self._plain.text
        if limits is not None and len(self.text) > limits.max_word_length:
            # It is left whole to be refused, before a tokenizer labours over it.
            too_long = rf"(?<!\S)\S{{{limits.max_word_length + 1},}}"
            self.text = re.sub(too_long, lambda found: "x" * len(found[0]), self.text)

    def given_place(self, place: int) -> int:
        """Where a character of `text` begins in the window as given."""
        return self._shown.given_spans(self._plain.given_spans([(place, place + 1)]))[0][0]

    def sentence(self, spans: list[Span]) -> Sentence:
        shown, spans = self._shown.text, self._plain.given_spans(spans)
        tokens = tuple([shown[start:end] for start, end in spans])
        offsets = self._shown.given_spans(spans)
        first = offsets[0][0]
        text, plain = self._given[first : offsets[-1][1]], shown[spans[0][0] : spans[-1][1]]
        if shift := self._start:
            offsets = [(start + shift, end + shift) for start, end in offsets]
        return Sentence(
            tokens,
            text=text,
            offsets=tuple(offsets),
            text_start=first + shift,
            plain_text=None if plain == text else plain,
        )

    def with_words(self, sentence: Sentence, spans: list[Span]) -> Sentence:
        """`sentence`, whose whole text this window is, with these words."""
        if not spans:
            return replace(sentence, offsets=())
        own = self.sentence(spans)
        plain = None if self._shown.text == self._given else self._shown.text
        return replace(sentence, tokens=own.tokens, offsets=own.offsets, plain_text=plain)


class SentenceStream:
    """Offsets count from the first character that it is fed.

    Of a sentence that is over the `limits`, only enough is given for it to be refused.
    """

    def __init__(
        self,
        split: Split,
        markup: Markup,
        limits: Limits | None,
        finish: Callable[[Sentence], Sentence] = lambda sentence: sentence,
    ) -> None:
        self._split, self._markup, self._limits, self._finish = split, markup, limits, finish
        self._held, self._start, self._size = "", 0, _WINDOW
        self._is_in_refused = False

    @property
    def settled(self) -> int:
        """No sentence that is yet to come begins before this character."""
        return self._start

    def feed(self, text: str, is_last: bool) -> Iterator[Sentence]:
        held, done = self._held + text, 0
        while (is_cut := len(held) - done > self._size) or is_last:
            given = held[done : done + self._size]
            if not self._start and self._markup == "auto" and is_page(given):
                self._markup = "html"
            window = Window(given, self._start, self._markup, self._limits, is_cut)
            was_in_refused = self._is_in_refused
            sentences, cut = self._settled(window, is_cut)
            if is_cut and not (cut := cut and window.given_place(cut)):
                self._size, self._is_in_refused = 4 * self._size, was_in_refused
                continue
            yield from map(self._finish, map(window.sentence, sentences[was_in_refused:]))
            if not is_cut:
                return
            done, self._start, self._size = done + cut, self._start + cut, _WINDOW
        self._held = held[done:]

    def _settled(self, window: Window, is_cut: bool) -> tuple[list[list[Span]], int]:
        """The sentences that nothing later can change, and where the rest begins, or 0."""
        text, start, sentences = window.text, 0, []
        self._is_in_refused, cut = False, 0
        for gap in _PARAGRAPH_END.finditer(text):
            sentences += self._split(text, start, gap.start())
            start, cut = gap.end(), gap.start()
        if is_cut and sentences:
            return sentences, cut
        sentences += self._split(text, start, len(text))
        if not is_cut:
            return sentences, 0
        if len(sentences) > _UNSETTLED:
            return sentences[:-_UNSETTLED], _space_before(text, sentences[-_UNSETTLED][0])
        if self._limits and sentences and max(map(len, sentences)) > self._most_words():
            if len(sentences) > 1:
                return sentences[:1], _space_before(text, sentences[1][0])
            self._is_in_refused = True
            return sentences, _space_before(text, sentences[0][-_WORDS_OF_CONTEXT])
        return [], 0

    def _most_words(self) -> int:
        assert self._limits is not None
        return self._limits.max_words + 2 * _WORDS_OF_CONTEXT


def _space_before(text: str, word: Span) -> int:
    """A cut there keeps the marks that open the word's sentence with it."""
    return word[0] - text[word[0] - 1 : word[0]].isspace()
