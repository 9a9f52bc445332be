"""How much, when and where a noun's thing is: "a deposit of $900", "the fire broke out at six"."""

import re
from collections.abc import Iterator
from itertools import chain

from ips_allennlp.asking import _slots
from ips_allennlp.asking._circumstances import circumstance
from ips_allennlp.asking._events import Event, events_in
from ips_allennlp.asking._figures import has_moved
from ips_allennlp.asking._fillers import (
    OBJECT,
    SUBJECT,
    TIME_ROLE,
    Filler,
    filler_at,
    values_in,
)
from ips_allennlp.asking._filling import filling
from ips_allennlp.asking._lists import by_pair
from ips_allennlp.asking._naming import included, members, own_name
from ips_allennlp.asking._patterns import Pattern
from ips_allennlp.asking._phrases import PhraseMatcher
from ips_allennlp.asking._readings import (
    Bound,
    Reading,
    cell_at,
    is_of_kind,
    of_a_name,
    of_a_value,
    together,
)
from ips_allennlp.asking._slots import Slot
from ips_allennlp.asking._words import DIMENSIONS, OCCURRING, REACHING, VALUING
from ips_allennlp.core.values import DATE, DURATION, QUANTITY, Value
from ips_allennlp.propositions import FACT, NOUN

# The text has none of the question's verbs, so its noun may be meant in another way.
_BY_ITS_NOUN = 0.8
_AGE = re.compile(r"[,(] (?:aged )?([0-9]{1,2}) [,).]")


def about_a_noun(pattern: Pattern, phrases: PhraseMatcher) -> Iterator[tuple[Event, list[Reading]]]:
    """The pattern has the noun, one slot and any times. Each use of it is tried with each verb."""
    (topic, asked, *times), sentence, answered = pattern.phrases, phrases.sentence, set[int]()
    verbs = (Event(sentence, one) for one in sentence.propositions if one.kind != NOUN)
    for verb in chain.from_iterable(map(by_pair, verbs)):
        others = (*verb.fillers, *verb.nested(verb.own_fillers)) if times else ()
        if not all(any(phrases.readings(time, one) for one in others) for time in times):
            continue
        fillers = [own for one in verb.own_fillers for own in _members(verb, one)]
        fillers += (one for one in verb.nested() if has_moved(verb.tree, one.head))
        for filler in (one for one in fillers if one.head not in answered):
            if asked.slot and (nouns := phrases.readings(topic, filler)):
                if asked.slot.is_a_party:
                    event, found = _of_a_term(asked.slot, verb, filler)
                else:
                    event, found = _answer(asked.slot, verb, filler, phrases)
                if found:
                    answered.add(filler.head)
                    yield event, [one.times(_BY_ITS_NOUN) for one in together([nouns, found])]


def _members(verb: Event, filler: Filler) -> list[Filler]:
    """Each noun of "a deposit of $900 and a fee of $50" has a sum of its own."""
    tree, heads = verb.tree, members(verb.sentence, filler.head, filler.words)
    if len(heads) < 2 or heads[0] != filler.head:
        return [filler]
    own = (filler_at(tree, one)._replace(role=filler.role, place=filler.place) for one in heads[1:])
    found = [filler._replace(end=filler_at(tree, filler.head, heads[1]).end), *own]
    wanted = included(tree, heads)
    return [one for one in found if one.head in wanted]


def _answer(
    slot: Slot, verb: Event, noun: Filler, phrases: PhraseMatcher
) -> tuple[Event, list[Reading]]:
    """With the event whose status it has. Only a verb that says no more than "is" answers too."""
    if slot.name == _slots.HOW_LONG and (
        lengths := phrases.counting(slot._replace(type=DURATION), [noun.head])
    ):
        return verb, lengths
    sentence, is_an_amount = verb.sentence, slot.type in (None, *_slots.AMOUNTS_AND_DURATIONS)
    is_empty = verb.proposition.lemma in (VALUING if is_an_amount else OCCURRING)
    is_empty &= noun.place in (SUBJECT, OBJECT)
    if is_an_amount:
        found = phrases.counting(slot, [noun.head]) or _of_its_number(slot, verb, noun)
        found = found or _at_its_rate(slot, verb, noun)
        found = found or (_of_its_age(slot, verb, noun) if slot.type == DURATION else [])
        values = [one for one, _ in verb.values() if is_empty] or list(_reached(verb, noun))
        is_empty |= bool(values) and not found
        values = [one for one in values if is_of_kind(one, slot.type or _slots.AMOUNT)]
        found = found or [of_a_value(sentence, slot, one) for one in values[:1]]
    else:
        thing = Event(sentence, verb.proposition._replace(head=noun.head, kind=NOUN, arguments=[]))
        events = [verb, thing] if is_empty else [thing]
        own = (circumstance(slot, one, list(one.own_fillers), False) for one in events)
        found = next(filter(None, own), [])
    # In "denied a loss of $5m", it is the loss that is denied.
    own_events = (
        [] if is_empty else [one for one in events_in(sentence, noun.head) if one.is_a_noun]
    )
    return next(iter(own_events), verb), found


def _of_a_term(slot: Slot, verb: Event, noun: Filler) -> tuple[Event, list[Reading]]:
    """The name that "the Supplier" stands for, which is a fact whatever it must or must not do."""
    stated = verb.proposition._replace(status=FACT, source=None, condition=None, date=None)
    named = own_name(verb.sentence, noun.head)
    is_another = named and verb.tree.words[noun.head] not in named.name.lower()
    found = [of_a_name(verb.sentence, slot, named)] if named and is_another else []
    return Event(verb.sentence, stated), found


def _reached(verb: Event, noun: Filler) -> Iterator[Value]:
    """The last sum of "sales rose 9% to $5m", of "a rise in sales to $5m" and of "reached $5m"."""
    tree, lemma = verb.tree, verb.proposition.lemma
    if has_moved(tree, noun.head):
        later = (one for one, _ in verb.values() if one.start > noun.head and one.kind != DATE)
        yield from (one for one in later if tree.words[one.start - 1] == "to")
    links = ("", "at", "to") if lemma in REACHING else ("to",) * (lemma in tree.lexicon.moving)
    for value, filler in verb.values() if noun.place in (SUBJECT, OBJECT) else ():
        if not filler or filler.role == TIME_ROLE or filler.head <= noun.head:
            continue
        # The role of a last level serves in any language.
        is_a_level = filler.link in links or filler.role == "ARG4"
        # A storm that hits 400 homes does not come to that.
        if is_a_level and (filler.link or value.kind != QUANTITY):
            yield value


def _of_its_number(slot: Slot, verb: Event, noun: Filler) -> list[Reading]:
    """ "A population of 900", which has no unit; and the words of any sum, for "What is ...?"."""
    tree = verb.tree
    phrases = (filler_at(tree, one) for one in tree.dependents(noun.head, "nmod"))
    own = [one for one in phrases if one.link == "of" and tree.upos[one.head] in ("NUM", "SYM")]
    return filling(verb.sentence, slot, own[0]) if own and not _is_dated(verb, own[0]) else []


def _at_its_rate(slot: Slot, verb: Event, noun: Filler) -> list[Reading]:
    """The value of "interest at 6%" and of "interest at a rate of 6%"."""
    tree, start = verb.tree, noun.head + 1
    if tree.words[start : start + 1] != ["at"] or slot.type == DURATION:
        return []
    own = filler_at(tree, tree.heads[start])
    values = [
        one
        for one in values_in(verb.sentence, own)
        if one.start <= own.head < one.end or tree.lemmas[own.head] in DIMENSIONS
        if one.kind != QUANTITY and is_of_kind(one, slot.type or _slots.AMOUNT)
    ]
    return [of_a_value(verb.sentence, slot, one) for one in values[:1]]


def _of_its_age(slot: Slot, verb: Event, noun: Filler) -> list[Reading]:
    """The number of "Kim, 58,"."""
    tree, named = verb.tree, own_name(verb.sentence, noun.head)
    if named is None or named.type not in (None, _slots.PERSON):
        return []
    if not (age := _AGE.match(" ".join(tree.words[named.end :]))):
        return []
    at = tree.words.index(age[1], named.end)
    cell = cell_at(verb.sentence, at, at + 1, value=int(age[1]), unit="year")
    return [Reading((Bound(slot.name, cell),))]


def _is_dated(verb: Event, filler: Filler) -> bool:
    return any(one.kind == DATE for one in values_in(verb.sentence, filler))
