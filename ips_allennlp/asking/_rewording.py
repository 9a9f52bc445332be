"""A text may have a noun where a question has a verb, or a verb where it has a noun."""

from dataclasses import replace

from ips_allennlp.asking import _slots
from ips_allennlp.asking._fillers import COMPOUND, DOER_ROLE, OBJECT, OWNER, SUBJECT
from ips_allennlp.asking._leave import by_its_deed, by_its_rule, named_deed
from ips_allennlp.asking._patterns import Part, Pattern, Phrase
from ips_allennlp.asking._words import (
    CONTRACTS,
    DIMENSIONS,
    DOER_NOUNS,
    HAPPENING,
    THING_LINKS,
    VALUING,
    VERBS,
)
from ips_allennlp.core.values import DURATION, MONEY
from ips_allennlp.lexicon import is_word, senses_of

_ENDINGS = ("er", "or")
_ABOUT_A_THING = (*_slots.CIRCUMSTANCES, *_slots.VALUED)


def reworded(pattern: Pattern) -> list[Pattern]:
    ways = _by_its_doer, _by_its_topic, _by_its_dimension, _by_its_term, by_its_rule, by_its_deed
    return [one for way in ways for one in way(pattern)]


def _by_its_topic(pattern: Pattern) -> list[Pattern]:
    """ "How much was the fine?" is about "a fine of $5m", and about "fined it $5m"."""
    nouns = [one for one in pattern.parts if one.phrase.noun and not one.phrase.slots]
    asked = [one for one in pattern.parts if one.phrase.slot]
    others = [one for one in pattern.parts if one.phrase.text and one not in nouns[:1]]
    # The "place" of "take place" is a part of the verb.
    others = [one for one in others if one.phrase.noun not in pattern.lemma.split()[1:]]
    if pattern.lemma not in HAPPENING | VALUING or others or not nouns or len(asked) != 1:
        return []
    topic, slot = nouns[0].phrase, replace(asked[0], role="", place="", is_required=True)
    name, kind = slot.phrase.slot or ("", None)
    if topic.is_a_name and kind not in (_slots.AMOUNT, MONEY, DURATION):
        return []
    if not (kind in _ABOUT_A_THING or (name == "what" and pattern.is_a_copula)):
        return []
    found = [Pattern(None, "be", [nouns[0], slot], pattern.statuses, is_about_a_noun=True)]
    deed = named_deed(topic) if kind and not topic.modifiers else None
    # A "cost" is what something costs, but a "plant" is not where something is planted.
    if deed and (kind in _slots.AMOUNTS_AND_DURATIONS or deed.lemma != topic.noun):
        found.append(replace(deed, parts=[*deed.parts, slot], statuses=pattern.statuses))
    return found


def _by_its_dimension(pattern: Pattern) -> list[Pattern]:
    """ "What is the notice period?" asks how long the notice is."""
    if not pattern.is_a_copula or len(pattern.parts) != 2:
        return []
    topic, asked = sorted(pattern.parts, key=lambda one: bool(one.phrase.slots))
    phrase, slot = topic.phrase, asked.phrase.slot
    if not (slot and phrase.modifiers and phrase.noun in DIMENSIONS) or phrase.is_a_name:
        return []
    *modifiers, noun = phrase.modifiers
    thing = replace(phrase, text=noun, noun=noun, modifiers=tuple(modifiers))
    value = Phrase(slot._replace(type=DIMENSIONS[phrase.noun]))
    parts = [Part("ARG1", "", SUBJECT, thing, True), Part("ARG2", "", OBJECT, value, True)]
    own = replace(pattern, parts=parts)
    return [own, *_by_its_topic(own)]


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
    if len(ends) != 2 or pattern.statuses or pattern.action or not kinds.isdisjoint(_ABOUT_A_THING):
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
    return [Pattern(own, one, parts) for one in verbs for own in senses_of(one, "VERB", ())[:1]]


def _nouns_of(verb: str) -> list[str]:
    """By the rules of spelling: "owner", "maker", "winner", "supplier" and "inventor"."""
    if verb in DOER_NOUNS:
        return [verb]
    stem = verb.removesuffix("e")
    stems = dict.fromkeys([stem, verb + verb[-1:], verb[:-1] + "i" if verb[-1:] == "y" else stem])
    nouns = [one + ending for one in stems for ending in _ENDINGS if is_word(one + ending)]
    return nouns[:1] if is_word(verb) else []
