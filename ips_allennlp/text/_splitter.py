"""Turns raw text into sentences and words, by a language's rules or by spaCy."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Sentence
from ips_allennlp.core.limits import Limits
from ips_allennlp.languages import ENGLISH, writing_of
from ips_allennlp.text._contractions import expanded
from ips_allennlp.text._language import LanguageJudge
from ips_allennlp.text._sentences import sentence_spans, with_own_marks
from ips_allennlp.text._spacy import SpacyPipeline
from ips_allennlp.text._stream import Found, SentenceStream, Window
from ips_allennlp.writing import Writing
from ips_allennlp.writing.passage import Passage
from ips_allennlp.writing.spelling import Span, plain_spelling

_DEFAULT_TAGGER = "en_core_web_sm"


class TextSplitter:
    """Splits by the rules of `language`, or by the spaCy pipeline that is named.

    It can be shared between threads, and pickled. With `limits`, little is spent on a sentence
    that is past them, which is given only in part.
    """

    def __init__(self, spacy_model: str | None = None) -> None:
        self._spacy = SpacyPipeline(spacy_model) if spacy_model else None
        self._tagger = self._spacy or SpacyPipeline(_DEFAULT_TAGGER)

    def sentences(self, text: str, language: str = ENGLISH) -> Iterator[Sentence]:
        """A text's sentences, with offsets into it. A blank line always ends one."""
        return self.stream(LanguageJudge(language)).feed(text, is_last=True)

    def stream(self, judge: LanguageJudge, limits: Limits | None = None) -> SentenceStream:
        """For a text that arrives in parts. Each sentence's block has its language."""
        if self._spacy:
            return SentenceStream(partial(_by_spacy, self._spacy, judge), limits)

        def finish(sentence: Sentence) -> Sentence:
            return expanded(sentence, judge.writing(sentence.block.language))

        return SentenceStream(partial(_by_rules, judge), limits, finish)

    def with_words(
        self, sentence: Sentence, limits: Limits | None = None, language: str = ENGLISH
    ) -> Sentence:
        """Splits one sentence's text into words."""
        text = sentence.text or ""
        if limits and len(rough := text.split(maxsplit=limits.max_words)) > limits.max_words:
            return replace(sentence, tokens=tuple(rough))
        window = Window(text, sentence.text_start, limits)
        if self._spacy:
            spans = self._spacy.word_spans(window.text, 0, len(window.text))
            return window.with_words(sentence, spans)
        writing, enough = writing_of(language), 2 * limits.max_words if limits else None
        spans = _words(writing, window.text, 0, len(window.text), enough)
        return expanded(window.with_words(sentence, spans), writing)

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


def _by_rules(judge: LanguageJudge, text: str, start: int, end: int) -> list[Found]:
    language = judge.of_block(text[start:end])
    writing = judge.writing(language)
    spans = writing.words.spans(text, start, end)
    sentences = sentence_spans(Passage(text, spans, writing)) if spans else []
    found = _judged(judge, text, sentences, language)
    for number, (spans, own) in enumerate(found):
        if own != language and judge.writing(own) is not writing:
            found[number] = Found(_words(judge.writing(own), text, spans[0][0], spans[-1][1]), own)
    return found


def _by_spacy(
    spacy: SpacyPipeline, judge: LanguageJudge, text: str, start: int, end: int
) -> list[Found]:
    language = judge.of_block(text[start:end])
    return _judged(judge, text, spacy.sentence_spans(text, start, end), language)


def _judged(
    judge: LanguageJudge, text: str, sentences: list[list[Span]], language: str
) -> list[Found]:
    """A sentence is in its block's `language`, unless it clearly is not."""
    if len(sentences) == 1:
        return [Found(sentences[0], language)]
    return [
        Found(spans, judge.of_sentence(text[spans[0][0] : spans[-1][1]], language))
        for spans in sentences
    ]


def _words(
    writing: Writing, text: str, start: int, end: int, enough: int | None = None
) -> list[Span]:
    spans = writing.words.spans(text, start, end, enough)
    return with_own_marks(Passage(text, spans, writing), 0, len(spans))
