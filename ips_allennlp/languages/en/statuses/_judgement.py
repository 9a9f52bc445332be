"""Lets a model that has learnt what happened catch what the rules miss.

It may doubt any fact. It may confirm only a clause that the rules left open for want of a known
link, and that nothing embeds: its training text has too few of "no evidence that" and its like.
"""

from ips_allennlp.core.graph import ROLES
from ips_allennlp.languages.en.statuses import _shapes as shapes
from ips_allennlp.propositions.clauses import is_clause
from ips_allennlp.propositions.stance import FACT, POSSIBLE, UNSAID, Stance, by
from ips_allennlp.propositions.tree import Tree

# Chosen on the dev part of `ewt-factuality`.
_DOUBTED, _SURE = 0.2, 0.9
# Any other word before a clause may deny it, as in "was cleared of" or "walked away from".
_NEUTRAL = {"as", "than", "by", "after", "since", "because", "although", "with", "while"}


def judged(tree: Tree, head: int, predicate: int, stance: Stance) -> Stance:
    chance = tree.sentence.graphs[ROLES].happened.get(predicate)
    if chance is None:
        return stance
    if stance.status == FACT and chance < _DOUBTED:
        return by(POSSIBLE)
    is_open = stance.status == POSSIBLE and stance.evidence == {UNSAID}
    return stance.reported() if is_open and chance > _SURE and _is_aside(tree, head) else stance


def _is_aside(tree: Tree, head: int) -> bool:
    """Whether it only modifies, and no clause that it is part of is another's complement."""
    # What a rule speaks of need never happen, and nor need an aim.
    if not {"shall", "must", "may"}.isdisjoint(tree.words) or shapes.may_be_an_aim(tree, head):
        return False
    word = head
    while word >= 0:
        marks = {tree.words[mark] for mark in tree.dependents(word, "mark")}
        if tree.relations[word] in ("ccomp", "xcomp", "csubj", "nsubj") or marks - _NEUTRAL:
            return False
        if is_clause(tree, word) and shapes.is_choice(tree, word):
            return False
        word = tree.heads[word]
    return tree.heads[head] >= 0
