"""Questions whose verb says nothing, so that they are about a noun: "How much was the fine?"."""

from dataclasses import replace

from ips_allennlp.asking import _slots
from ips_allennlp.asking._fillers import OBJECT, OWNER, SUBJECT, TIME_ROLE
from ips_allennlp.asking._leave import named_deed
from ips_allennlp.asking._patterns import Part, Pattern, Phrase
from ips_allennlp.asking._words import (
    DIMENSIONS,
    FIGURES,
    HAPPENING,
    VALUING,
)
from ips_allennlp.core.values import DATE, DURATION, MONEY

ABOUT_A_THING = (*_slots.CIRCUMSTANCES, *_slots.VALUED)


def by_its_topic(pattern: Pattern) -> list[Pattern]:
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
    if not (kind in ABOUT_A_THING or (name == "what" and pattern.is_a_copula)):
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


def by_its_dimension(pattern: Pattern) -> list[Pattern]:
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
    return [own, *by_its_topic(own)]


def by_its_owner(pattern: Pattern) -> list[Pattern]:
    """ "How much debt does Keldra have?" asks how much Keldra's debt is."""
    owner, thing, *rest = (*pattern.parts, None, None)
    if pattern.lemma != "have" or not (owner and thing) or thing.phrase.noun not in FIGURES:
        return []
    if owner.phrase.slots or len(slots := thing.phrase.slots) != 1:
        return []
    topic = replace(thing, phrase=replace(thing.phrase, inner=[(OWNER, owner.phrase)]))
    parts = [topic, Part("", "", "", Phrase(slots[0])), *filter(None, rest)]
    return by_its_topic(Pattern(None, "be", parts, pattern.statuses))
