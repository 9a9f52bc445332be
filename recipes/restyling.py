"""Copies of sentences as messages, notes, headlines and contracts write them, with their graphs.

The corpora are nearly all edited prose, where a capital, a full stop and the articles show which
words are verbs. Without such copies a model leans on those signs.
"""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from ips_allennlp.core.graph import SYNTAX, Sentence
from ips_allennlp.languages.en import LABELLED
from recipes.rewording import kept

_LONGEST = 20
# Of the sentences that are not commands. Every command is copied, since they are few.
_SHARE = 0.3
_MISTYPED_SENTENCES, _MISTYPED_WORDS = 0.04, 0.2
_ARTICLES = {"a", "an", "the"}
_LETTERED_SENTENCES = 0.15
# The first is the hard one, since it is also an article.
_LETTERS = "AAAAABBCDEX"


def restyled(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    chance = random.Random(0)
    for sentence in sentences:
        if not 3 <= len(sentence.tokens) <= _LONGEST or not sentence.pos:
            continue
        is_command = sentence.pos[0] == "VB"
        if not is_command and chance.random() > _SHARE:
            continue
        (spell,) = chance.choices([str.lower, str, as_headline, str.upper], [12, 4, 3, 1])
        is_terse = spell in (str, as_headline) or chance.random() < (0.5 if is_command else 0.15)
        copy = in_style(sentence, spell, is_terse)
        if copy.tokens != sentence.tokens:
            yield copy


def mistyped(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """Copies of a few, in which some words have a letter lost, doubled or swapped with the next."""
    chance = random.Random(0)

    def slip(word: str) -> str:
        if word == "n't":
            return "nt"
        if len(word) < 4 or not word.isalpha() or chance.random() > _MISTYPED_WORDS:
            return word
        at = chance.randrange(1, len(word) - 1)
        one, other = word[at : at + 2]
        return word[:at] + chance.choice([other, one + one + other, other + one]) + word[at + 2 :]

    for sentence in sentences:
        if chance.random() < _MISTYPED_SENTENCES:
            yield replace(sentence, tokens=tuple(map(slip, sentence.tokens)))


def lettered(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """Copies of a few, in which each name of two words is a label such as "Party A"."""
    chance, nouns = random.Random(0), sorted(LABELLED)
    for sentence in sentences:
        if not (names := _names_of_two_words(sentence)) or chance.random() > _LETTERED_SENTENCES:
            continue
        tokens, lemmas = list(sentence.tokens), list(sentence.lemmas or sentence.tokens)
        for first in names:
            label = chance.choice(nouns).title(), chance.choice(_LETTERS)
            tokens[first : first + 2] = lemmas[first : first + 2] = label
        yield replace(sentence, tokens=tuple(tokens), lemmas=tuple(lemmas), names=None)


def _names_of_two_words(sentence: Sentence) -> list[int]:
    """Their first words."""
    flat = [edge[:2] for edge in sentence.graph(SYNTAX).edges if edge.label == "flat"]
    heads = [head for head, _ in flat]
    return [
        head
        for head, word in flat
        if word == head + 1 and heads.count(head) == 1
        if (sentence.pos or ())[head : word + 1] == ("NNP", "NNP")
    ]


def in_style(sentence: Sentence, spell: Callable[[str], str], is_terse: bool) -> Sentence:
    """Without its full stop and, if `is_terse`, its articles. A word that others need stays."""
    tree, last = sentence.graph(SYNTAX), len(sentence.tokens) - 1
    needed = {*tree.predicates, *(top for one in sentence.graphs.values() for top in one.tops)}
    words = [
        word
        for word, token in enumerate(sentence.tokens)
        if word in needed
        or not ((word == last and token in ".!") or (is_terse and token.lower() in _ARTICLES))
    ]
    copy = kept(sentence, words)
    return replace(copy, tokens=tuple(map(spell, copy.tokens)))


def as_headline(word: str) -> str:
    return word[0].upper() + word[1:] if len(word) > 3 else word


def capitalised(sentence: Sentence) -> Sentence:
    first, *rest = sentence.tokens
    return replace(sentence, tokens=(first[0].upper() + first[1:], *rest))
