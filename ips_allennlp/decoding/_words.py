"""What is predicted word by word: tags, lemmas and frames."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy

from ips_allennlp import lexicon
from ips_allennlp._spelling import apply_frame_rule, apply_lemma_rule, sense_rule
from ips_allennlp.decoding._rows import Floats, Mask
from ips_allennlp.decoding._scheme import Scheme, Scores, TaskScheme
from ips_allennlp.graph import Sentence
from ips_allennlp.text import plain_spelling

Column = tuple[str, ...] | None

_VERBS = ("VERB", "AUX", None)
_cached_sense_rule = lru_cache(maxsize=2**14)(sense_rule)


class Tags(NamedTuple):
    """One sentence's columns. Those that the model does not predict are None."""

    pos: Column
    upos: Column
    lemmas: Column


def predicted_tags(scheme: Scheme, scores: Scores, sentences: Sequence[Sentence]) -> list[Tags]:
    def column(name: str) -> Sequence[Column]:
        if name not in scheme.tags:
            return [None] * len(sentences)
        rows = numpy.array(scheme.tags[name], object)[scores.tags(name)].tolist()
        return [tuple(row[: len(one.tokens)]) for row, one in zip(rows, sentences, strict=True)]

    found = []
    for sentence, pos, upos, rules in zip(sentences, *map(column, Tags._fields), strict=True):
        if rules is not None and scheme.english_lexicon and pos and upos:
            rules = tuple(map(_english_lemma, sentence.tokens, rules, upos, pos))
        elif rules is not None:
            rules = tuple(map(apply_lemma_rule, map(plain_spelling, sentence.tokens), rules))
        found.append(Tags(pos, upos, rules))
    return found


@lru_cache(maxsize=2**15)
def _english_lemma(word: str, rule: str, upos: str, pos: str) -> str:
    word = plain_spelling(word)
    return lexicon.lemma_of(word, upos, pos, apply_lemma_rule(word, rule))


def choose_frames(
    task: TaskScheme,
    scores: Floats,
    mask: Mask,
    has_arcs: Mask,
    sentences: Sequence[Sentence],
    tags: Sequence[Tags],
) -> list[dict[int, str]]:
    """`scores` is (batch, words, frames), and the masks are (batch, words)."""
    best = scores.argmax(2)
    rules = numpy.array(task.frames, object)[best]
    has_frame = mask & (best != task.no_frame)
    if task.has_propbank_senses:
        has_frame |= has_arcs
    frames: list[dict[int, str]] = []
    for place, (sentence, own) in enumerate(zip(sentences, tags, strict=True)):
        words = numpy.flatnonzero(has_frame[place]).tolist()
        lemmas = own.lemmas or sentence.lemmas or tuple(map(plain_spelling, sentence.tokens))
        if task.has_propbank_senses:
            context = set(map(str.lower, map(plain_spelling, sentence.tokens)))
            upos = own.upos or (None,) * len(lemmas)
            senses = (
                _sense(task, scores[place, word], lemmas[word], upos[word], context)
                for word in words
            )
            frames.append({word: one for word, one in zip(words, senses, strict=True) if one})
        else:
            names = dict(zip(words, rules[place, words].tolist(), strict=True))
            if task.has_lemma_frames:
                names = {word: apply_frame_rule(rule, lemmas[word]) for word, rule in names.items()}
            frames.append(names)
    return frames


def _sense(
    task: TaskScheme, scores: Floats, lemma: str, upos: str | None, context: set[str]
) -> str | None:
    """The best of the senses that PropBank lists. Only a verb is a predicate without one."""
    lemma = lemma.lower()
    senses = lexicon.senses_of(lemma, upos, context)
    if len(senses) > 1:
        numbers = {sense: task.frame_numbers.get(_cached_sense_rule(sense)) for sense in senses}
        known = {sense: scores[number] for sense, number in numbers.items() if number is not None}
        return max(known, key=known.__getitem__, default=senses[0])
    return senses[0] if senses else f"{lemma}.01" if upos in _VERBS else None
