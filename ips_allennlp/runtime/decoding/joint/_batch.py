"""Decodes one batch: tags, then the transitions, and then what IPS's heads add to the roles."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Protocol

import numpy

from ips_allennlp.core.graph import ROLES, SYNTAX, Graph, Sentence
from ips_allennlp.runtime.decoding._phrases import choose_phrases
from ips_allennlp.runtime.decoding._rows import Floats
from ips_allennlp.runtime.decoding._scheme import Scheme, WordScores
from ips_allennlp.runtime.decoding._senses import Predicate, choose_senses, with_light_senses
from ips_allennlp.runtime.decoding._tagged import TaggedBatch
from ips_allennlp.runtime.decoding.joint._confidence import edge_features, with_confidence
from ips_allennlp.runtime.decoding.joint._inputs import JointInput
from ips_allennlp.runtime.decoding.joint._inventory import Inventory
from ips_allennlp.runtime.decoding.joint._memory import Memory, Network
from ips_allennlp.runtime.decoding.joint._search import Path, search
from ips_allennlp.runtime.decoding.joint._trace import traces_of
from ips_allennlp.transitions import Action, Kind, graphs_of

# Takes a task, a sentence, the graph that it was given, and that graph's confidence features.
Observer = Callable[[str, Sentence, Graph, Floats], None]


class JointScores(WordScores, Network, Protocol):
    """All that the decoder asks of a model."""


def decode(
    scheme: Scheme,
    inventory: Inventory,
    beam: int,
    scores: JointScores,
    sentences: Sequence[Sentence],
    inputs: Sequence[JointInput],
    tasks: Sequence[Sequence[str]],
    observe: Observer | None = None,
) -> list[Sentence]:
    batch, memory = TaggedBatch(scheme, scores, sentences), Memory(scores)
    # A model that has learnt lemmas reads none.
    inputs = [
        replace(own, lemmas=tags.lemmas or own.lemmas)
        for own, tags in zip(inputs, batch.tags, strict=True)
    ]
    paths = search(memory, inventory, traces_of(memory, inputs, scheme.tasks), beam)
    graphs = [graphs_of(path.trace.state) for path in paths]
    if ROLES in scheme.tasks:
        trees = [own[SYNTAX] for own in graphs] if SYNTAX in scheme.tasks else None
        roles = _with_senses(batch, scores, [own[ROLES] for own in graphs], trees)
        for own, graph in zip(graphs, _with_phrases(batch, scores, roles), strict=True):
            own[ROLES] = graph
    transitions = [tuple(_names(path, own[ROLES])) for path, own in zip(paths, graphs, strict=True)]
    for place, wanted in enumerate(tasks):
        graphs[place] = own = {task: graphs[place][task] for task in wanted}
        for task in wanted:
            if (weights := scheme.tasks[task].calibration) or observe:
                features = edge_features(task, own[task], paths[place])
                if observe is not None:
                    observe(task, sentences[place], own[task], features)
                if weights:
                    own[task] = with_confidence(own[task], features, weights)
    return batch.parses(graphs, transitions)


def _with_senses(
    batch: TaggedBatch, scores: WordScores, roles: list[Graph], trees: Sequence[Graph] | None
) -> list[Graph]:
    """A model with sense vectors chooses last, since a verb's particle may come late."""
    task, frames = batch.scheme.tasks[ROLES], [dict(graph.frames) for graph in roles]
    chances: list[dict[int | tuple[int, int], float]] = [{} for _ in roles]
    predicates: list[Predicate] = []
    if task.senses:
        is_predicate = numpy.zeros_like(batch.mask)
        for row, own in zip(is_predicate, frames, strict=True):
            row[list(own)] = True
        predicates = batch.predicates(ROLES, is_predicate, batch.lengths > 0, trees)
        predicates = [one for one in predicates if is_predicate[one[:2]]]
        senses = choose_senses(ROLES, task, scores, predicates)
        for (place, word, *_), (sense, chance) in zip(predicates, senses, strict=True):
            if sense is None:
                del frames[place][word]
            else:
                frames[place][word], chances[place][word] = sense, chance
    roles = [
        replace(
            graph,
            frames=frames[place],
            chances=chances[place],
            happened=batch.happened(place, graph.frames),
        )
        for place, graph in enumerate(roles)
    ]
    return with_light_senses(roles, predicates)


def _with_phrases(batch: TaggedBatch, scores: WordScores, roles: list[Graph]) -> list[Graph]:
    labels = {
        (place, edge.source, edge.target): edge.label
        for place, graph in enumerate(roles)
        for edge in graph.edges
        if edge.source != edge.target
    }
    if not (labels and batch.scheme.tasks[ROLES].has_phrases):
        return roles
    sentence, predicate, word = numpy.array(list(labels), numpy.int64).T
    ends = {"sentence": sentence, "word": word, "predicate": predicate}
    edges = scores.head(ROLES, "phrases", **ends)
    found = choose_phrases(edges, numpy.array(list(labels.values())), batch.lengths, **ends)
    phrases: list[dict[tuple[int, int], tuple[int, int]]] = [{} for _ in roles]
    chances = [dict(graph.chances) for graph in roles]
    for arc, span, chance in zip(labels, *(one.tolist() for one in found), strict=True):
        phrases[arc[0]][arc[1:]], chances[arc[0]][arc[1:]] = tuple(span), chance
    return [
        replace(graph, phrases=phrases[place], chances=chances[place])
        for place, graph in enumerate(roles)
    ]


def _names(path: Path, roles: Graph) -> Iterator[str]:
    """Each M-PRED with the sense that its word has in the end."""
    predicates = iter(path.trace.state.senses)
    for action, *_ in path.choices:
        if action.kind == Kind.M_PRED:
            action = Action(Kind.M_PRED, roles.frames.get(next(predicates), ""))
        yield str(action)
