"""Decodes one batch: tags first, then each task's arcs, frames, labels and confidence."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise, repeat

import numpy

from ips_allennlp.decoding._confidence import arc_features, calibrated
from ips_allennlp.decoding._labels import choose_labels, role_penalties
from ips_allennlp.decoding._rows import Arcs, Floats, Indices, Mask
from ips_allennlp.decoding._scheme import Scheme, Scores, TaskScheme
from ips_allennlp.decoding._steps import select_arcs
from ips_allennlp.decoding._trees import select_trees
from ips_allennlp.decoding._words import Column, Tags, choose_frames, predicted_tags
from ips_allennlp.graph import Edge, Graph, Sentence

# Takes a task and its edges' confidence features, in the order of the sentences and their edges.
ArcObserver = Callable[[str, Floats], None]


def decode(
    scheme: Scheme,
    scores: Scores,
    sentences: Sequence[Sentence],
    tasks: Sequence[Sequence[str]],
    observe: ArcObserver | None = None,
) -> list[Sentence]:
    """Parses each sentence for its own tasks. Tags that came with it win over predicted ones."""
    lengths = numpy.array([len(sentence.tokens) for sentence in sentences])
    # An empty sentence has one stand-in word, which only the encoder sees.
    mask = numpy.arange(max(1, lengths.max())) < lengths[:, None]
    tags = predicted_tags(scheme, scores, sentences)
    graphs = {}
    for name, task in scheme.tasks.items():
        own = mask & numpy.array([name in wanted for wanted in tasks])[:, None]
        graphs[name] = (
            _graphs(name, task, scores, own, sentences, tags, observe)
            if own.any()
            else [Graph()] * len(sentences)
        )
    return [
        _parse(sentence, tags[place], {name: graphs[name][place] for name in tasks[place]})
        for place, sentence in enumerate(sentences)
    ]


def _parse(given: Sentence, tags: Tags, graphs: dict[str, Graph]) -> Sentence:
    def either(own: Column, predicted: Column) -> Column:
        return own if predicted is None or set(own or ()) - {"_"} else predicted

    upos = either(given.upos, tags.upos)
    return replace(
        given,
        graphs=graphs,
        lemmas=either(given.lemmas, tags.lemmas),
        pos=either(given.pos, tags.pos),
        columns={**given.columns, "upos": upos} if upos else given.columns,
    )


def _graphs(
    name: str,
    task: TaskScheme,
    scores: Scores,
    mask: Mask,
    sentences: Sequence[Sentence],
    tags: Sequence[Tags],
    observe: ArcObserver | None,
) -> list[Graph]:
    score, rules = partial(scores.transitions, name), task.rules
    arcs = select_trees(score, mask) if rules.is_tree else select_arcs(score, mask, rules)
    arcs = arcs.take(numpy.lexsort((arcs.word, arcs.predicate, arcs.sentence)))
    tops, arcs = arcs.take(arcs.predicate < 0), arcs.take(arcs.predicate >= 0)

    frames: list[dict[int, str]] = [{} for _ in sentences]
    if task.frames:
        has_arcs = numpy.zeros_like(mask)
        has_arcs[arcs.sentence, arcs.predicate] = True
        frames = choose_frames(task, scores.frames(name), mask, has_arcs, sentences, tags)
    if task.has_propbank_senses:
        ends = zip(arcs.sentence.tolist(), arcs.predicate.tolist(), strict=True)
        arcs = arcs.take(numpy.array([word in frames[place] for place, word in ends], bool))

    edges: list[Edge] = []
    if len(arcs.word):
        label_scores = scores.labels(name, arcs.sentence, arcs.word, arcs.predicate)
        if task.has_propbank_senses:
            ends = zip(arcs.sentence.tolist(), arcs.predicate.tolist(), strict=True)
            senses = [frames[place][word] for place, word in ends]
            label_scores = label_scores - role_penalties(senses, task.labels)
        labels, probabilities, stays = choose_labels(arcs, label_scores, rules)
        arcs = arcs.take(stays)
        features = arc_features(arcs, probabilities[stays])
        edges = _edges(task, arcs, labels[stays], features)
        if observe is not None:
            observe(name, features)
    top_words = tops.word.tolist()
    return [
        Graph(tuple(edges[slice(*own_edges)]), tuple(top_words[slice(*own_tops)]), own_frames)
        for own_edges, own_tops, own_frames in zip(
            _bounds(arcs, len(mask)), _bounds(tops, len(mask)), frames, strict=True
        )
    ]


def _edges(task: TaskScheme, arcs: Arcs, labels: Indices, features: Floats) -> list[Edge]:
    columns = [arcs.predicate, arcs.word, numpy.array(task.labels, object)[labels]]
    columns += [arcs.probability.astype(float).round(4), arcs.step]
    # Edges are most of a parse's objects, and this takes half the time of their constructor.
    rows = zip(*(column.tolist() for column in columns), strict=True)
    edges = list(map(tuple.__new__, repeat(Edge), rows))
    if task.calibration is not None:
        confidences = calibrated(features, numpy.array(task.calibration)).round(4)
        for edge, confidence in zip(edges, confidences.tolist(), strict=True):
            edge.confidence = confidence
    return edges


def _bounds(arcs: Arcs, sentences: int) -> list[tuple[int, int]]:
    """Where each sentence's arcs begin and end."""
    return list(pairwise(numpy.searchsorted(arcs.sentence, range(sentences + 1)).tolist()))
