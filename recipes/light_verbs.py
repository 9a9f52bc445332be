"""Copies in which a verb that is seldom light has a noun that is often so, as a plain object.

The corpora show "make a claim" and "pay a visit", and hardly ever "pay a claim". A model then
takes any such verb before any such noun for a light verb, and loses the verb's object.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ips_allennlp.core.graph import PREDICATING_NOUN, ROLES, SYNTAX, Sentence
from recipes.rewording import Word, reworded

LIGHT_VERB = "ARGM-LVB"
# A verb that is light with more of its different objects than this forms new pairs too freely.
_MOST_LIGHT = 1 / 8
_LONGEST = 30


def with_plain_objects(sentences: Sequence[Sentence], copies: int) -> Iterator[Sentence]:
    """Up to that many `copies` of each use of such a verb."""
    uses = [use for one in sentences for use in _objects(one)]
    pairs = {(_lemma(one, verb), _lemma(one, noun), role) for one, verb, noun, role in uses}
    light = {(verb, noun) for verb, noun, role in pairs if role == PREDICATING_NOUN}
    objects, light_objects = (Counter(pair[0] for pair in own) for own in (pairs, light))
    nouns, chance = sorted(noun for _, noun in light), random.Random(0)
    for sentence, verb, noun, role in uses:
        lemma = _lemma(sentence, verb)
        is_seldom_light = 0 < light_objects[lemma] <= _MOST_LIGHT * objects[lemma]
        # In the place of a recipient, as in "paid the plumber", the noun would have another role.
        is_plain = role == "ARG1" and (sentence.pos or ())[noun] == "NN"
        if is_seldom_light and is_plain and len(sentence.tokens) <= _LONGEST:
            others = (one for one in chance.choices(nouns, k=copies) if (lemma, one) not in light)
            yield from (_with_noun(sentence, noun, other) for other in others)


def _objects(sentence: Sentence) -> Iterator[tuple[Sentence, int, int, str]]:
    """Each verb with its object, if that is a noun and has a role."""
    if {ROLES, SYNTAX} <= set(sentence.graphs) and sentence.upos and sentence.pos:
        roles = {edge[:2]: edge.label for edge in sentence.graph(ROLES).edges}
        for verb, noun, label, *_ in sentence.graph(SYNTAX).edges:
            if label == "obj" and sentence.upos[noun] == "NOUN" and (verb, noun) in roles:
                yield sentence, verb, noun, roles[verb, noun]


def _lemma(sentence: Sentence, word: int) -> str:
    return (sentence.lemmas or sentence.tokens)[word].lower()


def _with_noun(sentence: Sentence, place: int, noun: str) -> Sentence:
    """Whether the new noun is a predicate is not known, but no verb is its light verb."""
    words: list[int | Word] = [*range(len(sentence.tokens))]
    words[place] = Word(noun, noun, "NN", "NOUN", place)
    copy = reworded(sentence, words)
    roles = copy.graph(ROLES)
    own = {edge.target for edge in copy.graph(SYNTAX).edges if edge.source == place}
    unknown = roles.unknown | {(place, word) for word in (place, *own)}
    return replace(copy, graphs={**copy.graphs, ROLES: replace(roles, unknown=unknown)})
