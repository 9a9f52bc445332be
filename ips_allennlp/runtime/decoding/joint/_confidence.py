"""The chance that an arc is right, from how sure the parser was of the actions that led to it."""

from dataclasses import replace

import numpy

from ips_allennlp.core.graph import ROLES, SYNTAX, Graph
from ips_allennlp.runtime.decoding._confidence import calibrated, log_odds
from ips_allennlp.runtime.decoding._rows import Floats
from ips_allennlp.runtime.decoding.joint._search import Path
from ips_allennlp.transitions import Kind

FEATURES = 4
_BUILDS = {
    SYNTAX: (Kind.S_LEFT, Kind.S_LEFT_ROOT, Kind.S_RIGHT),
    ROLES: (Kind.M_LEFT, Kind.M_RIGHT, Kind.M_SELF),
}
# A wrong shift or reduction shortly before often forces an arc, which then looks certain.
_RECENT_STEPS = 6


def edge_features(task: str, graph: Graph, path: Path) -> Floats:
    """(edges, features): log-odds of the action, its kind, the recent actions and the average."""
    state, choices = path.trace.state, path.choices
    logs = numpy.array([choice.log_chance for choice in choices])
    building = [step for step, own in enumerate(choices) if own.action.kind in _BUILDS[task]]
    # A state lists its arcs in the order in which they were built.
    built_at = dict(zip(state.heads if task == SYNTAX else state.roles, building, strict=True))
    steps = [built_at[edge.target if task == SYNTAX else edge[:2]] for edge in graph.edges]
    at, before = numpy.array(steps, numpy.int64), numpy.append(0, logs.cumsum())
    recent = before[at] - before[(at - _RECENT_STEPS).clip(0)]
    of_kinds = numpy.array([choices[step].chance_of_kind for step in steps])
    average = numpy.full(len(at), numpy.exp(logs).mean())
    return log_odds([numpy.exp(logs[at]), of_kinds, numpy.exp(recent), average])


def with_confidence(graph: Graph, features: Floats, weights: tuple[float, ...]) -> Graph:
    chances = calibrated(features, numpy.array(weights)).round(4).tolist()
    pairs = zip(graph.edges, chances, strict=True)
    return replace(graph, edges=tuple([edge._replace(confidence=own) for edge, own in pairs]))
