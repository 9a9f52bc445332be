"""A rule is a name, a pattern and an action. A table of them is tried in order."""

from collections.abc import Callable
from typing import NamedTuple

from ips_allennlp.facts.clause import Clause
from ips_allennlp.facts.stance import STATED, Stance, by
from ips_allennlp.propositions.statuses import FACT

Action = Callable[[Clause], Stance]


class Rule(NamedTuple):
    name: str
    applies: Callable[[Clause], object]
    gives: Action


class Table:
    """The first rule that applies decides. `words` gives those that its reason quotes."""

    def __init__(self, words: Callable[[Clause], str], *rules: Rule) -> None:
        self.words, self.rules = words, rules

    def __call__(self, clause: Clause) -> Stance:
        for name, applies, gives in self.rules:
            if applies(clause):
                return gives(clause).because(name, self.words(clause))
        return STATED


def always(clause: Clause) -> bool:
    return True


def just(status: str) -> Action:
    return lambda clause: by(status)


def within(status: str = FACT) -> Action:
    """It shares the fate of the clause above, and has this status besides."""
    return lambda clause: clause.holder.stance.to(status)


def apart(status: str = FACT) -> Action:
    """It has this status whatever becomes of the clause above, unless that is someone's word."""
    return lambda clause: clause.holder.stance.reported().to(status)
