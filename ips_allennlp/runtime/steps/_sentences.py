"""One document's sentences: past its markup, by its languages' rules, and back to its offsets."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Sentence
from ips_allennlp.core.limits import Limits
from ips_allennlp.documents import Document
from ips_allennlp.reading.markup import ShownStream, shown, shown_line, traits_at
from ips_allennlp.text import LanguageJudge, TextSplitter

_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n)|([^\r\n]+)")
_BLANK_LINE = re.compile(r"\n\s*\n")
_TELLING_SENTENCES = 100


def has_markup(document: Document, limits: Limits) -> bool:
    try:
        return shown(document.text, document.markup, limits).text != document.text
    except InputError:
        # Splitting the text will report it.
        return True


class Sentences:
    """Takes the document's parts in order, of which `first` is one."""

    def __init__(
        self, first: Document, judge: LanguageJudge, splitter: TextSplitter, limits: Limits
    ) -> None:
        self._first, self._judge, self._splitter, self._limits = first, judge, splitter, limits
        self._shown = ShownStream(first.markup, limits, first.marks)
        self._stream = splitter.stream(judge, limits)
        # What there is of a line that has yet to end, and where that begins.
        self._line, self._line_start = "", 0
        # Why the rest of the text could not be read.
        self.error: InputError | None = None

    @property
    def passed_over(self) -> list[str]:
        return self._shown.passed_over

    def settle(self) -> int:
        """No sentence that is yet to come begins before this character."""
        return self._shown.settle(self._stream.settled)

    def given(self, part: Document) -> Iterator[Sentence]:
        """Those that came with a part. A corpus has no text, and all of it has one language."""
        judge, start, end = self._judge, 0, 0
        texts = (one.text or " ".join(one.tokens) for one in part[:_TELLING_SENTENCES])
        judge.open(self._seen(part.text or " ".join(texts)))
        for one in part:
            language = judge.usual
            if part.text:
                language = judge.of_block(one.text or "")
                start = (
                    one.text_start if _BLANK_LINE.search(part.text, end, one.text_start) else start
                )
                end = one.text_start + len(one.text or "")
            one = replace(one, block=one.block._replace(start=start, language=language))
            yield self._with_words(one) if one.text and not one.tokens else one

    def raw(self, text: str, is_last: bool) -> Iterator[Sentence]:
        """Those that the next piece of the text completes."""
        if self.error is not None:
            return
        try:
            if self._first.by_lines:
                yield from self._lines(text, is_last)
                return
            seen = "".join(self._shown.feed(text, is_last))
            self._judge.open(seen)
            yield from map(self._shown.placed, self._stream.feed(seen, is_last))
        except InputError as error:
            if error.cause not in (self._limits.too_deep(), self._limits.too_large()):
                raise
            origin = self._first.origin
            self.error = InputError(error.cause, origin.path, origin.line)

    def _lines(self, piece: str, is_last: bool) -> Iterator[Sentence]:
        text, start, done = self._line + piece, self._line_start, 0
        self._judge.open(text)
        for line in _LINE.finditer(text):
            # A carriage return at the very end may yet be followed by a line feed.
            if line.end() == len(text) and not is_last:
                break
            done, words = line.end(), line[1] or line[2] or ""
            if words.strip() or self._first.origin.format == "text":
                one = Sentence(text=words, text_start=start + line.start())
                block = one.block._replace(
                    start=one.text_start,
                    language=self._judge.of_block(self._seen(words)),
                    **traits_at(self._first.marks, one.text_start),
                )
                yield self._with_words(replace(one, block=block))
        self._line, self._line_start = text[done:], start + done

    def _seen(self, text: str) -> str:
        try:
            return shown_line(text[:10_000], self._first.markup, self._limits).text
        except InputError:
            return text

    def _with_words(self, sentence: Sentence) -> Sentence:
        given, start = sentence.text or "", sentence.text_start
        own = shown_line(given, self._first.markup, self._limits)
        rules = self._judge.rules(sentence.block.language)
        if own.is_as_given:
            return self._splitter.with_words(sentence, self._limits, rules)
        seen = self._splitter.with_words(Sentence(text=own.text), self._limits, rules)
        spans = [own.given_span(*span) for span in seen.offsets or ()]
        traits = own.traits(seen.offsets[0][0]) if seen.offsets else {}
        return replace(
            sentence,
            tokens=seen.tokens,
            offsets=tuple((start + first, start + last) for first, last in spans),
            plain_text=own.text if seen.tokens and own.text != given else None,
            block=sentence.block._replace(**traits),
        )
