"""The rules that place a reference before any weighing, named and in order.

Each gives the reference's entity with its chance, or None if it has nothing to say.
"""

from collections.abc import Callable
from typing import NamedTuple

from ips_allennlp.core.names import ORGANISATION, PERSON, PLACE
from ips_allennlp.entities import _syntax
from ips_allennlp.entities._clashes import Judge
from ips_allennlp.entities._entity import (
    APPOSITION,
    DESCRIPTION,
    DROPPED,
    NAME,
    NEUTER,
    PLURAL,
    SPEAKER,
    Entity,
    Reference,
)
from ips_allennlp.entities._firms import (
    DOMINANCE,
    Placed,
    acting_it,
    is_a_speaker,
    the_firm,
    the_reporter,
    two_firms,
)
from ips_allennlp.entities._name_clashes import opens_a_bodys_name
from ips_allennlp.entities._only_person import only_person
from ips_allennlp.entities._proper_names import SEXES, ProperName, speakers_name
from ips_allennlp.entities._spelling import adds_a_kind, is_a_persons_short_form
from ips_allennlp.entities._terms import is_bare
from ips_allennlp.entities.names import acronyms_of, is_an_acronym, is_short_for
from ips_allennlp.lexicon import is_common_word, is_word
from ips_allennlp.propositions import ROOT


class Sieve(NamedTuple):
    name: str
    forms: tuple[str, ...]
    place: Callable[[Judge], Placed]


def _name_of(judge: Judge) -> ProperName:
    assert judge.reference.name is not None
    return judge.reference.name


def _only(entities: list[Entity]) -> Placed:
    return (entities[0], 1.0) if len(set(entities)) == 1 else None


def _alias(judge: Judge) -> Placed:
    entity = judge.context.by_users_name.get(_name_of(judge).users or "")
    return (entity, 1.0) if entity else None


def _bracketed_acronym(judge: Judge) -> Placed:
    name, tree = _name_of(judge), judge.reference.tree
    if tree.words[name.start - 1] != "(" or not is_an_acronym(name.text):
        return None
    before = (one for one in judge.context.here.values() if one.joined and judge.allows(one.entity))
    found = (one for one in before if one.name and one.name.end == name.start - 1)
    return _only([one.entity for one in found if one.name and _may_spell(one.name, name.text)])


def _may_spell(name: ProperName, acronym: str) -> bool:
    """Its letters may be those of another language, but "Austin (AP)" is a town and an agency."""
    letters = iter(name.key)
    is_within = all(one in letters for one in acronym.lower() if one.isalpha())
    return name.text[0] == acronym[0] and (is_within or len(name.words) > 1)


def _people_called(judge: Judge) -> list[Entity]:
    """Those whose name this may be a short form of, or a fuller one."""
    name = _name_of(judge)
    if name.likely_type not in (PERSON, None) or name.is_by_marriage:
        return []

    def fits(entity: Entity) -> bool:
        fullest = entity.names[0]
        if fullest.is_by_marriage:
            return False
        if len(name.words) <= len(fullest.words):
            # People go by a first word only if it is a given name, and firms by any.
            is_a_persons = name.type and (name.has_a_given_name or name.words != fullest.words[:1])
            may_be_one = entity.likely_type == PERSON or (is_a_persons and not entity.likely_type)
            return bool(may_be_one) and is_a_persons_short_form(name.words, fullest.words)
        kinds = name.likely_type, entity.likely_type
        is_sexed = name.sex_guess is None or entity.sex in (None, name.sex_guess)
        is_fuller = is_a_persons_short_form(fullest.words, name.words)
        is_a_person = kinds[1] == PERSON or (
            kinds == (PERSON, None) and (name.type or name.sex_guess)
        )
        return bool(is_a_person) and is_sexed and is_fuller

    found = [one for one in judge.context.namesakes(name) if fits(one) and judge.allows(one)]
    return [one for one in found if not name.sex or one.sex or one.sex_guess in (None, name.sex)]


def _same_name(judge: Judge) -> Placed:
    """Of a person and a town with one name, a mention without a type is the one that it suits."""
    name = _name_of(judge)
    found = [
        one
        for one in judge.context.with_key(name.key)
        if any(
            own.key == name.key and own.is_by_marriage == name.is_by_marriage for own in one.names
        )
        and judge.allows(one)
    ]
    if len(found) > 1:
        suited = [one for one in found if one.likely_type == (name.likely_type or PERSON)]
        found = [max(suited or found, key=lambda one: one.mentions)]
    return _only(found)


def _shared_surname(judge: Judge) -> Placed:
    """Of several people who have it, a lone surname is the one whom the text is about."""
    if len(_name_of(judge).words) > 1 or len(found := _people_called(judge)) < 2:
        return None
    first, second, *_ = sorted(found, key=lambda one: -one.mentions)
    is_the_topic = first is judge.context.first_person and first.mentions > second.mentions
    return (first, 1.0) if is_the_topic or first.mentions >= DOMINANCE * second.mentions else None


def _short_name(judge: Judge) -> Placed:
    """A surname or a given name is the only person's who has it, whichever came first."""
    return _only(_people_called(judge))


def _short_form(judge: Judge) -> Placed:
    """An acronym, or a firm's name without its trade, whichever of the two came first."""
    name, context = _name_of(judge), judge.context
    found = context.namesakes(name)
    if len(name.words) > 1:
        found += (one for key in sorted(acronyms_of(name.text)) for one in context.with_key(key))

    def fits(entity: Entity) -> bool:
        if (is_opened := opens_a_bodys_name(name, entity)) or entity.type == PERSON:
            return is_opened
        other = entity.names[0]
        pair = (name.text, name.likely_type), (other.text, entity.likely_type)
        short, long = sorted((name.words, other.words), key=len)
        is_its_body = name.type == entity.type == ORGANISATION and long[: len(short)] == short
        is_short = is_short_for(*pair) or is_short_for(*pair[::-1])
        if is_short or (is_its_body and adds_a_kind(short, long)):
            return True
        # A coined word is its firm's, as "Pernod" is "Pernod Ricard". A town's name is not.
        lone = min(name, other, key=lambda one: len(one.words))
        is_coined = not is_word(short[0]) or is_common_word(short[0])
        is_a_part = len(short) == 1 < len(long) <= 3 and short[0] in (long[0], long[-1])
        is_an_end = short[0] == long[0] or not is_word(short[0])
        kinds = {name.likely_type, entity.likely_type}
        return is_a_part and is_an_end and is_coined and not lone.has_article and PLACE not in kinds

    return _only([one for one in found if fits(one) and judge.allows(one)])


def _apposition(judge: Judge) -> Placed:
    one, here = judge.reference, judge.context.here
    tree, word = one.tree, one.word
    if "appos" not in tree.relations:
        return None
    others = [own for own in tree.dependents(word, "appos") if _syntax.is_an_apposition(tree, own)]
    others = [own for own in others if own in here and here[own].name]
    others += [tree.heads[word]] * _syntax.is_an_apposition(tree, word)
    return next(filter(None, (_as(here.get(own)) for own in others)), None)


def _defined_term(judge: Judge) -> Placed:
    tree, word = judge.reference.tree, judge.reference.word
    party = judge.context.terms.get(tree.sentence.tokens[word])
    return _as(party) if party and is_bare(tree, word) else None


def _as(other: Reference | None) -> Placed:
    return (other.entity, other.confidence) if other and other.joined else None


def _its_subject(judge: Judge) -> Placed:
    """The subject that reports of itself, owns its verb's object, or follows the phrase."""
    one, context = judge.reference, judge.context
    owner = _syntax.owner_in_its_clause(one.tree, one.word, is_loose=one.form == NEUTER)
    word = max(_syntax.reporter_of(one.tree, one.word), owner)
    other = context.here.get(word if word >= 0 else _syntax.subject_after(one.tree, one.word))
    if not (other and other.joined and other.is_shown) or other.quotation != one.quotation:
        return None
    entity = other.entity
    if one.form in SEXES:
        rivals = (own.entity for own in context.since(one.sentence) if own.entity is not entity)
        fits = entity.likely_type == PERSON and entity.sex_guess in (None, one.form)
        fits = fits and not any(own.likely_type == PERSON and judge.allows(own) for own in rivals)
    else:
        fits = entity.likely_type == ORGANISATION or (bool(entity.names) and not entity.sex_guess)
    # A firm's name may have the form of a plural, as "Orion Foods" does.
    is_one = not other.is_plural or entity.type == ORGANISATION
    return _as(other) if fits and is_one and judge.allows(entity) else None


def _its_owner(judge: Judge) -> Placed:
    """An organisation that is its clause's subject owns that clause's object."""
    one = judge.reference
    other = judge.context.here.get(_syntax.owner_in_its_clause(one.tree, one.word, is_loose=True))
    is_a_body = other and other.name and other.joined and other.entity.type == ORGANISATION
    return _its_subject(judge) if is_a_body else None


def _quoted_speaker(judge: Judge) -> Placed:
    speaker = judge.context.speaker_of(judge.reference)
    is_someone = speaker and (speaker.name or speaker.entity.likely_type == PERSON)
    return _as(speaker) if is_someone else None


def _sender(judge: Judge) -> Placed:
    """Outside quotation marks, "I" is whoever the file says is speaking."""
    one, context = judge.reference, judge.context
    block = one.tree.sentence.block
    who = ((block.quoted_from if block.quoted else block.speaker) or "").strip(" ,")
    if not who or one.quotation >= 0 or _syntax.is_within_quotes(one.tree, one.word):
        return None
    name = context.with_alias(speakers_name(who))
    known = context.by_users_name.get(name.users or "")
    if not (entity := known or next(iter(context.with_key(name.key)), None)):
        entity = Entity()
        entity.call(name)
        context.remember(name, entity)
    return entity, 1.0


def _announced(judge: Judge) -> Placed:
    """A name that opens its sentence alone is the pronoun after it."""
    tree = judge.reference.tree
    last = _syntax.announced_by(tree, judge.reference.word)
    for other in judge.context.here.values() if last >= 0 else ():
        if other.name and (other.name.start, other.name.end) == (0, last + 1) and last:
            return _as(other) if judge.allows(other.entity) else None
    return None


def _same_speaker(judge: Judge) -> Placed:
    """ "He said" goes on with the one person who spoke in the sentence before."""
    one = judge.reference
    if not is_a_speaker(one):
        return None
    before = (own for own in judge.context.since(one.sentence - 1) if own.sentence < one.sentence)
    speakers = filter(is_a_speaker, before)
    people = [own for own in speakers if own.entity.type == PERSON and own.is_shown]
    if len({own.entity for own in people}) != 1:
        return None
    last = people[0]
    fits = last.entity.sex_guess in (None, one.form) and judge.allows(last.entity)
    return _as(last) if fits else None


def _two_names(judge: Judge) -> Placed:
    """After "Kim met Lee", and no other plural, "they" are those two."""
    one, context = judge.reference, judge.context
    recent = list(context.since(one.sentence - 1))
    if one.relation != "nsubj" or any(own.is_plural and not own.name for own in recent):
        return None
    for other in recent:
        tree, verb = other.tree, other.tree.heads[other.word]
        is_a_partner = tree.lexicon.partners.any_of(tree.words_under(other.word, "case"))
        if verb == ROOT or not (
            other.relation == "obj" or (other.relation == "obl" and is_a_partner)
        ):
            continue
        subject = _syntax.subject_of(tree, verb)
        for first in (own for own in recent if own.tree is tree and own.word == subject):
            pair = first.entity, other.entity
            kinds = {own.likely_type for own in pair}
            are_alike = kinds == {PERSON} or (
                PLACE not in kinds
                and len(kinds - {None}) < 2
                and tree.lemmas[verb] in tree.lexicon.reciprocal
            )
            if are_alike and pair[0] is not pair[1] and all(own.names for own in pair):
                return Entity(members=pair, is_plural=True), first.confidence * other.confidence
    return None


SIEVES = (
    Sieve("alias", (NAME,), _alias),
    Sieve("bracketed acronym", (NAME,), _bracketed_acronym),
    Sieve("shared surname", (NAME,), _shared_surname),
    Sieve("same name", (NAME,), _same_name),
    Sieve("short name", (NAME,), _short_name),
    Sieve("short form", (NAME,), _short_form),
    Sieve("defined term", (DESCRIPTION,), _defined_term),
    Sieve(APPOSITION, (DESCRIPTION,), _apposition),
    Sieve("the firm", (DESCRIPTION,), the_firm),
    Sieve("two firms", (DESCRIPTION,), two_firms),
    Sieve("the reporter", (DESCRIPTION,), the_reporter),
    Sieve("quoted speaker", (SPEAKER,), _quoted_speaker),
    Sieve("sender", (SPEAKER,), _sender),
    Sieve("its owner", (NEUTER,), _its_owner),
    Sieve("announced", SEXES, _announced),
    Sieve("two names", (PLURAL,), _two_names),
    Sieve("only person", (*SEXES, DROPPED), only_person),
)
# These have their turn where the weighing is not sure.
LAST_SIEVES = (
    Sieve("its subject", (*SEXES, NEUTER), _its_subject),
    Sieve("same speaker", SEXES, _same_speaker),
    Sieve("acting it", (NEUTER,), acting_it),
)
