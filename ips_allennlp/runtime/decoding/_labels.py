"""Arc labels (equation 7), within the rule that some come once a predicate."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy

from ips_allennlp import lexicon
from ips_allennlp.runtime.decoding._rows import Arcs, Floats, Indices, Mask, softmax
from ips_allennlp.runtime.decoding._rules import GraphRules

# An arc that loses its label stays only if another is at least this likely.
_LEAST_PROBABILITY = 0.1
# Taken from the score of a numbered role that the sense lacks. The sense itself may be wrong, so
# the role is not barred.
_UNLISTED_ROLE = 3.0
_NUMBERED_ROLE = re.compile(r"ARG\d$")


def role_penalties(senses: Sequence[str], labels: tuple[str, ...]) -> Floats:
    """(arcs, labels), from the sense of each arc's predicate."""
    unlisted = b"".join([_unlisted_roles(sense, labels) for sense in senses])
    return _UNLISTED_ROLE * numpy.frombuffer(unlisted, bool).reshape(len(senses), -1)


@lru_cache(maxsize=2**13)
def _unlisted_roles(sense: str, labels: tuple[str, ...]) -> bytes:
    roleset = lexicon.roleset(sense)
    roles = map(_NUMBERED_ROLE.search, labels)
    return bytes(bool(roleset and role and role[0] not in roleset.roles) for role in roles)


def choose_labels(arcs: Arcs, scores: Floats, rules: GraphRules) -> tuple[Indices, Floats, Mask]:
    """(arcs, labels) scores -> each arc's label, that label's probability, and whether it stays."""
    probabilities = softmax(scores)
    labels, stays = probabilities.argmax(1), numpy.ones(len(scores), bool)
    is_unique = numpy.zeros(scores.shape[1], bool)
    is_unique[list(rules.unique_labels)] = True
    predicates = arcs.sentence * (arcs.predicate.max(initial=0) + 1) + arcs.predicate
    roles = numpy.sort((predicates * len(is_unique) + labels)[is_unique[labels]])
    for predicate in set((roles[1:][roles[1:] == roles[:-1]] // len(is_unique)).tolist()):
        own = numpy.flatnonzero(predicates == predicate)
        is_taken = numpy.zeros_like(is_unique)
        # The likelier arc keeps its label, as the likelier arc stays in cycle repair.
        for arc in own[numpy.argsort(-probabilities[own].max(1) * arcs.share[own], kind="stable")]:
            if is_taken[labels[arc]]:
                free = numpy.where(is_taken, -1, probabilities[arc])
                labels[arc] = free.argmax()
                stays[arc] = free.max() >= _LEAST_PROBABILITY or _is_needed(arcs, arc, stays, rules)
            is_taken[labels[arc]] |= is_unique[labels[arc]] & stays[arc]
    return labels, probabilities[numpy.arange(len(labels)), labels], stays


def _is_needed(arcs: Arcs, arc: int, stays: Mask, rules: GraphRules) -> bool:
    """Whether the arc is the last of a word that must have a head."""
    if not (rules.is_tree or rules.every_word_has_a_head):
        return False
    is_same_word = (arcs.sentence == arcs.sentence[arc]) & (arcs.word == arcs.word[arc])
    return bool((is_same_word & stays).sum() == 1)
