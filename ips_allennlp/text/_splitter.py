"""Turns raw text into sentences and words, by a language's rules or by spaCy."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Sentence
from ips_allennlp.core.languages import ENGLISH
from ips_allennlp.core.limits import Limits
from ips_allennlp.text._contractions import expanded
from ips_allennlp.text._markup import Markup
from ips_allennlp.text._passage import Passage
from ips_allennlp.text._sentences import sentence_spans, with_own_marks
from ips_allennlp.text._spacy import SpacyPipeline
from ips_allennlp.text._spelling import Span, plain_spelling
from ips_allennlp.text._stream import SentenceStream, Window
from ips_allennlp.text._writing import Writing, writing_of

_DEFAULT_TAGGER = "en_core_web_sm"


class TextSplitter:
    """Splits by the rules of `language`, or by the spaCy pipeline that is named.

    It can be shared between threads, and pickled. With `markup`, words are as a reader sees them.
    With `limits`, little is spent on a sentence that is past them, which is given only in part.
    """

    def __init__(self, spacy_model: str | None = None) -> None:
        self._spacy = SpacyPipeline(spacy_model) if spacy_model else None
        self._tagger = self._spacy or SpacyPipeline(_DEFAULT_TAGGER)

    def sentences(
        self, text: str, markup: Markup = "none", language: str = ENGLISH
    ) -> Iterator[Sentence]:
        """A text's sentences, with offsets into it. A blank line always ends one."""
        return self.stream(markup, language=language).feed(text, is_last=True)

    def stream(
        self, markup: Markup = "none", limits: Limits | None = None, language: str = ENGLISH
    ) -> SentenceStream:
        """For a text that arrives in parts."""
        if self._spacy:
            return SentenceStream(self._spacy.sentence_spans, markup, limits)
        writing = writing_of(language)
        finish = partial(expanded, writing=writing)
        return SentenceStream(partial(_sentence_spans, writing), markup, limits, finish)

    def with_words(
        self,
        sentence: Sentence,
        markup: Markup = "none",
        limits: Limits | None = None,
        language: str = ENGLISH,
    ) -> Sentence:
        """Splits one sentence's text into words."""
        text = sentence.text or ""
        if limits and len(rough := text.split(maxsplit=limits.max_words)) > limits.max_words:
            return replace(sentence, tokens=tuple(rough))
        window = Window(text, sentence.text_start, markup, limits)
        if self._spacy:
            spans = self._spacy.word_spans(window.text, 0, len(window.text))
            return window.with_words(sentence, spans)
        writing, enough = writing_of(language), 2 * limits.max_words if limits else None
        spans = writing.words.spans(window.text, 0, len(window.text), enough)
        spans = with_own_marks(Passage(window.text, spans, writing), 0, len(spans))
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


def _sentence_spans(writing: Writing, text: str, start: int, end: int) -> list[list[Span]]:
    spans = writing.words.spans(text, start, end)
    return sentence_spans(Passage(text, spans, writing)) if spans else []
