"""Splits and tags raw text with spaCy."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import spacy
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc

from ips_allennlp._spelling import STRAIGHT_QUOTES
from ips_allennlp.errors import InputError
from ips_allennlp.graph import Origin, Sentence

_DEFAULT_TAGGER = "en_core_web_sm"
_PARAGRAPH = re.compile(r"\S.*?(?=\n[^\S\n]*\n|\Z)", re.DOTALL)
# A paragraph is split in pieces of about this many characters, to bound memory.
_PIECE = 20_000
# spaCy remembers every word that it has seen, so a tokenizer is replaced once it holds this many.
_MAX_STRINGS = 100_000
_OPENERS = ('"', "'", "(", "[")


class TextSplitter:
    def __init__(self, spacy_model: str | None) -> None:
        self._name = spacy_model

    def __getstate__(self) -> dict[str, Any]:
        return {"_name": self._name}

    @cached_property
    def _splitter(self) -> Any:
        return _load_pipeline(self._name) if self._name else spacy.blank("en")

    @cached_property
    def _tagger(self) -> Any:
        return self._splitter if self._name else _load_pipeline(_DEFAULT_TAGGER)

    def _words(self, text: str) -> Any:
        if len(self._splitter.vocab.strings) > _MAX_STRINGS + self._strings_at_start:
            del self._splitter
        return self._splitter.tokenizer(text.translate(STRAIGHT_QUOTES))

    @cached_property
    def _strings_at_start(self) -> int:
        return len(self._splitter.vocab.strings)

    def with_words(self, sentence: Sentence) -> Sentence:
        """Splits one sentence's text into words."""
        text = sentence.text or ""
        spans = [
            (word.idx, word.idx + len(word)) for word in self._words(text) if not word.is_space
        ]
        return replace(
            sentence, tokens=tuple(text[start:end] for start, end in spans), offsets=tuple(spans)
        )

    def sentences(self, text: str) -> Iterator[Sentence]:
        """A text's sentences, with offsets into it. A blank line always ends one."""
        for paragraph in _PARAGRAPH.finditer(text):
            for spans in self._sentence_spans(paragraph[0]):
                offsets = tuple(
                    (start + paragraph.start(), end + paragraph.start()) for start, end in spans
                )
                first, last = offsets[0][0], offsets[-1][1]
                tokens = tuple(text[start:end] for start, end in offsets)
                yield Sentence(tokens, text=text[first:last], offsets=offsets, text_start=first)

    def _sentence_spans(self, text: str) -> list[list[tuple[int, int]]]:
        sentences: list[list[tuple[int, int]]] = [[]]
        for word in Sentencizer()(self._words(text)):
            if word.is_sent_start and sentences[-1]:
                # spaCy leaves an opening quote or bracket with the sentence before it.
                carried: list[tuple[int, int]] = []
                while len(sentences[-1]) > 1 and _opens(text, sentences[-1][-1]):
                    carried.insert(0, sentences[-1].pop())
                sentences.append(carried)
            if not word.is_space:
                sentences[-1].append((word.idx, word.idx + len(word)))
        return [spans for spans in sentences if spans]

    def sentences_of_lines(self, lines: Iterable[Sentence]) -> Iterator[Sentence]:
        """Splits a text file's paragraphs. Offsets index each sentence's own text."""
        pending: list[Sentence] = []
        size = 0
        for line in lines:
            is_blank = not (line.text or "").strip()
            if not is_blank:
                pending.append(line)
                size += len(line.text or "")
            if is_blank or size > _PIECE:
                pending, size = list(self._split_lines(pending)), 0
                # The last sentence may go on in the next line, unless it is too long already.
                done = len(pending) - (not is_blank and len(pending[-1].text or "") < 10 * _PIECE)
                yield from pending[:done]
                pending = pending[done:]
            if line.text is None:
                # It stands for a line that could not be read.
                yield line
        yield from self._split_lines(pending)

    def _split_lines(self, lines: Sequence[Sentence]) -> Iterator[Sentence]:
        text = "\n".join(line.text or "" for line in lines)
        number, counted = (lines[0].origin.line or 1) if lines else 1, 0
        for sentence in self.sentences(text):
            first = sentence.text_start
            number, counted = number + text.count("\n", counted, first), first
            offsets = tuple((start - first, end - first) for start, end in sentence.offsets or ())
            yield replace(
                sentence,
                offsets=offsets,
                text_start=0,
                origin=Origin(lines[0].origin.path, number, "text"),
            )

    def tagged(self, sentence: Sentence, missing: Sequence[str]) -> Sentence:
        """Fills in `lemmas`, `pos` or both."""
        advice = (
            f"this model reads {' and '.join(missing)}, which the input lacks. Pass them with the "
            f'tokens ("lemmas", "pos"), or install a tagger: '
            f"python -m spacy download {_DEFAULT_TAGGER} "
            "(name another with --spacy-model or spacy_model)"
        )
        try:
            tagger = self._tagger
        except InputError:
            raise InputError(
                advice, sentence.origin.path, sentence.origin.line, sentence.id
            ) from None
        document = tagger(
            Doc(tagger.vocab, [word.translate(STRAIGHT_QUOTES) for word in sentence.tokens])
        )
        found: dict[str, Any] = {
            "lemmas": tuple(word.lemma_ for word in document),
            "pos": tuple(word.tag_ or word.pos_ for word in document),
        }
        if not all(any(found[name]) for name in missing):
            raise InputError(advice, sentence.origin.path, sentence.origin.line, sentence.id)
        return replace(sentence, **{name: found[name] for name in missing})


def _opens(text: str, span: tuple[int, int]) -> bool:
    start, end = span
    return text[start:end].translate(STRAIGHT_QUOTES) in _OPENERS and not text[end].isspace()


def _load_pipeline(name: str) -> Any:
    try:
        return spacy.load(name, exclude=["parser", "ner"])
    except (OSError, ImportError) as error:
        cause = str(error).split("\n")[0][:200]
        raise InputError(
            f"spaCy cannot load '{name}' ({cause}); try: python -m spacy download {name}"
        ) from None
