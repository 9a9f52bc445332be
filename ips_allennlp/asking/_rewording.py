"""A text may have a noun where a question has a verb, or a verb where it has a noun."""

from dataclasses import replace

from ips_allennlp.asking import _slots
from ips_allennlp.asking._fillers import COMPOUND, DOER_ROLE, OBJECT, OWNER, SUBJECT, TIME_ROLE
from ips_allennlp.asking._leave import by_its_deed, by_its_rule, named_deed
from ips_allennlp.asking._patterns import Part, Pattern, Phrase
from ips_allennlp.asking._words import (
    CONTRACTS,
    DIMENSIONS,
    DOER_NOUNS,
    FIGURES,
    HAPPENING,
    POST_NOUNS,
    PRESENT,
    THING_LINKS,
    VALUING,
    VERBS,
    kind_of,
)
from ips_allennlp.core.values import DATE, DURATION, MONEY
from ips_allennlp.lexicon import is_word, senses_of

_ENDINGS = ("er", "or")
_ABOUT_A_THING = (*_slots.CIRCUMSTANCES, *_slots.VALUED)


def reworded(pattern: Pattern) -> list[Pattern]:
    ways = (
        _by_its_doer,
        _by_its_topic,
        _by_its_dimension,
        _by_its_owner,
        _by_its_post,
        _by_its_term,
        by_its_rule,
        by_its_deed,
    )
    return [one for way in ways for one in way(pattern)]


def _by_its_topic(pattern: Pattern) -> list[Pattern]:
    """ "How much was the fine?" is about "a fine of $5m", and about "fined it $5m"."""
    times = [one for one in pattern.parts if one.role == TIME_ROLE and not one.phrase.slots]
    parts = [one for one in pattern.parts if one not in times]
    nouns = [one for one in parts if one.phrase.noun and not one.phrase.slots]
    asked = [one for one in parts if one.phrase.slot]
    others = [one for one in parts if one.phrase.text and one not in nouns[:1]]
    # The "place" of "take place" is a part of the verb.
    others = [one for one in others if one.phrase.noun not in pattern.lemma.split()[1:]]
    if pattern.lemma not in HAPPENING | VALUING or others or not nouns or len(asked) != 1:
        return []
    topic, slot = nouns[0].phrase, replace(asked[0], role="", place="", is_required=True)
    # The parse may hang the "in 2024" of "its loss in 2024" from the noun.
    dated = [one for one in topic.inner if one[1].value and one[1].value.kind == DATE]
    times += (Part(TIME_ROLE, link, "", one, True) for link, one in dated)
    topic = replace(topic, inner=[one for one in topic.inner if one not in dated])
    name, kind = slot.phrase.slot or ("", None)
    if topic.is_a_name and kind not in (_slots.AMOUNT, MONEY, DURATION):
        return []
    if not (kind in _ABOUT_A_THING or (name == "what" and pattern.is_a_copula)):
        return []
    parts = [replace(nouns[0], phrase=topic), slot, *times]
    found = [Pattern(None, "be", parts, pattern.statuses, is_about_a_noun=True)]
    if dated and pattern.is_a_copula:
        found.append(replace(pattern, parts=[parts[0], asked[0], *times]))
    deed = named_deed(topic) if kind and not topic.modifiers else None
    # A "cost" is what something costs, but a "plant" is not where something is planted.
    if deed and (kind in _slots.AMOUNTS_AND_DURATIONS or deed.lemma != topic.noun):
        found.append(replace(deed, parts=[*deed.parts, slot, *times], statuses=pattern.statuses))
    return found


def _by_its_dimension(pattern: Pattern) -> list[Pattern]:
    """ "What is the notice period?" asks how long the notice is."""
    if not pattern.is_a_copula or len(pattern.parts) != 2:
        return []
    topic, asked = sorted(pattern.parts, key=lambda one: bool(one.phrase.slots))
    phrase, slot = topic.phrase, asked.phrase.slot
    if not (slot and phrase.noun in DIMENSIONS) or phrase.is_a_name:
        return []
    if phrase.modifiers:
        *modifiers, noun = phrase.modifiers
        thing = replace(phrase, text=noun, noun=noun, modifiers=tuple(modifiers))
    elif len(phrase.inner) == 1 and phrase.inner[0][0] in (OWNER, "of"):
        thing = phrase.inner[0][1]
    else:
        return []
    value = Phrase(slot._replace(type=DIMENSIONS[phrase.noun]))
    parts = [Part("ARG1", "", SUBJECT, thing, True), Part("ARG2", "", OBJECT, value, True)]
    own = replace(pattern, parts=parts)
    return [own, *_by_its_topic(own)]


def _by_its_owner(pattern: Pattern) -> list[Pattern]:
    """ "How much debt does Keldra have?" asks how much Keldra's debt is."""
    owner, thing, *rest = (*pattern.parts, None, None)
    if pattern.lemma != "have" or not (owner and thing) or thing.phrase.noun not in FIGURES:
        return []
    if owner.phrase.slots or len(slots := thing.phrase.slots) != 1:
        return []
    topic = replace(thing, phrase=replace(thing.phrase, inner=[(OWNER, owner.phrase)]))
    parts = [topic, Part("", "", "", Phrase(slots[0])), *filter(None, rest)]
    return _by_its_topic(Pattern(None, "be", parts, pattern.statuses))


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
