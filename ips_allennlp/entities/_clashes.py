"""Why a reference cannot stand for an entity, whatever the model says. Each judges all of it."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from ips_allennlp.core.names import ORGANISATION, OTHER, PERSON, PLACE
from ips_allennlp.entities import _syntax
from ips_allennlp.entities._context import Context
from ips_allennlp.entities._entity import (
    DESCRIPTION,
    DROPPED,
    HEARER,
    NAME,
    NEUTER,
    SPEAKER,
    SPEAKERS,
    THIRD_PERSON,
    VOICES,
    Entity,
    Reference,
)
from ips_allennlp.entities._name_clashes import (
    in_being_whole,
    in_name,
    in_the_users_names,
    opens_a_bodys_name,
)
from ips_allennlp.entities._proper_names import SEXES, noun_of
from ips_allennlp.entities._words import words_of
from ips_allennlp.entities.names import is_a_place

_OF_PEOPLE = (*SEXES, SPEAKER)


class Judge:
    """Judges entities for one reference."""

    def __init__(self, context: Context, reference: Reference) -> None:
        self.context, self.reference, self.sex = context, reference, reference.sex
        self.words = words_of(reference.tree.language)
        self.type = reference.name.likely_type if reference.name else reference.noun_type
        if reference.form in _OF_PEOPLE:
            self.type = PERSON

    def allows(self, entity: Entity) -> bool:
        # This runs for every option, and a generator would double its cost.
        for clash in _BY_FORM[self.reference.form]:  # noqa: SIM110
            if clash(self, entity):
                return False
        return True

    def has_rival_to(self, entity: Entity, reach: int = 1) -> bool:
        """Whether another firm is in this sentence, or just before it and not only in passing."""
        here = self.reference.sentence
        return any(
            one.entity.may_be_a_firm
            and one.entity not in (entity, *self.apart)
            and (one.sentence == here or one.entity.mentions > 1 or one.relation == "nsubj")
            for one in self.context.since(here - reach)
        )

    @cached_property
    def apart(self) -> list[Entity | None]:
        one = self.reference
        if one.word != one.head:
            return []
        found = list(map(self.context.entity_at, _syntax.kept_apart_from(one.tree, one.word)))
        if one.form == DESCRIPTION and one.noun in self.words.firms:
            found += map(self.context.entity_at, _syntax.pronouns_over(one.tree, one.word))
        # Nobody is "he" or "you" in their own quoted words.
        is_another = one.form in (*SEXES, HEARER) and one.quotation >= 0
        if is_another and (speaker := self.context.speaker_of(one)):
            found += [speaker.entity] * speaker.is_shown
        return found

    @cached_property
    def subject_after(self) -> Entity | None:
        one = self.reference
        return self.context.entity_at(_syntax.subject_after(one.tree, one.word))

    @cached_property
    def nearest_person(self) -> Entity | None:
        recent = (one.entity for one in self.context.since(self.reference.sentence - 1))
        return next((one for one in recent if one.likely_type == PERSON and self.allows(one)), None)

    @cached_property
    def origins(self) -> set[str]:
        return _syntax.origins(self.reference.tree, self.reference.head, self.reference.head)

    @cached_property
    def restrictions(self) -> _syntax.Restrictions:
        return _syntax.restrictions(self.reference.tree, self.reference.head)


def _in_type(judge: Judge, entity: Entity) -> bool:
    """A country may be called a government, and a club a place, but neither is a person."""
    one, own, other = judge.reference, judge.type, entity.likely_type
    # Many firms have a person's name, so only what is sure of one keeps "it" or "the firm" away.
    is_a_firm = one.form == NEUTER or (own == ORGANISATION and one.noun in judge.words.firms)
    if is_a_firm:
        return entity.is_surely_a_person
    # A model may give one name two types, but a text seldom uses it for a person and a firm.
    if one.name and entity.has_key(one.name.key) and not (one.name.title or entity.sex):
        may_be_both = one.name.has_a_given_name or entity.is_surely_a_person or not one.name.type
        return {own, other} == {PERSON, PLACE} and len(one.name.words) == 1 and may_be_both
    if one.name and opens_a_bodys_name(one.name, entity):
        return False
    if other == PERSON and entity.names and not (entity.type or entity.sex_guess or one.name):
        return False
    return None not in (own, other) and own != other and PERSON in (own, other)


def _in_kind(judge: Judge, entity: Entity) -> bool:
    """No city or firm is "the country", no place "the firm", and "the rest" no antecedent."""
    one, sites, firms = judge.reference, judge.words.sites, judge.words.firms
    if one.name:
        is_a_firm = not entity.names and any(firms.get(noun) == "" for noun in entity.nouns)
        return is_a_firm and judge.type == PLACE
    if one.form != DESCRIPTION:
        first = entity.description
        return first is not None and first.tree.upos[first.head] == "ADJ"
    own, names = sites.get(one.noun), (name.text for name in entity.names)
    if own and entity.type == ORGANISATION and not any(map(is_a_place, names)):
        return True
    return bool(own) and any(sites.get(noun) not in (None, "", own) for noun in entity.nouns)


def _in_gender(judge: Judge, entity: Entity) -> bool:
    if not judge.sex:
        return False
    return entity.sex not in (None, judge.sex) or (NEUTER in entity.forms and not entity.sex)


def _in_number(judge: Judge, entity: Entity) -> bool:
    one = judge.reference
    if one.is_plural:
        # One firm may be "they", but not one person or one thing.
        if entity.names and one.form == DESCRIPTION and entity.type == ORGANISATION:
            return not entity.is_plural
        if entity.names:
            return entity.type == PERSON or (entity.likely_type == OTHER and not entity.is_plural)
        is_renamed = one.form == DESCRIPTION and one.noun not in entity.nouns
        is_one = entity.nouns and not (entity.is_plural or entity.members)
        is_a_speaker = one.form == SPEAKERS and entity.likely_type == PERSON
        return bool(is_one) and (is_renamed or is_a_speaker)
    if entity.names and one.form == DESCRIPTION:
        return entity.is_plural and not judge.type and one.noun not in entity.nouns
    is_several = entity.is_plural and not entity.names
    return is_several and (one.form != DESCRIPTION or judge.type == PERSON or bool(entity.members))


def _in_person(judge: Judge, entity: Entity) -> bool:
    """A text seldom shows who writes it or to whom, so an "I" outside a quotation is only "I"."""
    one = judge.reference
    is_a_voice = not (entity.names or entity.nouns or any(map(entity.forms.get, THIRD_PERSON)))
    if one.form in VOICES and (one.quotation < 0 or is_a_voice):
        return not is_a_voice or one.form not in entity.forms
    return is_a_voice


def _in_its_clause(judge: Judge, entity: Entity) -> bool:
    return entity in judge.apart


def _in_description(judge: Judge, entity: Entity) -> bool:
    """As "the old bridge" and "the new bridge" do."""
    one = judge.reference
    earlier = entity.nouns.get(one.noun)
    return bool(earlier) and _syntax.rule_each_other_out(judge.restrictions, earlier or {})


def _in_definiteness(judge: Judge, entity: Entity) -> bool:
    """Only a phrase that points at something can stand for what has a name."""
    one = judge.reference
    if not entity.names:
        return False
    tree = one.tree
    is_definite = tree.lexicon.definite.any_of(tree.words_under(one.head, "det"))
    is_owned = bool(tree.labelled(one.head, "nmod:poss"))
    # "The school of Dr Glennie" says for itself which it is.
    names = (
        own
        for own in tree.labelled(one.head, "nmod", "appos", "compound")
        if tree.upos[own] == "PROPN"
    )
    if one.word != one.head or not (is_definite or is_owned):
        return True
    known = {word for name in entity.names for word in name.words}.union(
        *entity.nouns.get(one.noun, {}).values()
    )
    return any(tree.words[own] not in known and not is_a_place(tree.words[own]) for own in names)


def _in_being_a_firm(judge: Judge, entity: Entity) -> bool:
    """ "The company" is not what has a name and has been called something else."""
    if judge.reference.noun not in judge.words.firms or not entity.names:
        return False
    one = judge.reference
    if judge.words.firms[one.noun] == "bare" and one.tree.dependents(one.head, "amod", "compound"):
        return one.relation != "appos"
    if judge.words.bodies.get(noun_of(entity.names[0].words, judge.words)) == "public":
        return judge.words.firms[judge.reference.noun] != "loose"
    if entity.likely_type == ORGANISATION or not judge.words.bodies.keys().isdisjoint(entity.nouns):
        return False
    is_of_a_trade = all(noun.endswith(("er", "or")) for noun in entity.nouns)
    return (
        entity.likely_type not in (None, PERSON) or entity.names[0].has_article or not is_of_a_trade
    )


def _in_what_it_is_called(judge: Judge, entity: Entity) -> bool:
    """An organisation is not "the move" or "the industry", nor "the new firm"."""
    one, known = judge.reference, judge.words
    if entity.owner:
        return one.noun not in entity.nouns
    if not (entity.names and entity.type == ORGANISATION) or one.relation == "appos":
        return False
    earlier = set().union(*entity.nouns.get(one.noun, {}).values())
    if known.others.keys() & judge.restrictions.get("amod", set()) - earlier:
        return True
    is_in_its_name = any(one.noun in name.words for name in entity.names)
    is_its_noun = is_in_its_name or one.noun in entity.nouns
    return not (is_its_noun or one.noun_type or one.noun.endswith(("er", "or")))


def _in_origin(judge: Judge, entity: Entity) -> bool:
    """ "The Dutch bank" is no Swiss one, and beside another firm must be known to be Dutch."""
    if not (entity.may_be_a_firm and judge.origins) or entity.is_from(judge.origins):
        return False
    return bool(entity.origins) or judge.has_rival_to(entity)


def _in_its_phrase(judge: Judge, entity: Entity) -> bool:
    """ "The Orion fan club" is not Orion."""
    one = judge.reference
    inside = map(judge.context.entity_at, range(one.tree.first[one.head], one.head))
    return one.noun in judge.words.firms and entity in inside


def _in_having_a_mind(judge: Judge, entity: Entity) -> bool:
    """An "it" that says or plans something is no year and no deal."""
    one, known = judge.reference, judge.words
    if entity.names or not entity.nouns or not _syntax.is_an_actor(one.tree, one.word):
        return False
    return not any(
        noun in known.bodies or noun in known.evidence or noun in known.sites
        for noun in entity.nouns
    )


class Clash(NamedTuple):
    name: str
    forms: tuple[str, ...]
    holds: Callable[[Judge, Entity], bool]


def _of_a_name(name: str, holds: Callable[[Reference, Entity], bool]) -> Clash:
    return Clash(name, (NAME,), lambda judge, entity: holds(judge.reference, entity))


_OTHERS = (NAME, DESCRIPTION, DROPPED, *THIRD_PERSON)
CLASHES = (
    Clash("definiteness", (DESCRIPTION,), _in_definiteness),
    Clash("person", (*_OTHERS, *VOICES), _in_person),
    Clash("type", (*_OTHERS, SPEAKER), _in_type),
    Clash("kind", (NAME, DESCRIPTION, *THIRD_PERSON), _in_kind),
    Clash("firm", (DESCRIPTION,), _in_being_a_firm),
    Clash("noun", (DESCRIPTION,), _in_what_it_is_called),
    Clash("origin", (DESCRIPTION,), _in_origin),
    Clash("phrase", (DESCRIPTION,), _in_its_phrase),
    Clash("mind", (NEUTER,), _in_having_a_mind),
    Clash("gender", (NAME, DESCRIPTION, *SEXES), _in_gender),
    Clash("number", (DESCRIPTION, SPEAKERS, *THIRD_PERSON), _in_number),
    Clash("clause", (*_OTHERS, HEARER), _in_its_clause),
    _of_a_name("name", in_name),
    _of_a_name("whole", in_being_whole),
    _of_a_name("alias", in_the_users_names),
    Clash("description", (DESCRIPTION,), _in_description),
)
_BY_FORM = {
    form: [one.holds for one in CLASHES if form in one.forms] for form in (*_OTHERS, *VOICES)
}
