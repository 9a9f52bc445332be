"""From a document's text to its sentences and words, each sentence with its block and language."""

import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby, islice

from ips_allennlp.core.graph import Sentence
from ips_allennlp.core.limits import Limits
from ips_allennlp.documents import Document
from ips_allennlp.runtime.steps._parts import Parts
from ips_allennlp.runtime.steps._sentences import Sentences, has_markup
from ips_allennlp.runtime.steps._step import LANGUAGE, WORDS
from ips_allennlp.text import LanguageJudge, TextSplitter

logger = logging.getLogger(__name__)

_MAY_END_A_SENTENCE = re.compile(r"[.!?]\W{0,3}\s+\S")


@dataclass(frozen=True)
class SplitText:
    """Sentences that came with a document are kept, unless its text has markup.

    Each part that it gives has one language. `language` is that of every document, if the user
    has said so, and `known` are the model's.
    """

    splitter: TextSplitter
    limits: Limits
    language: str | None
    known: tuple[str, ...]
    needs = ()
    gives = (WORDS, LANGUAGE)

    def __call__(self, parts: Iterable[Document]) -> Iterator[Document]:
        own, has_warned = None, False
        for part in parts:
            has_warned = has_warned or self._warns_of_several(part)
            if part.is_split:
                yield part
                continue
            if own is None:
                if part.sentences and has_markup(part, self.limits):
                    part = replace(part, sentences=())
                judge = LanguageJudge(self.language or part.language, self.known)
                own = Sentences(part, judge, self.splitter, self.limits), Parts(part)
            yield from (_given if part.sentences else _raw)(part, *own)
            own = own if part.is_continued else None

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


def _given(part: Document, sentences: Sentences, parts: Parts) -> Iterator[Document]:
    placed: list[Sentence] = []
    for one in sentences.given(part):
        is_placed = one.origin.format == "json" or bool(part.text)
        placed.append(parts.placed(one, is_placed and one.text is not None))
    runs = [list(own) for _, own in groupby(placed, lambda one: one.block.language)]
    ends = [*(run[0].text_start for run in runs[1:]), len(part.text)]
    for run, start, end in zip(runs, [0, *ends], ends, strict=False):
        is_last = run is runs[-1]
        yield replace(
            part,
            text=part.text[start:end],
            sentences=run,
            language=run[0].block.language,
            start=part.start + start,
            is_continued=part.is_continued or not is_last,
            is_split=True,
            error=part.error if is_last else None,
        )


def _raw(part: Document, sentences: Sentences, parts: Parts) -> Iterator[Document]:
    size, text = 2**16, part.text
    for at in range(0, len(text) or 1, size):
        is_last = not part.is_continued and at + size >= len(text)
        parts.add_text(piece := text[at : at + size])
        for sentence in sentences.raw(piece, is_last):
            yield from parts.add(sentence)
        if not is_last:
            yield from parts.without_words(sentences.settle())
    if not part.is_continued:
        passed_over = (*part.passed_over, *sentences.passed_over)
        yield replace(parts.last(), error=part.error or sentences.error, passed_over=passed_over)
    elif part.error is not None:
        yield replace(parts.so_far(), error=part.error)
