"""A spaCy pipeline's words, sentences and tags. spaCy is imported only when one is used."""

import threading
from collections.abc import Sequence
from typing import Any

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.installing import require
from ips_allennlp.writing.spelling import Span

# spaCy remembers every word that it has seen, so a pipeline is replaced after this many new ones.
_MAX_STRINGS = 100_000
_OPENERS = ('"', "'", "(", "[")


class SpacyPipeline:
    def __init__(self, name: str) -> None:
        self._name = name
        self._lock = threading.Lock()
        self._nlp: Any = None
        self._most_strings = 0

    def __reduce__(self) -> tuple[Any, ...]:
        return SpacyPipeline, (self._name,)

    def word_spans(self, text: str, start: int, end: int) -> list[Span]:
        with self._lock:
            words = self._pipeline().tokenizer(_encodable(text[start:end]))
            return [_span(word, start) for word in words if not word.is_space]

    def sentence_spans(self, text: str, start: int, end: int) -> list[list[Span]]:
        sentences: list[list[Span]] = [[]]
        with self._lock:
            words = self._pipeline().tokenizer(_encodable(text[start:end]))
            from spacy.pipeline import Sentencizer

            for word in Sentencizer()(words):
                if word.is_sent_start and sentences[-1]:
                    # spaCy leaves an opening quote or bracket with the sentence before it.
                    kept = len(sentences[-1])
                    while kept > 1 and _opens(text, sentences[-1][kept - 1]):
                        kept -= 1
                    sentences[-1:] = sentences[-1][:kept], sentences[-1][kept:]
                if not word.is_space:
                    sentences[-1].append(_span(word, start))
        return [spans for spans in sentences if spans]

    def tags(self, words: Sequence[str]) -> dict[str, tuple[str, ...]]:
        with self._lock:
            nlp = self._pipeline()
            from spacy.tokens import Doc

            document = nlp(Doc(nlp.vocab, [_encodable(word) for word in words]))
            return {
                "lemmas": tuple(word.lemma_ for word in document),
                "pos": tuple(word.tag_ or word.pos_ for word in document),
            }

    def _pipeline(self) -> Any:
        if self._nlp is None or len(self._nlp.vocab.strings) > self._most_strings:
            self._nlp = _load(self._name)
            self._most_strings = len(self._nlp.vocab.strings) + _MAX_STRINGS
        return self._nlp


def _encodable(text: str) -> str:
    """spaCy stores UTF-8, so each lone surrogate becomes a question mark."""
    return text.encode("utf-8", "replace").decode("utf-8")


def _span(word: Any, offset: int) -> Span:
    return offset + word.idx, offset + word.idx + len(word)


def _opens(text: str, span: Span) -> bool:
    start, end = span
    return text[start:end] in _OPENERS and not text[end].isspace()


def _load(name: str) -> Any:
    require("spacy")
    import spacy

    try:
        return spacy.load(name, exclude=["parser", "ner"])
    except (OSError, ImportError) as error:
        cause = str(error).split("\n")[0][:200]
        raise InputError(
            f"spaCy cannot load '{name}' ({cause}); try: python -m spacy download {name}"
        ) from None
