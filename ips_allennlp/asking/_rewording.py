"""A text may have a noun where a question has a verb, or a verb where it has a noun."""

from dataclasses import replace

from ips_allennlp.asking import _slots
from ips_allennlp.asking._fillers import COMPOUND, DOER_ROLE, OBJECT, OWNER, SUBJECT
from ips_allennlp.asking._leave import by_its_deed, by_its_rule
from ips_allennlp.asking._noun_questions import (
    ABOUT_A_THING,
    by_its_dimension,
    by_its_owner,
    by_its_topic,
)
from ips_allennlp.asking._patterns import Part, Pattern, Phrase
from ips_allennlp.asking._words import (
    CONTRACTS,
    DOER_NOUNS,
    POST_NOUNS,
    PRESENT,
    THING_LINKS,
    VERBS,
    kind_of,
)
from ips_allennlp.lexicon import is_word, senses_of

_ENDINGS = ("er", "or")


def reworded(pattern: Pattern) -> list[Pattern]:
    ways = (
        _by_its_doer,
        by_its_topic,
        by_its_dimension,
        by_its_owner,
        _by_its_post,
        _by_its_term,
        by_its_rule,
        by_its_deed,
    )
    return [one for way in ways for one in way(pattern)]


def _by_its_post(pattern: Pattern) -> list[Pattern]:
    """ "What is Kim's job?" asks what Kim is, and "the new chairman" need not be called new."""
    if not pattern.is_a_copula or len(pattern.parts) != 2:
        return []
    known, asked = sorted(pattern.parts, key=lambda one: bool(one.phrase.slot))
    phrase, slot = known.phrase, asked.phrase.slot
    if slot and phrase.noun in POST_NOUNS and [link for link, _ in phrase.inner] == [OWNER]:
        who = Part("ARG1", "", SUBJECT, phrase.inner[0][1], True)
        post = Part("ARG2", "", OBJECT, Phrase(slot._replace(type=_slots.POST)), True)
        return [replace(pattern, parts=[who, post])]
    rest = tuple(one for one in phrase.modifiers if one not in PRESENT)
    if rest == phrase.modifiers or kind_of(phrase.noun) != _slots.PERSON:
        return []
    post = replace(known, phrase=replace(phrase, modifiers=rest))
    return [replace(pattern, parts=[post if one is known else one for one in pattern.parts])]


def _by_its_term(pattern: Pattern) -> list[Pattern]:
    """ "Who is the Supplier?" is answered wherever that word has a name. So is "the parties"."""
    asked = [one for one in pattern.parts if one.phrase.slot and one.phrase.slot.is_a_party]
    terms = [one for one in pattern.parts if one.phrase.is_a_term]
    terms += (
        replace(one, phrase=replace(one.phrase, is_any_term=True, inner=[]))
        for one in pattern.parts
        if one.phrase.noun == _slots.PARTY and not one.phrase.modifiers
        if all(own.noun in CONTRACTS for _, own in one.phrase.inner)
    )
    is_one = pattern.is_a_copula and len(asked) == len(terms) == 1 and len(pattern.parts) == 2
    return [Pattern(None, "be", [*terms, *asked], is_about_a_noun=True)] if is_one else []


def _by_its_doer(pattern: Pattern) -> list[Pattern]:
    """ "Keel founded Orlin" is "Keel, the founder of Orlin"."""
    ends = [one for one in pattern.parts if one.is_required]
    kinds = {slot.type for one in ends for slot in one.phrase.slots}
    if len(ends) != 2 or pattern.statuses or pattern.action or not kinds.isdisjoint(ABOUT_A_THING):
        return []
    if pattern.is_a_copula:
        return [*_with_the_verb(*ends), *_with_the_verb(*reversed(ends))]
    doer, thing = sorted(ends, key=lambda one: one.role)
    if (doer.role, thing.role, thing.place) != (DOER_ROLE, "ARG1", OBJECT) or thing.phrase.clause:
        return []
    who = Part("ARG1", "", SUBJECT, doer.phrase, True)
    nouns = (
        Phrase(text=noun, noun=noun, is_bare=True, inner=[(OWNER, thing.phrase)])
        for noun in _nouns_of(pattern.lemma)
    )
    return [Pattern("be.01", "be", [who, Part("ARG2", "", OBJECT, one, True)]) for one in nouns]


def _with_the_verb(who: Part, what: Part) -> list[Pattern]:
    noun, links = what.phrase.noun, [link for link, _ in what.phrase.inner]
    is_owned = len(links) == 1 and links[0] in (OWNER, COMPOUND, *THING_LINKS)
    if not is_owned or what.phrase.modifiers or what.link:
        return []
    parts = [
        replace(who, role=DOER_ROLE, place=SUBJECT),
        Part("ARG1", "", OBJECT, what.phrase.inner[0][1], True),
    ]
    stem = noun[:-2]
    spellings = dict.fromkeys([noun, stem, stem + "e", stem[:-1], stem[:-1] + "y"])
    verbs = [VERBS[noun]] if noun in VERBS else [one for one in spellings if noun in _nouns_of(one)]
    # The two who marry have the roles after the doer's.
    halves = [replace(one, role=role) for one, role in zip(parts, ("ARG1", "ARG2"), strict=True)]
    return [
        Pattern(sense, verb, own)
        for verb in verbs
        for sense in senses_of(verb, "VERB", ())[:1]
        for own in (parts, *[halves] * (noun in VERBS))
    ]


def _nouns_of(verb: str) -> list[str]:
    """By the rules of spelling: "owner", "maker", "winner", "supplier" and "inventor"."""
    if verb in DOER_NOUNS:
        return [verb]
    stem = verb.removesuffix("e")
    stems = dict.fromkeys([stem, verb + verb[-1:], verb[:-1] + "i" if verb[-1:] == "y" else stem])
    nouns = [one + ending for one in stems for ending in _ENDINGS if is_word(one + ending)]
    return nouns[:1] if is_word(verb) else []
