"""A model that has learnt what happened decides where the lexicon is silent, in both directions.

It may doubt any fact. It may confirm only what one of a few rules left open for want of a word. It
has no say under a word that embeds a clause, since it has seen too few of "no evidence that".
"""

from ips_allennlp.core.graph import ROLES
from ips_allennlp.facts.clause import COMPLEMENTS, Clause
from ips_allennlp.facts.phrases import determiner, has_past_time, is_definite
from ips_allennlp.facts.stance import Stance
from ips_allennlp.facts.status import _shapes as shapes
from ips_allennlp.propositions.features import PLURAL
from ips_allennlp.propositions.statuses import CONDITIONAL, FACT, PLANNED, POSSIBLE

# Chosen by precision on news, as `benchmarks/facts.py` measures it.
DOUBTED, LIKELY, SURE = 0.2, 0.7, 0.9
_OPEN_RULES = ("unknown adverbial", "unknown thing", "unknown link", "description in a rule")


def judged(clause: Clause, stance: Stance) -> Stance:
    chance = clause.tree.sentence.graphs[ROLES].happened.get(clause.predicate)
    if chance is None:
        return stance
    if stance.status == FACT and chance < DOUBTED and clause.is_clause:
        return stance.to(POSSIBLE).because("doubted by the model", "")
    if chance <= LIKELY or stance.status not in (POSSIBLE, CONDITIONAL) or not stance.reasons:
        return stance
    rule = stance.reasons[-1].rule
    if rule == "named event" and clause.lexicon.neutral:
        is_so = _is_taken_for_granted(clause, chance)
    else:
        is_open = rule in _OPEN_RULES or (rule == "noun's content" and not clause.is_finite)
        is_so = chance > SURE and is_open and _is_aside(clause)
        is_so = is_so and not (shapes.may_be_an_aim(clause) or _is_part_of_a_plan(clause))
    return stance.reported().because("confirmed by the model", "") if is_so else stance


def _is_taken_for_granted(noun: Clause, chance: float) -> bool:
    """ "The sale" more often is than "a sale", and "sale" alone seldom names one event."""
    tree, holder = noun.tree, noun.holder
    if holder.stance.depends or noun.lexicon.ruling.any_of(tree.words):
        return False
    # "Its takeover of Keldra" will be a row, and is as often still to come.
    roles = {slot.role for slot in noun.slots}
    if {"ARG0", "ARG1"} <= roles and not (holder.is_past or has_past_time(tree, noun.head)):
        return False
    if is_definite(tree, noun.head):
        return holder.stance.holds or chance > SURE
    is_counted = PLURAL in noun.form or determiner(tree, noun.head) in noun.lexicon.indefinite
    # An object may be what an unknown word is about: "halted work", "foresaw a loss".
    signs = is_counted + (noun.relation == "obl") + (chance > SURE)
    return signs >= 2 and holder.stance.holds


def _is_part_of_a_plan(clause: Clause) -> bool:
    """In "it will be met by a fee charged to buyers", no fee has been charged."""
    is_new = determiner(clause.tree, clause.parent.head) in clause.lexicon.indefinite
    is_timeless = not clause.is_finite and all(one.role != "ARGM-TMP" for one in clause.slots)
    return is_new and is_timeless and clause.is_passive and clause.holder.stance.status == PLANNED


def _is_aside(clause: Clause) -> bool:
    """Whether no clause that it is part of is a choice, a rule or another's complement."""
    # The model has learnt only from a language whose lexicon says which markers are neutral.
    if not clause.lexicon.neutral or clause.lexicon.ruling.any_of(clause.tree.words):
        return False
    while True:
        is_neutral = all(clause.is_in(mark, "neutral") for mark in clause.parts["mark"])
        is_embedded = clause.relation in COMPLEMENTS and not clause.stance.holds
        is_open = clause.stance.depends or (clause.is_clause and shapes.is_choice(clause))
        if is_embedded or is_open or not is_neutral:
            return False
        if clause.is_root:
            return True
        clause = clause.parent
