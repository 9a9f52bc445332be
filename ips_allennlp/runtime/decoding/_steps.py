"""Greedy iterative predicate selection (section 3.1)."""

from typing import NamedTuple

import numpy

from ips_allennlp.runtime.decoding._cycles import weakest_on_cycles
from ips_allennlp.runtime.decoding._rows import (
    FIRST_WORD,
    NULL,
    ROOT,
    Arcs,
    Floats,
    Indices,
    Mask,
    Rows,
    Scorer,
    closed_transitions,
    log_softmax,
)
from ips_allennlp.runtime.decoding._rules import GraphRules


class _Step(NamedTuple):
    owners: Indices  # (rows,): each row's place among the first step's
    transitions: Indices  # (rows,), none of which is NULL
    probabilities: Floats  # (rows, transitions)


def select_arcs(score: Scorer, mask: Mask, rules: GraphRules) -> Arcs:
    """Always ends: at each step a row is finished, or has one transition fewer to choose from."""
    first = rows = Rows.empty(mask)
    owners, closed = numpy.arange(len(rows.word)), closed_transitions(rows, mask)
    referee = _Referee(mask.shape, rules)
    top_chances = numpy.zeros(len(owners))
    steps: list[_Step] = []
    while len(owners):
        # Equation 5: (rows, transitions)
        log_probabilities = log_softmax(numpy.where(closed, -numpy.inf, score(rows)))
        probabilities = numpy.exp(log_probabilities)
        top_chances[owners] = numpy.maximum(top_chances[owners], probabilities[:, ROOT])
        if rules.every_word_has_a_head and not steps:
            log_probabilities[:, NULL] = -numpy.inf
        transitions = referee.transitions(rows, log_probabilities, closed)

        # A word that selects NULL keeps its row, so it would select NULL at every later step.
        going = numpy.flatnonzero(transitions != NULL)
        rows, transitions = rows.take(going), transitions[going]
        owners, closed = owners[going], closed[going]
        steps.append(_Step(owners, transitions, probabilities[going]))
        closed[numpy.arange(len(going)), transitions] = True
        rows = rows._replace(chosen=numpy.column_stack([rows.chosen, transitions]))

    width = FIRST_WORD + mask.shape[1]
    if rules.needs_a_top:
        lacking = numpy.flatnonzero(~referee.has_top[first.sentence])
        owners = lacking[_best_of_each(first.sentence[lacking], top_chances[lacking])]
        chances = numpy.zeros((len(owners), width))
        chances[:, ROOT] = top_chances[owners]
        steps.append(_Step(owners, numpy.full(len(owners), ROOT), chances))
    return _arcs(first, steps, width)


class _Referee:
    """Settles the clashes between one step's choices: the likelier choice stands."""

    def __init__(self, shape: tuple[int, ...], rules: GraphRules) -> None:
        self._length = shape[1]
        self._rules = rules
        self._arcs = numpy.zeros((2, 0), numpy.int64)  # (source or target, arcs)
        self.has_top = numpy.zeros(shape[0], bool)

    def transitions(self, rows: Rows, remaining: Floats, closed: Mask) -> Indices:
        """Marks what it refuses in `closed`, or the word would select it again for ever."""
        transitions = remaining.argmax(1)
        while True:
            tops = numpy.flatnonzero(transitions == ROOT)
            arcs = numpy.flatnonzero(transitions >= FIRST_WORD)
            ends = numpy.stack([transitions[arcs] - FIRST_WORD, rows.word[arcs]])
            proposed = rows.sentence[arcs] * self._length + ends
            refused = tops[:0]
            if self._rules.allows_one_top:
                own = rows.sentence[tops]
                best = _best_of_each(own, remaining[tops, ROOT])
                refused = numpy.delete(tops, best[~self.has_top[own[best]]])
            if self._rules.is_acyclic and not len(refused):
                strengths = remaining[arcs, transitions[arcs]]
                refused = arcs[weakest_on_cycles(self._arcs, proposed, strengths, self._length)]
            if not len(refused):
                self._arcs = numpy.hstack([self._arcs, proposed])
                self.has_top[rows.sentence[tops]] = True
                return transitions
            # Appendix A.1, step 4: each reduced arc gives way to its word's next choice.
            closed[refused, transitions[refused]] = True
            remaining[refused, transitions[refused]] = -numpy.inf
            transitions[refused] = remaining[refused].argmax(1)


def _best_of_each(groups: Indices, values: Floats) -> Indices:
    """The place of each group's greatest value."""
    order = numpy.argsort(-values, kind="stable")
    return order[numpy.unique(groups[order], return_index=True)[1]]


def _arcs(first: Rows, steps: list[_Step], width: int) -> Arcs:
    owners, transitions, probabilities = map(numpy.concatenate, zip(*steps, strict=True))
    numbers = numpy.repeat(numpy.arange(1, len(steps) + 1), [len(step.owners) for step in steps])
    is_rival = numpy.ones((len(first.word), width), bool)
    is_rival[owners, transitions] = False
    own = probabilities[numpy.arange(len(owners)), transitions]
    shares = own / (own + (probabilities * is_rival[owners]).sum(1) + 1e-12)
    return Arcs(
        first.sentence[owners], first.word[owners], transitions - FIRST_WORD, numbers, own, shares
    )
