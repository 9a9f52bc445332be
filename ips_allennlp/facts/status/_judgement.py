"""Lets a model that has learnt what happened catch what the rules miss."""

from ips_allennlp.core.graph import ROLES
from ips_allennlp.facts.clause import Clause
from ips_allennlp.facts.stance import UNSAID, Stance
from ips_allennlp.facts.status import _shapes as shapes
from ips_allennlp.propositions.statuses import FACT, POSSIBLE

_DOUBTED, _SURE = 0.2, 0.9


def judged(clause: Clause, stance: Stance) -> Stance:
    chance = clause.tree.sentence.graphs[ROLES].happened.get(clause.predicate)
    if chance is None:
        return stance
    if stance.status == FACT and chance < _DOUBTED:
        return stance.to(POSSIBLE).because("doubted by the model", "")
    is_open = stance.status == POSSIBLE and stance.evidence == {UNSAID}
    if is_open and chance > _SURE and clause.lexicon.neutral and _is_aside(clause):
        return stance.reported().because("confirmed by the model", "")
    return stance


def _is_aside(clause: Clause) -> bool:
    """Whether it only modifies, and no clause that it is part of is another's complement."""
    # What a rule speaks of need never happen, and nor need an aim.
    if (
        clause.is_root
        or clause.lexicon.ruling.any_of(clause.tree.words)
        or shapes.may_be_an_aim(clause)
    ):
        return False
    while True:
        is_neutral = all(clause.is_in(mark, "neutral") for mark in clause.parts["mark"])
        if clause.relation in ("ccomp", "xcomp", "csubj", "nsubj") or not is_neutral:
            return False
        if clause.is_clause and shapes.is_choice(clause):
            return False
        if clause.is_root:
            return True
        clause = clause.parent
