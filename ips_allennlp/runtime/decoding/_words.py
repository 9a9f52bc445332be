"""What is predicted word by word: tags, lemmas and frames."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy

from ips_allennlp import lexicon
from ips_allennlp.core.graph import Sentence
from ips_allennlp.languages.verbs import verbs_of
from ips_allennlp.lexicon.rewriting import apply_frame_rule, apply_lemma_rule
from ips_allennlp.runtime.decoding._language import VERBS, language_by_tags
from ips_allennlp.runtime.decoding._rows import Floats, Mask
from ips_allennlp.runtime.decoding._scheme import Scheme, TaskScheme, WordScores
from ips_allennlp.text import ENGLISH, plain_spelling

Column = tuple[str, ...] | None


class Tags(NamedTuple):
    """One sentence's columns. Those that the model does not predict are None."""

    pos: Column
    upos: Column
    lemmas: Column
    # Given only where a model of several languages takes it for one that is not English.
    language: str | None = None

    @property
    def is_foreign(self) -> bool:
        return self.language is not None


def predicted_tags(scheme: Scheme, scores: WordScores, sentences: Sequence[Sentence]) -> list[Tags]:
    def column(name: str) -> Sequence[Column]:
        if name not in scheme.tags:
            return [None] * len(sentences)
        rows = numpy.array(scheme.tags[name], object)[scores.tags(name)].tolist()
        return [tuple(row[: len(one.tokens)]) for row, one in zip(rows, sentences, strict=True)]

    found = []
    for sentence, pos, upos, rules in zip(sentences, *map(column, Tags._fields[:3]), strict=True):
        language = _foreign_language(scheme, sentence, pos, upos)
        if rules is not None and scheme.english_lexicon and pos and upos and not language:
            rules = tuple(map(_english_lemma, sentence.tokens, rules, upos, pos))
        elif rules is not None:
            rules = tuple(map(apply_lemma_rule, map(plain_spelling, sentence.tokens), rules))
        if rules and upos and language:
            verbs = verbs_of(language)
            rules = tuple(
                verbs.lemma(plain_spelling(word), lemma) if tag in VERBS else lemma
                for word, lemma, tag in zip(sentence.tokens, rules, upos, strict=True)
            )
        found.append(Tags(pos, upos, rules, language))
    return found


def _foreign_language(scheme: Scheme, sentence: Sentence, pos: Column, upos: Column) -> str | None:
    if not (scheme.is_multilingual and pos and upos):
        return None
    usual = sentence.block.language or (sentence.place.language if sentence.place else None)
    found = language_by_tags(sentence.tokens, pos, upos, usual, scheme.trained_languages)
    return None if found == ENGLISH else found


@lru_cache(maxsize=2**15)
def _english_lemma(word: str, rule: str, upos: str, pos: str) -> str:
    word = plain_spelling(word)
    return lexicon.lemma_of(word, upos, pos, apply_lemma_rule(word, rule))


def choose_frames(
    task: TaskScheme, scores: Floats, mask: Mask, lemmas_of: Callable[[int], Sequence[str]]
) -> list[dict[int, str]]:
    """`scores` is (batch, words, frames), and `mask` (batch, words)."""
    best = scores.argmax(2)
    rules = numpy.array(task.frames, object)[best]
    frames = []
    for place, has_frame in enumerate(mask & (best != task.no_frame)):
        words = numpy.flatnonzero(has_frame).tolist()
        names = dict(zip(words, rules[place, words].tolist(), strict=True))
        if task.has_lemma_frames:
            lemmas = lemmas_of(place)
            names = {word: apply_frame_rule(rule, lemmas[word]) for word, rule in names.items()}
        frames.append(names)
    return frames
