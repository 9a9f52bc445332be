"""Notes and headlines, made from the clauses of full sentences, with their trees and roles.

The treebanks have few of either, and those few have few verbs. These have every verb of the text.
"""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from ips_allennlp.core.graph import Sentence
from recipes.clauses import Clause, simple_clauses
from recipes.restyling import as_headline, capitalised, in_style
from recipes.rewording import Word

_SINGULAR, _PLURAL = ("NN", "NNP"), ("NNS", "NNPS")
# Notes give orders, and these verbs say only how things are.
_STATES = ("be", "have", "seem", "want", "need", "know", "like", "include")


def fragments(sentences: Sequence[Sentence], share: float = 1.0) -> Iterator[Sentence]:
    """`share` is that of the clauses."""
    chance, third_persons = random.Random(0), _third_persons(sentences)
    for clause in (one for own in sentences for one in simple_clauses(own)):
        if chance.random() > share:
            continue
        if words := _headline(clause, third_persons):
            (spell,) = chance.choices([str, as_headline, str.lower], [5, 3, 1])
            yield _styled(clause.said_as(words), spell, is_terse=True)
        if words := _note(clause, chance):
            (spell,) = chance.choices([str.lower, str], [3, 1])
            yield _styled(clause.said_as(words), spell, is_terse=chance.random() < 0.8)


def _styled(sentence: Sentence, spell: Callable[[str], str], is_terse: bool) -> Sentence:
    copy = in_style(sentence, spell, is_terse)
    return copy if spell is str.lower else capitalised(copy)


def _third_persons(sentences: Iterable[Sentence]) -> dict[str, str]:
    return {
        lemma: token
        for one in sentences
        for token, lemma, tag in zip(one.tokens, one.lemmas or (), one.pos or (), strict=False)
        if tag == "VBZ" and token.islower() and token.endswith("s") and token[:2] == lemma[:2]
    }


def _headline(clause: Clause, third_persons: Mapping[str, str]) -> list[int | Word]:
    """The past becomes the present, a passive loses its helper, and "will" becomes "to"."""
    subject, lemma = clause.tag(clause.subject), clause.lemma(clause.verb)
    helpers = [clause.lemma(word) for word in clause.helpers]
    if subject not in _SINGULAR + _PLURAL or not clause.complements:
        return []
    is_plural = subject in _PLURAL or "conj" in map(
        clause.labels.get, clause.children[clause.subject]
    )
    verbs: list[int | Word]
    if clause.labels[clause.subject] == "nsubj:pass" and helpers in (["be"], ["have", "be"]):
        verbs = [clause.verb]
    elif helpers == ["will"]:
        verbs = [Word("to", "to", "TO", "PART", head=(clause.verb, "mark")), clause.verb]
    elif helpers not in ([], ["have"]) or clause.labels[clause.subject] != "nsubj":
        return []
    elif is_plural:
        verbs = [clause.verb_as(lemma, "VBP")]
    elif lemma in third_persons:
        verbs = [clause.verb_as(third_persons[lemma], "VBZ")]
    else:
        return []
    return [*clause.phrase(clause.subject), *verbs, *clause.phrases(clause.complements)]


def _note(clause: Clause, chance: random.Random) -> list[int | Word]:
    """An order, or else what the writer has done, without a word for who does it."""
    lemma = clause.lemma(clause.verb)
    if clause.role(clause.subject) != "ARG0" or clause.labels[clause.subject] != "nsubj":
        return []
    if lemma in _STATES or "obj" not in map(clause.labels.get, clause.complements):
        return []
    is_done = clause.tag(clause.verb) == "VBD" and chance.random() < 0.3
    verb = clause.verb if is_done else clause.verb_as(lemma, "VB")
    return [verb, *clause.phrases(clause.complements)]
