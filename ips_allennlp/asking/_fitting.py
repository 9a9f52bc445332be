"""Which of an event's phrases stands where a part of a question does."""

from collections.abc import Iterator
from typing import NamedTuple

from ips_allennlp.asking import _slots
from ips_allennlp.asking._actions import subject_of
from ips_allennlp.asking._events import Event
from ips_allennlp.asking._fillers import (
    COMPOUND,
    DOER_ROLE,
    OBJECT,
    OWNER,
    RECEIVER,
    SUBJECT,
    TIME_ROLE,
    Filler,
    is_an_infinitive,
    is_in_a_value,
    is_numbered,
)
from ips_allennlp.asking._meanings import Link
from ips_allennlp.asking._naming import is_a_post, own_name
from ips_allennlp.asking._patterns import Part, Pattern
from ips_allennlp.asking._readings import Unsaid
from ips_allennlp.asking._words import (
    DOER_LINKS,
    END_LINKS,
    GOAL_LINKS,
    LEAVING,
    ORGANS,
    PARTS,
    RESIGNING,
    THING_LINKS,
    VAGUE,
    kind_of,
)
from ips_allennlp.core.values import MONEY

# How far a phrase is trusted, by why it is taken for the question's.
_BY_ITS_LINK, BY_ITS_PLACE, _IN_ANOTHER, _AGAINST_ITS_LINK = 0.9, 0.8, 0.8, 0.6


class Fitting(NamedTuple):
    """`free` has the event's phrases that no part has taken yet."""

    pattern: Pattern
    event: Event
    link: Link
    free: list[Filler]

    def fillers(self, part: Part) -> list[tuple[float, Filler]]:
        """With how far each is trusted, the best first."""
        is_about_anyone = self.pattern.action and (self.pattern.is_whole or part.place == SUBJECT)
        found = self._in_an_action(part) if is_about_anyone else self._in_an_event(part)
        return sorted(found, key=lambda one: (-one[0], one[1].place != part.place))

    def _in_an_action(self, part: Part) -> Iterator[tuple[float, Filler]]:
        """Roles mean nothing across verbs. What happened to someone is all that they are in."""
        if self.pattern.is_whole and is_numbered(part.role):
            return ((1, one) for one in self.free if is_numbered(one.role))
        if part.link:
            return ((1, one) for one in self.free if one.link == part.link)
        return ((1, one) for one in self.free if one == subject_of(self.event))

    def _in_an_event(self, part: Part) -> Iterator[tuple[float, Filler]]:
        slot, event, free = part.phrase.slot, self.event, self.free
        is_paid = False
        if part.phrase.is_a_name or (slot and slot.is_a_party):
            # The party in "fined Norvik $5m" is not the sum, whatever their roles.
            free = [one for one in free if not is_in_a_value(event.sentence, one.head, MONEY)]
            # Whoever is repaid in "repaid $5m to Norvik" is the object of "Who did it repay?"
            is_paid = part.place in (OBJECT, RECEIVER) and self.link.keeps_places
            is_paid &= any(one.place == OBJECT and one not in free for one in event.fillers)
        role = self.link.roles.get(part.role) if is_numbered(part.role) else part.role
        # "From the navy" is no subject or object, whatever its role.
        has_role = bool(role) and any(one.role == role and not one.link for one in free)
        for one in free:
            if self.pattern.is_a_copula and one.link not in (part.link, "as"):
                # To be in a place is not to be it.
                continue
            if self._is_the_other_end(part, one):
                continue
            if role and one.role == role:
                yield _AGAINST_ITS_LINK if self._is_against(part, one) else 1, one
            elif is_paid and one.link == "to" and is_numbered(one.role):
                yield BY_ITS_PLACE, one
            elif self._has_its_shape(part, one):
                yield _BY_ITS_LINK, one
            elif self.link.keeps_places and (trust := self._by_wording(part, one, has_role)):
                yield trust, one
        if part.link and part.link not in THING_LINKS and self.link.keeps_places:
            # The parse may hang the "from Orion" of "bought a stake from Orion" from the noun.
            yield from ((_IN_ANOTHER, one) for one in event.nested() if one.link == part.link)

    @property
    def _has_the_questions_verb(self) -> bool:
        return not self.event.is_a_noun and self.event.proposition.lemma == self.pattern.lemma

    def _is_the_other_end(self, part: Part, filler: Filler) -> bool:
        """To leave for a firm is not to leave it, nor to join from one to join it."""
        slot = part.phrase.slot
        is_named = part.phrase.is_a_name or (slot is not None and slot.type in _slots.NAMED)
        if not is_named or part.place != OBJECT or part.link:
            return False
        if self.pattern.lemma in LEAVING:
            return filler.link in GOAL_LINKS
        return filler.link in END_LINKS and self._has_the_questions_verb

    def _has_its_shape(self, part: Part, filler: Filler) -> bool:
        """Whatever the verb, an action is an infinitive, and a post is "(as) head"."""
        if not (part.phrase.slot and part.phrase.slot.type == _slots.POST):
            return part.phrase.is_an_action and is_an_infinitive(self.event.tree, filler.head)
        is_bare = not filler.link and filler.role not in (DOER_ROLE, "ARG1", TIME_ROLE)
        return filler.link == "as" or (is_bare and filler.head > self.event.head)

    def _is_against(self, part: Part, filler: Filler) -> bool:
        """One verb with two prepositions mostly says two things."""
        is_no_subject = part.place == SUBJECT and filler.link not in DOER_LINKS
        is_another = part.link != filler.link and bool(part.link or is_no_subject)
        return self._has_the_questions_verb and is_another and filler.place != RECEIVER

    def _by_wording(self, part: Part, filler: Filler, has_role: bool) -> float:
        """Either parse may have a wrong role, where the preposition or the place is plain."""
        # Nobody is paid in "paid it to settle a case".
        is_an_aim = filler.role == "ARGM-PRP" and (filler.link == "to" or filler.link != part.link)
        if (is_an_aim or filler.role == TIME_ROLE) and is_numbered(part.role):
            return 0
        others = (one for one in self.pattern.parts if one is not part)
        is_free = all(self.link.roles.get(one.role) != filler.role for one in others)
        is_free |= part.phrase.is_a_name
        # A parser may take the "out" of "ran out of cash" for the verb's or for the noun's.
        links = filler.link, *self.event.tree.words_under(filler.head, "case")
        if part.link and part.link in links:
            is_a_party = filler.link in THING_LINKS or filler.link in DOER_LINKS
            return _BY_ITS_LINK * (is_free or not is_a_party)
        is_a_thing = part.link in THING_LINKS or part.place == OBJECT
        if is_a_thing and self._is_an_owned_compound(filler):
            return BY_ITS_PLACE
        places = (OBJECT, RECEIVER) if part.place in (OBJECT, RECEIVER) else (part.place,)
        is_in_place = (
            filler.place and filler.place in places and (is_free or filler.place == SUBJECT)
        )
        return BY_ITS_PLACE * bool(is_in_place and (self.event.is_a_noun or not has_role))

    def _is_an_owned_compound(self, filler: Filler) -> bool:
        """With its doer as the owner, "Norvik's Keldra bid" is for Keldra."""
        is_a_name = filler.link == COMPOUND and self.event.tree.upos[filler.head] == "PROPN"
        return is_a_name and any(one.link == OWNER for one in self.event.own_fillers)

    def is_an_employer(self, part: Part) -> bool:
        is_a_body = part.phrase.slot is not None and part.phrase.slot.type == _slots.ORGANISATION
        return self.link.post is not None and (part.role == self.link.post or is_a_body)

    def unsaid(self, part: Part) -> Unsaid | None:
        """For a part that nothing fills, if that is only since the sentence does not say it."""
        slot, event, is_an_employer = part.phrase.slot, self.event, self.is_an_employer(part)
        if not slot or slot.type not in _slots.NAMED or self.link.is_symmetric or part.phrase.inner:
            return None
        fitting = [one for _, one in self.fillers(part)]
        posts = [one for one in event.fillers if is_an_employer and is_a_post(event.tree, one.head)]
        if any(_says_which(event, one) for one in fitting if one not in posts):
            return None
        # Whoever pays a fee buys nothing, although "pay" may mean "buy".
        things = (one for one in self.free if one.role == "ARG1" and one not in fitting)
        if not self.link.keeps_places and any(_is_a_common_noun(event, one) for one in things):
            return None
        is_a_thing = part.place != SUBJECT and part.role != DOER_ROLE and self.link.keeps_places
        # A verb without its object mostly means something else, as "took over" does.
        is_a_thing &= event.is_a_noun or any(_is_a_body(event, one) for one in fitting)
        # In "the Keldra purchase", the name may be the thing itself.
        is_a_thing &= all(one.link != COMPOUND for one in event.fillers if one.role == DOER_ROLE)
        is_vague = (
            not event.is_a_noun and event.proposition.lemma in VAGUE and not (posts or fitting)
        )
        may_be_new = slot.type == _slots.ORGANISATION and (is_a_thing or is_an_employer)
        may_be_new &= not is_vague
        has_a_post = bool(posts) or event.proposition.lemma in RESIGNING
        return Unsaid(slot.name, may_be_new, is_an_employer, has_a_post)


def _says_which(event: Event, filler: Filler) -> bool:
    """A sum does not, nor a word for a kind of event, nor a bare "it" or "the firm"."""
    tree, head = event.tree, filler.head
    if tree.upos[head] in ("SYM", "NUM") or tree.lemmas[head] in PARTS:
        return bool(tree.dependents(head, "nmod"))
    if tree.upos[head] == "PRON" or (filler.link == COMPOUND and tree.upos[head] != "PROPN"):
        return own_name(event.sentence, head) is not None
    return not _is_a_body(event, filler)


def _is_a_body(event: Event, filler: Filler) -> bool:
    """Whether it is a bare "the firm" or "the board"."""
    tree, head = event.tree, filler.head
    is_plain = tree.upos[head] == "NOUN" and not tree.dependents(head, "nmod", "acl", "amod")
    is_one = kind_of(tree.lemmas[head]) == _slots.ORGANISATION or tree.lemmas[head] in ORGANS
    return is_plain and is_one and tree.lexicon.definite.any_of(tree.words_under(head, "det"))


def _is_a_common_noun(event: Event, filler: Filler) -> bool:
    is_a_value = is_in_a_value(event.sentence, filler.head)
    return event.tree.upos[filler.head] == "NOUN" and not is_a_value
