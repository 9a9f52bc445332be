"""From a document's text to its sentences and words."""

import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from ips_allennlp.core.graph import Origin, Sentence
from ips_allennlp.core.languages import has_rules
from ips_allennlp.core.limits import Limits
from ips_allennlp.documents import Document
from ips_allennlp.runtime.steps._step import WORDS
from ips_allennlp.text import ENGLISH, Shown, TextSplitter, language_of

logger = logging.getLogger(__name__)

# A part that this step gives ends with the sentence that brings it to this many words.
_WORDS_A_PART = 500
# It goes on for this many sentences after a colon or an opening quotation mark.
_REACH = 26
_TELLING_CHARACTERS = 3_000
_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n)|([^\r\n]+)")
_MAY_END_A_SENTENCE = re.compile(r"[.!?]\W{0,3}\s+\S")


@dataclass(frozen=True)
class SplitText:
    """Sentences that came with a document are kept, unless its text has markup.

    The rules are those of `language`, or else of the document's if that is among the `known`.
    """

    splitter: TextSplitter
    limits: Limits
    language: str | None
    known: tuple[str, ...]
    needs = ()
    gives = (WORDS,)

    def __call__(self, parts: Iterable[Document]) -> Iterator[Document]:
        own, has_warned = None, False
        for part in parts:
            if own is None and part.sentences and _has_markup(part):
                part = replace(part, sentences=())
            if own is None and not part.is_split:
                part = replace(
                    part, language=self.language or part.language or self._language(part)
                )
            own = own or _OpenDocument(part, self.splitter, self.limits)
            has_warned = has_warned or self._warns_of_several(part)
            yield from own.given(part) if part.sentences or part.is_split else own.raw(part)
            own = own if part.is_continued else None

    def _language(self, part: Document) -> str | None:
        """A model of English alone can wait for the words, which its rules give for any text."""
        if set(self.known) <= {ENGLISH}:
            return None
        own = (one.text or " ".join(one.tokens) for one in part.sentences[:100])
        text = Shown(
            (part.text or " ".join(own))[: 10 * _TELLING_CHARACTERS], part.markup, True
        ).text
        words = re.findall(r"\S*[./@_]\w\S*|\w+['’]?", " ".join(text.split())[:_TELLING_CHARACTERS])
        return language_of(words, self.known) if words else None

    def _warns_of_several(self, part: Document) -> bool:
        """A line of JSON is one sentence, which users may not expect."""
        for one in part if part.origin.format == "json" and not part.by_lines else ():
            text = "" if one.tokens else one.text or ""
            if _MAY_END_A_SENTENCE.search(text) and any(
                islice(self.splitter.sentences(text), 1, 2)
            ):
                key = "sentence" if '"sentence"' in (one.origin.record or "") else "text"
                cause = (
                    "this text has several sentences, but each line of JSON is parsed as one; "
                    f"to split them, add --text-field {key}"
                )
                logger.warning("%s", one.error(cause))
                return True
        return False


def _has_markup(part: Document) -> bool:
    return not part.is_split and Shown(part.text, part.markup).text != part.text


class _OpenDocument:
    """Turns the parts of one document, however they were cut, into parts of whole sentences."""

    def __init__(self, first: Document, splitter: TextSplitter, limits: Limits) -> None:
        self._first, self._splitter, self._limits = first, splitter, limits
        self._rules = first.language if first.language and has_rules(first.language) else ENGLISH
        self._stream = splitter.stream(first.markup, limits, self._rules)
        self._count = self._next_line = 0
        # The text that no part has been given with yet, from `_start`, and its sentences so far.
        self._text, self._start = "", 0
        self._held: list[Sentence] = []
        self._words = 0
        self._line, self._counted = first.origin.line or 1, 0

    def given(self, part: Document) -> Iterator[Document]:
        if part.is_split:
            yield part
            return
        sentences = []
        for one in part.sentences:
            self._count += 1
            if one.text and not one.tokens:
                one = self._splitter.with_words(one, part.markup, self._limits, self._rules)
            is_placed = one.origin.format == "json" or bool(part.text)
            offset = one.text_start if is_placed and one.text is not None else None
            sentences.append(replace(one, place=one.place or part.place(self._count, offset)))
        yield replace(part, sentences=sentences, is_split=True)

    def raw(self, part: Document) -> Iterator[Document]:
        # Slices of what is held are cut off as parts are given, so it is added in short pieces.
        size, text = 2**16, part.text
        for at in range(0, len(text) or 1, size):
            is_last = not part.is_continued and at + size >= len(text)
            piece = text[at : at + size]
            self._text += piece
            found = self._lines(is_last) if part.by_lines else self._stream.feed(piece, is_last)
            for sentence in found:
                self._hold(sentence)
                if self._is_a_part():
                    yield self._part(sentence.text_start + len(sentence.text or ""), True)
            # Markup, or the rest of a refused sentence, may go on for long without any words.
            if self._stream.settled - self._counted > 2 * size and not is_last:
                yield self._part(self._stream.settled, is_continued=True)
        if not part.is_continued:
            yield replace(self._part(self._start + len(self._text), False), error=part.error)
        elif part.error is not None:
            yield replace(self._part(self._counted, True), error=part.error)

    def _is_a_part(self) -> bool:
        """A shard sees only its own parts, so a list or a quotation stays with its beginning."""
        if self._words < _WORDS_A_PART:
            return False
        words = [word for one in self._held[-_REACH:] for word in one.tokens]
        has_lead_in = any(one.tokens[-1:] == (":",) for one in self._held[-_REACH:])
        is_quoted = words.count('"') % 2 or words.count("“") > words.count("”")
        return not (has_lead_in or is_quoted) or self._words >= 4 * _WORDS_A_PART

    def _hold(self, sentence: Sentence) -> None:
        self._count_lines_to(sentence.text_start)
        origin = self._first.origin
        if origin.format == "text":
            origin = Origin(origin.path, self._line, origin.format)
        self._count += 1
        place = self._first.place(self._count, sentence.text_start)
        self._held.append(replace(sentence, origin=origin, place=place))
        self._words += len(sentence.tokens) + 1

    def _count_lines_to(self, place: int) -> None:
        passed = self._text[self._counted - self._start : place - self._start]
        self._line += passed.count("\n") + passed.count("\r") - passed.count("\r\n")
        self._counted = max(self._counted, place)

    def _part(self, end: int, is_continued: bool) -> Document:
        """The sentences that are held, with the text up to `end`."""
        length = end - self._start
        self._count_lines_to(end)
        part = replace(
            self._first,
            text=self._text[:length],
            sentences=self._held,
            start=self._start,
            is_continued=is_continued,
            is_split=True,
            error=None,
        )
        self._text, self._start = self._text[length:], end
        self._held, self._words = [], 0
        return part

    def _lines(self, is_last: bool) -> Iterator[Sentence]:
        """Each line that has become whole."""
        text, start = self._text, self._start
        for line in _LINE.finditer(text, self._next_line - start):
            # A carriage return at the very end may yet be followed by a line feed.
            if line.end() == len(text) and not is_last:
                return
            self._next_line = start + line.end()
            words = line[1] or line[2] or ""
            if words.strip() or self._first.origin.format == "text":
                sentence = Sentence(text=words, text_start=start + line.start())
                yield self._splitter.with_words(
                    sentence, self._first.markup, self._limits, self._rules
                )
