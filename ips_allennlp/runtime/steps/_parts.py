"""Gathers one document's sentences, however its text was cut, into parts of one language each."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from ips_allennlp.core.blocks import MESSAGE
from ips_allennlp.core.graph import Origin, Sentence
from ips_allennlp.documents import Document

# A part ends with the sentence that brings it to this many words.
_WORDS_A_PART = 500
# It goes on for this many sentences after a colon or an opening quotation mark.
_REACH = 26
_MOST_WITHOUT_WORDS = 2**17


class Parts:
    def __init__(self, first: Document) -> None:
        self._first, self._count = first, 0
        # The text that no part has been given with yet, which begins at `_start`: up to the last
        # sentence, whose start and line are `_counted` and `_line`, and from there on.
        self._before: list[str] = []
        self._after: deque[str] = deque()
        self._start = self._counted = self._end = 0
        self._line, self._ends_in_return = first.origin.line or 1, False
        self._held: list[Sentence] = []
        self._words, self._language = 0, first.language

    def placed(
        self, sentence: Sentence, has_offset: bool, origin: Origin | None = None
    ) -> Sentence:
        """The document's next sentence, with its place in it."""
        self._count += 1
        offset, language = sentence.text_start if has_offset else None, sentence.block.language
        place = sentence.place or self._first.place(self._count, offset)
        place = place and place._replace(language=language)
        block = sentence.block
        is_sent = block.date and (block.speaker or block.quoted or block.kind == MESSAGE)
        if self._first.date and not is_sent:
            block = block._replace(date=self._first.date)
        return replace(sentence, origin=origin or sentence.origin, place=place, block=block)

    def add_text(self, text: str) -> None:
        self._after.append(text)
        self._end += len(text)

    def add(self, sentence: Sentence) -> Iterator[Document]:
        """The parts that are complete with the next sentence of the text."""
        if self._held and sentence.block.language != self._language:
            yield self._part(sentence.text_start)
        self._pass_to(sentence.text_start)
        origin = self._first.origin
        if origin.format == "text":
            origin = Origin(origin.path, self._line, origin.format)
        self._held.append(self.placed(sentence, True, origin))
        self._words += len(sentence.tokens) + 1
        self._language = sentence.block.language
        if self._is_a_part():
            yield self._part(sentence.text_start + len(sentence.text or ""))

    def without_words(self, end: int) -> Iterator[Document]:
        """Markup, or the rest of a refused sentence, may go on for long without any."""
        if end - self._counted > _MOST_WITHOUT_WORDS:
            yield self._part(end)

    def so_far(self) -> Document:
        return self._part(self._counted)

    def last(self) -> Document:
        return replace(self._part(self._end), is_continued=False)

    def _is_a_part(self) -> bool:
        """A shard sees only its own parts, so a list or a quotation stays with its beginning."""
        if self._words < _WORDS_A_PART:
            return False
        words = [word for one in self._held[-_REACH:] for word in one.tokens]
        has_lead_in = any(one.tokens[-1:] == (":",) for one in self._held[-_REACH:])
        is_quoted = words.count('"') % 2 or words.count("“") > words.count("”")
        return not (has_lead_in or is_quoted) or self._words >= 4 * _WORDS_A_PART

    def _pass_to(self, place: int) -> None:
        while self._counted < place and self._after:
            piece, length = self._after.popleft(), place - self._counted
            if len(piece) > length:
                self._after.appendleft(piece[length:])
            self._before.append(passed := piece[:length])
            self._counted += len(passed)
            self._line += passed.count("\n") + passed.count("\r") - passed.count("\r\n")
            self._line -= self._ends_in_return and passed.startswith("\n")
            self._ends_in_return = passed.endswith("\r")

    def _part(self, end: int) -> Document:
        """The sentences that are held, with the text up to `end`."""
        self._pass_to(end)
        part = replace(
            self._first,
            text="".join(self._before),
            sentences=self._held,
            language=self._language,
            marks=(),
            start=self._start,
            is_continued=True,
            is_split=True,
            error=None,
            passed_over=(),
        )
        self._before, self._start = [], self._counted
        self._held, self._words = [], 0
        return part
