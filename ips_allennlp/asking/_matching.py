"""Whether an event is what a pattern asks for, and in which ways."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from itertools import takewhile

from ips_allennlp.asking import _slots
from ips_allennlp.asking._actions import (
    action_of,
    as_a_rule,
    has_modal,
    is_an_action,
    lead_in,
    subject_of,
)
from ips_allennlp.asking._circumstances import circumstance
from ips_allennlp.asking._events import Event
from ips_allennlp.asking._fillers import (
    DOER_ROLE,
    OBJECT,
    SUBJECT,
    TIME_ROLE,
    Filler,
    filler_at,
    is_a_rate,
    words_over,
)
from ips_allennlp.asking._fitting import BY_ITS_PLACE, Fitting
from ips_allennlp.asking._lists import by_pair, parted, respectively
from ips_allennlp.asking._meanings import SAME_ROLES, Link, links_from
from ips_allennlp.asking._naming import employers, own_name
from ips_allennlp.asking._patterns import Part, Pattern, Phrase
from ips_allennlp.asking._phrases import PhraseMatcher
from ips_allennlp.asking._readings import (
    Bound,
    Reading,
    is_of_kind,
    is_same_value,
    of_a_name,
    of_a_value,
    together,
)
from ips_allennlp.asking._topics import about_a_noun
from ips_allennlp.asking._words import ACCOUNTS, FORMER, OVER, TOPIC_LINKS, WORKING
from ips_allennlp.core.values import DATE, Value
from ips_allennlp.index import StoredProposition, StoredSentence
from ips_allennlp.propositions import Tree
from ips_allennlp.propositions.features import PAST
from ips_allennlp.propositions.statuses import DENIED, POSSIBLE

# How far a match is trusted for each of these reasons.
_IN_ANOTHER_SENSE, _BY_A_POST, _WITHOUT_A_WILDCARD = 0.8, 0.8, 0.8


class Matcher:
    def __init__(
        self, sentence: StoredSentence, names: Mapping[str, Container[str]], is_exact: bool
    ) -> None:
        self._sentence, self._is_exact = sentence, is_exact
        self._phrases = PhraseMatcher(sentence, names, is_exact, self._in_a_clause)

    def matches(self, pattern: Pattern) -> Iterator[tuple[Event, list[Reading]]]:
        if pattern.is_about_a_noun:
            found = about_a_noun(pattern, self._phrases)
            return (one for one in found if self._is_wanted(pattern, one[0].proposition))
        return self._by_its_verb(pattern)

    def _by_its_verb(self, pattern: Pattern) -> Iterator[tuple[Event, list[Reading]]]:
        own = self._sentence.propositions
        for proposition in map(as_a_rule, own) if pattern.is_about_a_rule else own:
            if self._is_wanted(pattern, proposition) and (link := self._link(pattern, proposition)):
                for event in by_pair(Event(self._sentence, proposition)):
                    if found := self._of_an_event(pattern, event, link):
                        yield event, found

    def _of_an_event(self, pattern: Pattern, event: Event, link: Link) -> list[Reading]:
        if _lacks_its_thing(pattern, event, link) or _lacks_its_post(event, link):
            return []
        ways = (Fitting(pattern, event, link, own) for own in respectively(event))
        found = [one for way in ways for one in self._readings(way)]
        if not found and link.is_symmetric:
            found = self._the_other_way(pattern, event, link)
        return [one.times(link.weight) for one in found if len(one.unsaid) < 2]

    def _is_wanted(self, pattern: Pattern, proposition: StoredProposition) -> bool:
        """Both "will not" and "did not" are denials, and only their modals differ."""
        tree = self._sentence.tree
        is_denied = proposition.negated and DENIED in pattern.statuses and not pattern.action
        if pattern.statuses and proposition.status not in pattern.statuses and not is_denied:
            return False
        if pattern.action and pattern.statuses == (POSSIBLE,) and not proposition.modal:
            # What the text only leaves open is not what anyone may do.
            heads = proposition.head, tree.heads[proposition.head]
            if all(tree.relations[one] != "xcomp" for one in heads):
                return False
        if pattern.is_about_now and _is_over(tree, proposition):
            return False
        return not pattern.needs_its_modal or has_modal(self._sentence, proposition, pattern.modal)

    def _in_a_clause(self, pattern: Pattern, filler: Filler) -> list[Reading]:
        tree = self._sentence.tree
        heads = [tree.clause_head(filler.head)]
        for head in heads:
            heads += tree.dependents(head, "conj", "xcomp")
        own = (one for event, one in self.matches(pattern) if tree.clause_head(event.head) in heads)
        return [one for found in own for one in found if not one.unsaid]

    def _link(self, pattern: Pattern, proposition: StoredProposition) -> Link | None:
        if pattern.action:
            return Link(1, SAME_ROLES) if is_an_action(self._sentence, proposition) else None
        links = links_from(pattern.sense, pattern.lemma, self._is_exact)
        if (link := links.get(proposition.sense or "")) or proposition.lemma != pattern.lemma:
            return None if link and link.is_loose and not pattern.tells_its_thing else link
        own = links.get(pattern.sense or "", Link(1, SAME_ROLES))
        return own._replace(weight=_IN_ANOTHER_SENSE)

    def _the_other_way(self, pattern: Pattern, event: Event, link: Link) -> list[Reading]:
        """As in "Keldra merged with Norvik", or "Norvik and Keldra merged"."""
        ends = [one for one in pattern.parts if one.is_required][:2]
        if len(ends) < 2:
            return []
        rest = [one for one in pattern.parts if one not in ends]
        turned = [replace(one, phrase=other.phrase) for one, other in (ends, ends[::-1])]
        ways = [(turned, event.fillers)]
        # "Norvik and Keldra are rivals" does not say that one is the other.
        pairs = () if pattern.is_a_copula else parted(event, ends)
        ways += ((parts, own) for own in pairs for parts in (ends, turned))
        for parts, fillers in ways:
            own = replace(pattern, parts=parts + rest)
            if found := self._readings(Fitting(own, event, link, list(fillers))):
                return found
        return []

    def _readings(self, fitting: Fitting) -> list[Reading]:
        pattern, choices = fitting.pattern, []
        for part in sorted(pattern.parts, key=_urgency):
            found = self._of_a_part(fitting, part)
            if part.is_required and not found:
                if (unsaid := fitting.unsaid(part)) is None:
                    return []
                choices.append([Reading(unsaid=(unsaid,))])
            elif part.phrase.is_anything and not found:
                choices.append([Reading((), _WITHOUT_A_WILDCARD)])
            elif part.is_required or (
                found and part.phrase.slot and not pattern.has_required_slots
            ):
                choices.append(found)
            elif found:
                # Doubt about a slot that may be empty is no doubt about a row that has others.
                choices.append([Reading(one.bound) for one in found])
        if pattern.action:
            action = Bound(pattern.action.name, action_of(fitting.event, pattern))
            choices.append([Reading((action,))] * fitting.event.is_stated)
        found = together(choices)
        if pattern.is_a_copula:
            return list(filter(None, (one.described(self._sentence.tree) for one in found)))
        return found

    def _of_a_part(self, fitting: Fitting, part: Part) -> list[Reading]:
        slot, (pattern, event, _, free) = part.phrase.slot, fitting
        if slot and slot.type in (*_slots.CIRCUMSTANCES, DATE):
            found = circumstance(slot, event, free, pattern.goes_on)
            # Where "an analyst at Keldra" works is Keldra.
            is_a_workplace = slot.type == _slots.LOCATION and pattern.lemma in WORKING
            return found or (self._by_a_post(part, event) if is_a_workplace else [])
        for trust, filler in fitting.fillers(part):
            if pattern.is_about_now and _is_former(event.tree, part.phrase, filler):
                continue
            found = self._phrases.readings(part.phrase, filler)
            if slot and filler.role == DOER_ROLE:
                # Whoever it was founded with has founded it too.
                for other in (one for one in free if one.role == "ARGM-COM"):
                    found += self._phrases.readings(part.phrase, other)
            if found:
                if filler in free and not part.is_a_value:
                    free.remove(filler)
                return [one.times(trust * filler.confidence) for one in found]
        if part.is_a_value and not part.phrase.inner:
            return self._value_anywhere(fitting, part)
        if part.link in TOPIC_LINKS and part.phrase.noun:
            return self._as_a_topic(part, event)
        is_a_subject = part.place == SUBJECT and not pattern.is_whole
        if is_a_subject and (found := self._from_a_lead_in(part, event)):
            return found
        return self._by_a_post(part, event) if fitting.is_an_employer(part) else []

    def _value_anywhere(self, fitting: Fitting, part: Part) -> list[Reading]:
        """A sum that has another slot's preposition is that slot's."""
        slot, wanted, (pattern, event, _, free) = part.phrase.slot, part.phrase.value, fitting
        others = {one.link for one in pattern.parts if one.is_a_value} - {part.link}
        if part.place == OBJECT and any(one.place == OBJECT for one in free):
            # To raise an offer to $9m is not to raise $9m.
            others |= {"to", "by"}
        for value, filler in sorted(event.values(), key=lambda one: is_a_rate(event.tree, one[0])):
            if wanted and is_same_value(value, wanted):
                return [Reading()]
            is_taken = filler and (filler.role == TIME_ROLE or filler.link in others)
            # In "raised its bid to $9m from $7m", the second is no longer so.
            is_former = part.link != "from" and event.tree.words[value.start - 1] == "from"
            is_another = is_taken or is_former or _is_only_reckoned(event, value)
            if slot and is_of_kind(value, slot.type) and not is_another:
                return [of_a_value(self._sentence, slot, value).times(BY_ITS_PLACE)]
        return []

    def _as_a_topic(self, part: Part, event: Event) -> list[Reading]:
        """Whoever "said that the plant would close" said something about the plant."""
        said = (word for one in event.fillers if one.place == OBJECT for word in one.words)
        found = (self._phrases.readings(part.phrase, filler_at(event.tree, one)) for one in said)
        return [one.times(BY_ITS_PLACE) for one in next(filter(None, found), [])]

    def _by_a_post(self, part: Part, event: Event) -> list[Reading]:
        slot, wanted = part.phrase.slot, self._phrases.names.get(part.phrase.text, ())
        if slot and slot.type not in (None, _slots.ORGANISATION, _slots.NAME, _slots.LOCATION):
            return []
        for filler in sorted(event.fillers, key=lambda one: one.place == SUBJECT):
            own = employers(self._sentence, filler.head)
            if own := [one for one in own if not part.phrase.text or one.name in wanted]:
                return [of_a_name(self._sentence, slot, one).times(_BY_A_POST) for one in own]
        return []

    def _from_a_lead_in(self, part: Part, event: Event) -> list[Reading]:
        if subject_of(event) is not None or (found := lead_in(event)) is None:
            return []
        sentence, filler = found
        return self._phrases._replace(sentence=sentence).readings(part.phrase, filler)


def _is_over(tree: Tree, proposition: StoredProposition) -> bool:
    """As in "used to own", "formerly owned" and "owned it until May"."""
    head = tree.clause_head(proposition.head)
    below = tree.dependents(head, "obl", "advcl")
    words = [*tree.words_under(head, "advmod"), *(tree.words[tree.first[one]] for one in below)]
    is_past = any(
        PAST in tree.features[one] for one in (head, *tree.dependents(head, "aux", "cop"))
    )
    return proposition.modal in OVER or (is_past and not OVER.isdisjoint(words))


def _is_former(tree: Tree, phrase: Phrase, filler: Filler) -> bool:
    """A former chairman is not the chairman."""
    marks = FORMER.intersection(tree.words_under(filler.head, "amod", "compound"))
    return bool(phrase.noun) and not phrase.is_a_name and not marks.issubset(phrase.modifiers)


def _lacks_its_thing(pattern: Pattern, event: Event, link: Link) -> bool:
    """Asked only for the sum of a purchase, a payment answers if it was for something."""
    if link.keeps_places or not all(one.is_a_value for one in pattern.parts):
        return False
    return all(one.role != link.roles.get("ARG1") for one in event.fillers)


def _lacks_its_post(event: Event, link: Link) -> bool:
    """To be head of a firm is to work for it, and to be in its building is not."""
    if link.post is None or event.proposition.lemma != "be":
        return False
    heads = [one.head for one in event.own_fillers if not one.link]
    names = (own_name(event.sentence, one) for one in heads)
    is_a_body = any(one and one.type == _slots.ORGANISATION for one in names)
    return is_a_body or not any(employers(event.sentence, one.head) for one in event.own_fillers)


def _is_only_reckoned(event: Event, value: Value) -> bool:
    """The sum in "sold it at a loss of $3m". But a loss can be reported."""
    tree, objects = event.tree, [one.head for one in event.fillers if one.place == OBJECT]
    nouns = takewhile(lambda one: one != event.head, words_over(tree, value))
    return any(tree.lemmas[one] in ACCOUNTS and one not in objects for one in nouns)


def _urgency(part: Part) -> tuple[bool, ...]:
    """Fixed words choose their phrases first, then the slots, and "something" last."""
    return part.phrase.is_anything, not part.is_required, not part.phrase.text
