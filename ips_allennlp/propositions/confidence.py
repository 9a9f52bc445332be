"""The chance that a proposition's sense and numbered phrases are all right, with none missing.

It is a logistic regression over what the model knew. `recipes/proposition_confidence.py` fits one
set of weights for models whose phrases come from the tree, and one for those with a learnt head.
"""

import json
from collections.abc import Sequence
from functools import cache
from math import exp, log, prod
from operator import mul
from pathlib import Path

from ips_allennlp.core.graph import ROLES
from ips_allennlp.lexicon.glosses import numbered_roles
from ips_allennlp.propositions._types import AUXILIARY, VERB, Argument
from ips_allennlp.propositions.tree import Tree, confidence_of

WEIGHTS_PATH = Path(__file__).parent / "data" / "confidence.json"
# A parse that was read from a file has no chances of senses and phrases. This is about their mean.
_USUAL_CHANCE = 0.92
_LEAST = 0.01


def confidence(tree: Tree, predicate: int, kind: str, arguments: Sequence[Argument]) -> float:
    graph = tree.sentence.graphs[ROLES]
    # A graph that no model made, such as a treebank's, is certain, but for what was added to it.
    if not graph.chances and all(confidence_of(edge) == 1 for edge in graph.edges):
        return round(prod(one.confidence for one in arguments), 3)
    weights = _weights()[regime(tree)]
    own = features(tree, predicate, kind, arguments)
    score = sum(map(mul, map(weights.__getitem__, own), own.values()))
    return round(1 / (1 + exp(-max(score, -30))), 3)


def regime(tree: Tree) -> str:
    return "learnt phrases" if tree.sentence.graphs[ROLES].phrases else "phrases from the tree"


def features(
    tree: Tree, predicate: int, kind: str, arguments: Sequence[Argument]
) -> dict[str, float]:
    graph = tree.sentence.graphs[ROLES]
    sense, chances = graph.chances.get(predicate, _USUAL_CHANCE), graph.chances
    roles = phrases = modifiers = 0.0
    numbered: list[str] = []
    arcs: list[float] = []
    for one in arguments:
        if one.role[3:].isdigit():
            numbered.append(one.role)
            roles += _log(one.confidence)
            phrases += _log(chances.get((predicate, one.head), _USUAL_CHANCE))
            arcs += tree.confidences[one.start : one.end]
        else:
            modifiers += _log(one.confidence)
    unfilled = {*numbered_roles(graph.frames.get(predicate))[:2]}.difference(numbered)
    return {
        "bias": 1,
        "sense": _log(sense),
        "sense's odds": _odds(sense),
        "roles": roles,
        "roles' odds": _odds(exp(roles)) if numbered else 0,
        "phrases": phrases,
        "phrases' odds": _odds(exp(phrases)) if numbered else 0,
        "modifiers": modifiers,
        "arguments": len(numbered),
        "no arguments": not numbered,
        "unfilled roles": len(unfilled),
        "length": log(1 + len(arcs)),
        "weakest arc": _log(min(arcs)) if arcs else 0,
        "predicate's arc": _log(tree.confidences[predicate]),
        "verb": kind == VERB,
        "auxiliary": kind == AUXILIARY,
    }


def _log(chance: float) -> float:
    return log(chance) if chance > _LEAST else log(_LEAST)


def _odds(chance: float) -> float:
    return _log(chance) - _log(1 - chance)


@cache
def _weights() -> dict[str, dict[str, float]]:
    return json.loads(WEIGHTS_PATH.read_bytes())
