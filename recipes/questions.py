"""Questions, made from the clauses of statements, with their trees and roles."""

import random
from collections.abc import Iterable, Iterator

from ips_allennlp.core.graph import Sentence
from recipes.clauses import Clause, simple_clauses
from recipes.restyling import capitalised
from recipes.rewording import Word, old_word

Words = list[int | Word]

_ADVERBS = {
    "ARGM-TMP": "when",
    "ARGM-LOC": "where",
    "ARGM-MNR": "how",
    "ARGM-CAU": "why",
    "ARGM-PRP": "why",
}
_DO = {"VBD": "did", "VBZ": "does", "VBP": "do"}
_FINITE_HELPERS = "am is are was were has have had do does did".split()
_PEOPLE = ("I", "you", "he", "she", "we", "they")
_OBJECTS = ("obj", "obl", "obl:agent")
_OF_TWO_THINGS = 0.25


def questions(sentences: Iterable[Sentence], share: float = 1.0) -> Iterator[Sentence]:
    """One for each of a `share` of the clauses, about one of its parts or about the whole."""
    chance = random.Random(0)
    for clause in (one for own in sentences for one in simple_clauses(own)):
        if chance.random() > share or not _is_finite(clause):
            continue
        parts = [one for one in clause.complements if _asking_for(clause, one, chance)]
        # The whole clause can always be asked about, so the parts count twice.
        subject = [clause.subject] * 2 * _agrees_with_who(clause)
        words = _question(clause, chance.choice([None, *subject, *parts, *parts]), chance)
        mark = Word("?", "?", ".", "PUNCT", head=(clause.verb, "punct"))
        yield capitalised(clause.said_as([*words, mark]))


def _is_finite(clause: Clause) -> bool:
    """A helper that is cut short, as in "she'll", cannot stand first."""
    if not clause.helpers:
        return clause.tag(clause.verb) in _DO
    first = clause.helpers[0]
    token = clause.sentence.tokens[first].lower()
    return token == clause.lemma(first) if clause.tag(first) == "MD" else token in _FINITE_HELPERS


def _agrees_with_who(clause: Clause) -> bool:
    first = (*clause.helpers, clause.verb)[0]
    is_plural = clause.tag(first) == "VBP" or clause.sentence.tokens[first] == "were"
    return not is_plural and clause.lemma(first) != "do"


def _question(clause: Clause, asked: int | None, chance: random.Random) -> Words:
    after: Words = []
    for one in clause.complements:
        if one == asked:
            after += _left_behind(clause, one)
        elif asked == clause.subject and _is_asked_too(clause, one, chance):
            after += [*_left_behind(clause, one), *_asking_for(clause, one, chance)]
        else:
            after += clause.phrase(one)
    if asked == clause.subject:
        return [*_noun_asked_for(clause, asked, chance), *clause.helpers, clause.verb, *after]
    first = [] if asked is None else _asking_for(clause, asked, chance)
    subject = _within_a_sentence(clause, clause.phrase(clause.subject))
    if clause.helpers:
        return [*first, clause.helpers[0], *subject, *clause.helpers[1:], clause.verb, *after]
    tag = clause.tag(clause.verb)
    do = Word(_DO[tag], "do", tag, "AUX", head=(clause.verb, "aux"), sense="do.01")
    return [*first, do, *subject, clause.verb_as(clause.lemma(clause.verb), "VB"), *after]


def _is_asked_too(clause: Clause, word: int, chance: random.Random) -> bool:
    """As the object is in "Who bought what?"."""
    return clause.labels[word] == "obj" and chance.random() < _OF_TWO_THINGS


def _asking_for(clause: Clause, word: int, chance: random.Random) -> Words:
    """Nothing for a part that no question word stands for."""
    role = clause.role(word) or ""
    if role in _ADVERBS:
        adverb = _ADVERBS[role]
        return [Word(adverb, adverb, "WRB", "ADV", word, (clause.verb, "advmod"))]
    if clause.labels[word] in _OBJECTS and role[3:].isdigit():
        return _noun_asked_for(clause, word, chance)
    return []


def _noun_asked_for(clause: Clause, word: int, chance: random.Random) -> Words:
    if clause.tag(word) in ("NN", "NNS") and chance.random() < 0.3:
        which = chance.choice(["which", "which", "what"])
        return [Word(which, which, "WDT", "DET", head=(word, "det")), word]
    names = clause.sentence.names or ()
    is_named = any(one.start <= word < one.end and one.type != "place" for one in names)
    is_someone = is_named or clause.lemma(word) in _PEOPLE or clause.role(word) == "ARG0"
    pronoun = "who" if is_someone and clause.lemma(word) != "it" else "what"
    return [Word(pronoun, pronoun, "WP", "PRON", word)]


def _left_behind(clause: Clause, word: int) -> list[int]:
    """The preposition of a noun that is asked for, as in "What did she pay for?"."""
    if clause.role(word) in _ADVERBS:
        return []
    cases = [one for one in clause.children[word] if one < word and clause.labels[one] == "case"]
    return clause.phrases(cases)


def _within_a_sentence(clause: Clause, words: list[int]) -> Words:
    """A word that began its sentence loses its capital, unless it is a name."""
    sentence, first = clause.sentence, words[0]
    if first or clause.tag(first).startswith("NNP") or sentence.tokens[first] == "I":
        return [*words]
    return [old_word(sentence, first)._replace(token=sentence.tokens[first].lower()), *words[1:]]
