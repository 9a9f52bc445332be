"""Chooses among the entities that no rule has decided between, by the model and by each as a whole.

The choice is a softmax over the sum of each option's weighted clues. `recipes.entity_weights`
fits the weights, and then the calibration of every sieve.
"""

import json
from collections import defaultdict
from functools import cache
from itertools import pairwise
from math import exp, log, log1p
from typing import NamedTuple

from ips_allennlp.core.names import ORGANISATION, OTHER, PERSON, PLACE
from ips_allennlp.entities import _syntax
from ips_allennlp.entities._clashes import Judge
from ips_allennlp.entities._context import Context
from ips_allennlp.entities._entity import (
    DESCRIPTION,
    NAME,
    NEUTER,
    PLURAL,
    THIRD_PERSON,
    Entity,
    Reference,
)
from ips_allennlp.entities._linking import NEGLIGIBLE
from ips_allennlp.entities._proper_names import SEXES, ProperName
from ips_allennlp.entities._spelling import adds_a_kind, are_alike
from ips_allennlp.entities._words import DATA
from ips_allennlp.entities.names import acronyms_of

Clues = dict[str, float]
WEIGHTS_PATH = DATA / "weights.json"
# A noun of which the model is this sure that it is new is not weighed.
SURELY_NEW, _UNLIKELY = 0.8, 0.03
_MOST_OPTIONS = 6


class Option(NamedTuple):
    """An entity with the clues for it and against it."""

    entity: Entity
    clues: Clues


class Weights(NamedTuple):
    """For each kind of reference its `clues`' weights, and the slope and bias of its log-odds.

    A sieve has the `precision` that it had on the training data.
    """

    clues: dict[str, Clues]
    calibration: dict[str, list[float]]
    precision: dict[str, float]

    def chances(self, kind: str, options: list[Option]) -> list[float]:
        weights = self.clues.get(kind, _THE_MODELS)
        scores = [
            sum([weights.get(name, 0) * value for name, value in one.clues.items() if value])
            for one in options
        ]
        most = max(scores)
        odds = [exp(score - most) for score in scores]
        total = sum(odds)
        return [one / total for one in odds]

    def calibrated(self, sieve: str, chance: float) -> float:
        if sieve not in self.calibration:
            return chance * self.precision.get(sieve, 1)
        slope, bias = self.calibration[sieve]
        return 1 / (1 + exp(-slope * log_odds(chance) - bias))


# These weights give the model's own chances back.
_THE_MODELS = {"model": 1.0, "new: model": 1.0}


@cache
def fitted_weights() -> Weights:
    return Weights(**json.loads(WEIGHTS_PATH.read_bytes()))


def log_odds(chance: float) -> float:
    chance = min(max(chance, 0.005), 0.995)
    return log(chance / (1 - chance))


def kind_of(reference: Reference) -> str:
    """Those of one kind share their weights."""
    form = reference.form
    return "he or she" if form in SEXES else _KINDS.get(form, "I, we or you")


_KINDS = {NAME: NAME, DESCRIPTION: DESCRIPTION, NEUTER: "it", PLURAL: "they"}


def options_for(judge: Judge) -> list[Option]:
    """Nothing if no entity is worth weighing, and else a new entity and then the others."""
    one = judge.reference
    if one.form == DESCRIPTION and not one.antecedents:
        return []
    chances = chances_by_entity(one)
    is_a_noun = one.form in (NAME, DESCRIPTION)
    if is_a_noun and sum(chances.values()) < 1 - SURELY_NEW:
        chances = {}
    likely = sorted(chances, key=chances.__getitem__, reverse=True)[:_MOST_OPTIONS]
    likely = [own for own in likely if chances[own] > (_UNLIKELY if is_a_noun else NEGLIGIBLE)]
    entities = [own for own in dict.fromkeys([*likely, *_at_hand(judge)]) if judge.allows(own)]
    if name := one.name:
        # A model is most often wrong where it takes a name for one that looks nothing like it.
        entities = [own for own in entities if _is_like(name, own)]
    if not entities:
        return []
    left = sum(chances.get(entity, 0) for entity in entities)
    new = {
        "new": 1,
        "new: model": log(one.opinion.alone + NEGLIGIBLE),
        "new: ruled out": max(0, 1 - one.opinion.alone - left),
        "new: possessive": one.tree.labels[one.head] == "nmod:poss",
    }
    options = [Option(Entity(), new)]
    for entity in entities:
        chance = chances.get(entity, 0)
        clues = {"model": log(chance + NEGLIGIBLE), "share": chance / (left + NEGLIGIBLE)}
        clues |= _standing(judge.context, one, entity)
        if one.name:
            clues |= _as_a_name(one.name, entity)
        else:
            clues |= (_as_a_description if is_a_noun else _as_a_pronoun)(judge, entity)
        options.append(Option(entity, clues))
    return options


def chances_by_entity(one: Reference) -> dict[Entity, float]:
    """The model's, with each antecedent shared among all that it may itself stand for.

    So one doubtful link cannot lead a whole chain astray.
    """
    chances: dict[Entity, float] = defaultdict(float)
    for other, chance in one.antecedents:
        if other.joined:
            for entity, share in other.beliefs or [(other.joined, 1)]:
                chances[entity.whole] += chance * share
    return chances


def _at_hand(judge: Judge) -> list[Entity]:
    """Those that are worth weighing even if the model has overlooked them."""
    context, one = judge.context, judge.reference
    if one.name:
        return [own for own in context.namesakes(one.name) if _begins_or_ends(one.name, own)]
    if one.form not in THIRD_PERSON:
        return []
    recent = list(context.since(one.sentence - 1))
    found = [own.entity for own in recent if own.relation == "nsubj"][:2]
    found += filter(None, [judge.subject_after])
    if one.form not in SEXES:
        found += [own.entity for own in recent if own.relation in ("obj", "obl")][:2]
    if one.form in SEXES:
        found += [own.entity for own in recent if own.entity.likely_type == PERSON][:4]
        found += filter(None, (context.latest.get(one.form), context.topics.get(one.form)))
    return [own for own in found if not own.part_of]


def _is_like(name: ProperName, entity: Entity) -> bool:
    if entity.names:
        return any(are_alike(name.text, one.text) for one in entity.names)
    is_a_thing = name.likely_type == OTHER and entity.nouns
    return not is_a_thing or any(word in entity.nouns for word in name.words)


def _begins_or_ends(name: ProperName, entity: Entity) -> bool:
    short, long = sorted((name.words, entity.names[0].words), key=len)
    return short in (long[: len(short)], long[-len(short) :])


def _standing(context: Context, one: Reference, entity: Entity) -> Clues:
    """How much the text has been about the entity, and how lately."""
    is_met = entity.sentence >= 0
    return {
        "named": bool(entity.names),
        "only pronouns": not (entity.names or entity.nouns),
        "first person": entity is context.first_person,
        "mentions": log1p(entity.mentions),
        "salience": log1p(entity.salience(one.sentence)),
        "distance": log1p(one.sentence - entity.sentence) if is_met else 0,
        "was the subject": entity.relation == "nsubj",
        "was a modifier": entity.relation in ("compound", "nmod"),
        "same number": entity.is_plural == one.is_plural,
    }


def _as_a_pronoun(judge: Judge, entity: Entity) -> Clues:
    context, one, tree = judge.context, judge.reference, judge.reference.tree
    verb = tree.heads[one.head]
    while verb >= 0 and tree.relations[verb] not in ("root", "ccomp") and tree.upos[verb] != "VERB":
        verb = tree.heads[verb]
    above = tree.heads[verb] if verb >= 0 and one.relation == "nsubj" else verb
    kind, guess = entity.likely_type, entity.sex_guess if not entity.sex else None
    return {
        "person": kind == PERSON,
        "name of no known type": bool(entity.names) and kind is None,
        "organisation": kind == ORGANISATION,
        "place": kind == PLACE,
        "actor": entity.is_actor,
        "had this pronoun": one.form in entity.forms,
        "had it last": context.latest.get(one.form) is entity,
        "had it most": context.topics.get(one.form) is entity,
        "given name fits": guess == one.form,
        "given name does not": guess not in (None, one.form),
        "same relation": entity.relation == one.relation,
        "same sentence": entity.sentence == one.sentence,
        "subject above": context.entity_at(_syntax.subject_of(tree, above)) is entity,
        "nearest person": judge.nearest_person is entity,
        "owns someone": _owns_someone(context, entity),
        "subject after": judge.subject_after is entity,
    }


def _owns_someone(context: Context, entity: Entity) -> bool:
    """Whether it was last only the "Hall" of a subject such as "Hall's father"."""
    if entity.relation != "nmod":
        return False
    return any(
        one.noun_type == PERSON and one.relation == "nsubj" and other.entity is entity
        for one, other in pairwise(context.since(entity.sentence))
    )


def _as_a_description(judge: Judge, entity: Entity) -> Clues:
    one, tree = judge.reference, judge.reference.tree
    is_named, is_repeated = bool(entity.names), one.noun in entity.nouns
    is_in_its_name = any(
        one.noun in name.words or one.noun == name.title.lower() for name in entity.names
    )
    fits = judge.type is not None and judge.type == entity.likely_type
    return {
        "same noun": is_repeated,
        "same noun, named": is_repeated and is_named,
        "noun of its name": is_in_its_name,
        "type fits": fits,
        "type fits, named": fits and is_named,
        "no sign, named": is_named and not (fits or is_repeated or is_in_its_name),
        "other type": None not in (judge.type, entity.likely_type) and not fits,
        "no word for a person": entity.likely_type == PERSON and not (fits or is_repeated),
        "restricted": bool(judge.restrictions),
        "indefinite": tree.lexicon.indefinite.any_of(tree.words_under(one.head, "det")),
    }


def _as_a_name(name: ProperName, entity: Entity) -> Clues:
    if not entity.names:
        return {
            "has its noun": any(word in entity.nouns for word in name.words),
            "type fits": name.likely_type is not None and name.likely_type == entity.likely_type,
        }
    other = entity.names[0]
    short, long = sorted((name.words, other.words), key=len)
    begins, is_shorter = short == long[: len(short)], len(name.words) < len(other.words)
    rest = set(long) - set(short)
    kinds = {name.likely_type, entity.likely_type} - {None}
    return {
        "begins it": begins and is_shorter,
        "ends it": short == long[-len(short) :] and is_shorter,
        "adds to it": _begins_or_ends(name, entity) and not is_shorter,
        "adds only a kind": begins and adds_a_kind(short, long),
        "adds a number": any(map(str.isdigit, rest)),
        "no word in common": set(short).isdisjoint(long),
        "its initials": name.key in acronyms_of(other.text) or other.key in acronyms_of(name.text),
        "other type": len(kinds) > 1,
        "a place": PLACE in kinds,
        "by marriage": name.is_by_marriage != other.is_by_marriage,
    }
