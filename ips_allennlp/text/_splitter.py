"""Turns raw text into sentences, a piece at a time, by the English rules or by spaCy."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Origin, Sentence
from ips_allennlp.text._passage import Passage
from ips_allennlp.text._sentences import sentence_spans, with_abbreviations
from ips_allennlp.text._spacy import SpacyPipeline
from ips_allennlp.text._spelling import PlainText, Span, plain_spelling
from ips_allennlp.text._words import word_spans

_DEFAULT_TAGGER = "en_core_web_sm"
_PARAGRAPH_END = re.compile(r"\n[^\S\n]*\n\s*|\u2029")
_SPACE = re.compile(r"\s")
# A paragraph is split in pieces of about this many characters, to bound memory.
_PIECE = 20_000
# The last sentences of a piece are split again with the next, since what follows may change them.
_UNSETTLED = 3


class TextSplitter:
    """Splits English by built-in rules, or any language by the spaCy pipeline that is named.

    It can be shared between threads, and pickled.
    """

    def __init__(self, spacy_model: str | None = None) -> None:
        self._spacy = SpacyPipeline(spacy_model) if spacy_model else None
        self._tagger = self._spacy or SpacyPipeline(_DEFAULT_TAGGER)

    def with_words(self, sentence: Sentence) -> Sentence:
        """Splits one sentence's text into words."""
        text = sentence.text or ""
        plain = PlainText(text)
        if self._spacy:
            spans = self._spacy.word_spans(plain.text, 0, len(plain.text))
        else:
            spans = word_spans(plain.text, 0, len(plain.text))
            spans = with_abbreviations(Passage(plain.text, spans), 0, len(spans))
        offsets = tuple(plain.given_spans(spans))
        return replace(sentence, tokens=_words_at(text, offsets), offsets=offsets)

    def sentences(self, text: str) -> Iterator[Sentence]:
        """A text's sentences, with offsets into it. A blank line always ends one."""
        plain = PlainText(text)
        for start, end in _paragraphs(plain.text):
            for spans in self._split_paragraph(plain.text, start, end):
                offsets = tuple(plain.given_spans(spans))
                first, last = offsets[0][0], offsets[-1][1]
                tokens = _words_at(text, offsets)
                yield Sentence(tokens, text=text[first:last], offsets=offsets, text_start=first)

    def _split_paragraph(self, text: str, start: int, end: int) -> Iterator[list[Span]]:
        size = _PIECE
        while start + size < end and (space := _SPACE.search(text, start + size, end)):
            sentences = self._split_piece(text, start, space.start())
            if len(sentences) > _UNSETTLED:
                yield from sentences[:-_UNSETTLED]
                start, size = sentences[-_UNSETTLED][0][0], _PIECE
            else:
                size = 4 * (space.start() - start)
        yield from self._split_piece(text, start, end)

    def _split_piece(self, text: str, start: int, end: int) -> list[list[Span]]:
        if self._spacy:
            return self._spacy.sentence_spans(text, start, end)
        spans = word_spans(text, start, end)
        return sentence_spans(text, spans) if spans else []

    def sentences_of_lines(self, lines: Iterable[Sentence]) -> Iterator[Sentence]:
        """Splits a text file's paragraphs. Offsets index each sentence's own text."""
        pending: list[str] = []
        origin, size = Origin(), 0
        for line in lines:
            is_blank = not (line.text or "").strip()
            if not is_blank:
                origin = origin if pending else line.origin
                pending.append(line.text or "")
                size += len(pending[-1])
            if pending and (is_blank or size > _PIECE):
                text, pending, size = "\n".join(pending), [], 0
                # The last sentences may go on in the next line, unless they are too long already.
                held: deque[Sentence] = deque()
                for sentence in self._located(text, origin):
                    held.append(sentence)
                    while held and (
                        is_blank
                        or len(held) > _UNSETTLED
                        or len(text) - held[0].text_start > 10 * _PIECE
                    ):
                        yield _on_its_own(held.popleft())
                if held:
                    pending, origin = [text[held[0].text_start :]], held[0].origin
            if line.text is None:
                # A line that could not be read keeps its place in the output.
                yield line
        yield from map(_on_its_own, self._located("\n".join(pending), origin))

    def _located(self, text: str, origin: Origin) -> Iterator[Sentence]:
        """The sentences of a text that begins at `origin`, each with the number of its line."""
        number, counted = origin.line or 1, 0
        for sentence in self.sentences(text):
            number += text.count("\n", counted, sentence.text_start)
            counted = sentence.text_start
            yield replace(sentence, origin=Origin(origin.path, number, "text"))

    def tagged(self, sentence: Sentence, missing: Sequence[str]) -> Sentence:
        """Fills in `lemmas`, `pos` or both."""
        try:
            tags = self._tagger.tags([plain_spelling(word) for word in sentence.tokens])
        except (InputError, ModuleNotFoundError):
            tags = {}
        found: dict[str, Any] = {name: tags.get(name, ()) for name in missing}
        if not all(map(any, found.values())):
            raise sentence.error(
                f"this model reads {' and '.join(missing)}, which the input lacks. Pass them with "
                f'the tokens ("lemmas", "pos"), or install a tagger: '
                f"python -m spacy download {_DEFAULT_TAGGER} "
                "(name another with --spacy-model or spacy_model)"
            )
        return replace(sentence, **found)


def _paragraphs(text: str) -> Iterator[Span]:
    start = 0
    for gap in _PARAGRAPH_END.finditer(text):
        yield start, gap.start()
        start = gap.end()
    yield start, len(text)


def _words_at(text: str, spans: Iterable[Span]) -> tuple[str, ...]:
    return tuple([text[start:end] for start, end in spans])


def _on_its_own(sentence: Sentence) -> Sentence:
    first = sentence.text_start
    offsets = tuple([(start - first, end - first) for start, end in sentence.offsets or ()])
    return replace(sentence, offsets=offsets, text_start=0)
