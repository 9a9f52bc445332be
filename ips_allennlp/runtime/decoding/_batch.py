"""Decodes one batch with IPS: tags first, then each task's arcs, frames, labels and confidence."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise, repeat

import numpy

from ips_allennlp.core.graph import ENHANCED, ROLES, SYNTAX, Edge, Graph, Sentence
from ips_allennlp.runtime.decoding._confidence import arc_features, calibrated
from ips_allennlp.runtime.decoding._labels import choose_labels, role_penalties
from ips_allennlp.runtime.decoding._phrases import choose_phrases
from ips_allennlp.runtime.decoding._rows import Arcs, Floats, Indices, Mask
from ips_allennlp.runtime.decoding._scheme import Scheme, Scores, TaskScheme
from ips_allennlp.runtime.decoding._senses import Predicate, choose_senses, with_light_senses
from ips_allennlp.runtime.decoding._steps import select_arcs
from ips_allennlp.runtime.decoding._tagged import TaggedBatch
from ips_allennlp.runtime.decoding._trees import select_trees
from ips_allennlp.runtime.decoding._words import choose_frames

# Takes a task and its edges' confidence features, in the order of the sentences and their edges.
ArcObserver = Callable[[str, Floats], None]
_MINOR = ("aux", "cop", "mark", "expl", "compound:prt", "punct", "det", "case")


def decode(
    scheme: Scheme,
    scores: Scores,
    sentences: Sequence[Sentence],
    tasks: Sequence[Sequence[str]],
    observe: ArcObserver | None = None,
) -> list[Sentence]:
    """Parses each sentence for its own tasks."""
    batch = _Batch(scheme, scores, sentences)
    wanted = {name: numpy.array([name in own for own in tasks]) for name in scheme.tasks}
    # Senses depend on the tree, so it is decoded first, and whether or not it was asked for.
    tree = next((name for name in (SYNTAX, ENHANCED) if name in scheme.tasks), None)
    needed = dict(wanted)
    for name, task in scheme.tasks.items():
        if tree and task.has_propbank_senses:
            needed[tree] = needed[tree] | wanted[name]
    graphs: dict[str, list[Graph]] = {}
    for name in sorted(scheme.tasks, key=lambda name: name != tree):
        if needed[name].any():
            graphs[name], features, owners = batch.graphs(
                name, needed[name], graphs.get(tree or "")
            )
            if observe is not None and len(features):
                observe(name, features[wanted[name][owners]])
    own = ({name: graphs[name][place] for name in names} for place, names in enumerate(tasks))
    return batch.parses(own, repeat(()))


class _Batch(TaggedBatch):
    def __init__(self, scheme: Scheme, scores: Scores, sentences: Sequence[Sentence]) -> None:
        super().__init__(scheme, scores, sentences)
        self._scores = scores

    def graphs(
        self, name: str, members: Mask, trees: Sequence[Graph] | None
    ) -> tuple[list[Graph], Floats, Indices]:
        """A task's graph for each sentence, and each edge's features and sentence."""
        task, mask = self.scheme.tasks[name], self.mask & members[:, None]
        if not mask.any():
            return [Graph()] * len(mask), numpy.zeros(0), numpy.zeros(0, numpy.int64)
        score, rules = partial(self._scores.transitions, name), task.rules
        arcs = select_trees(score, mask) if rules.is_tree else select_arcs(score, mask, rules)
        arcs = arcs.take(numpy.lexsort((arcs.word, arcs.predicate, arcs.sentence)))
        tops, arcs = arcs.take(arcs.predicate < 0), arcs.take(arcs.predicate >= 0)

        frames: list[dict[int, str]] = [{} for _ in mask]
        chances: list[dict[int | tuple[int, int], float]] = [{} for _ in mask]
        # The predicates whose sense is doubtful.
        unnamed: list[list[int]] = [[] for _ in mask]
        predicates: list[Predicate] = []
        if task.has_propbank_senses:
            if trees and self.scheme.is_multilingual:
                arcs = arcs.take(~self._minor_words(trees)[arcs.sentence, arcs.word])
            by_frame = self._scores.frames(name)
            is_predicate = mask & (by_frame.argmax(2) != task.no_frame)
            is_predicate[arcs.sentence, arcs.predicate] = True
            predicates = self.predicates(name, is_predicate, mask[:, 0], trees)
            senses = choose_senses(name, task, self._scores, predicates, by_frame)
            for (place, word, *_), (sense, chance) in zip(predicates, senses, strict=True):
                if sense is None:
                    unnamed[place].append(word)
                else:
                    frames[place][word], chances[place][word] = sense, chance
            known = {one[:2] for one in predicates}
            ends = zip(arcs.sentence.tolist(), arcs.predicate.tolist(), strict=True)
            arcs = arcs.take(numpy.array([end in known for end in ends], bool))
        elif task.frames:
            frames = choose_frames(task, self._scores.frames(name), mask, self.lemmas)

        edges: list[Edge] = []
        phrases: list[dict[tuple[int, int], tuple[int, int]]] = [{} for _ in mask]
        features: Floats = numpy.zeros(0)
        if len(arcs.word):
            arcs, labels, features = self._labelled(name, arcs, frames)
            edges = _edges(task, arcs, labels, features)
        if task.has_phrases and edges:
            scores = self._scores.head(name, "phrases", **_ends(arcs))
            spans = choose_phrases(scores, labels, self.lengths, **_ends(arcs))
            found = (one.tolist() for one in spans)
            for place, edge, span, chance in zip(
                arcs.sentence.tolist(), edges, *found, strict=True
            ):
                phrases[place][edge[:2]], chances[place][edge[:2]] = tuple(span), chance
        top_words = tops.word.tolist()
        graphs = [
            Graph(
                tuple(edges[slice(*own_edges)]),
                tuple(top_words[slice(*own_tops)]),
                frames[place],
                _without_edges(unnamed[place], edges[slice(*own_edges)]),
                phrases=phrases[place],
                chances=chances[place],
                happened=self.happened(place, (*frames[place], *unnamed[place]))
                if name == ROLES
                else {},
            )
            for place, (own_edges, own_tops) in enumerate(
                zip(_bounds(arcs, len(mask)), _bounds(tops, len(mask)), strict=True)
            )
        ]
        return with_light_senses(graphs, predicates), features, arcs.sentence

    def _minor_words(self, trees: Sequence[Graph]) -> Mask:
        """(batch, words). Projected roles never say that these have none, so a model gives some."""
        minor = numpy.zeros_like(self.mask)
        for row, tree, tags in zip(minor, trees, self.tags, strict=True):
            edges = tree.edges if tags.is_foreign else ()
            for _, word, label, *_ in edges:
                # Spanish has the "se" of any reflexive verb as an indirect object.
                is_the_verbs = label == "iobj" and "Reflex=Yes" in (tags.pos or ())[word]
                row[word] = is_the_verbs or label.startswith(_MINOR)
        return minor

    def _labelled(
        self, name: str, arcs: Arcs, frames: Sequence[dict[int, str]]
    ) -> tuple[Arcs, Indices, Floats]:
        """The arcs that keep a label, with those labels and with the features of confidence."""
        task, scores = self.scheme.tasks[name], self._scores.head(name, "labels", **_ends(arcs))
        if task.has_propbank_senses:
            ends = zip(arcs.sentence.tolist(), arcs.predicate.tolist(), strict=True)
            senses = [frames[place].get(word, "") for place, word in ends]
            scores = scores - role_penalties(senses, task.labels)
        labels, probabilities, stays = choose_labels(arcs, scores, task.rules)
        arcs = arcs.take(stays)
        return arcs, labels[stays], arc_features(arcs, probabilities[stays])


def _without_edges(predicates: Sequence[int], edges: Iterable[Edge]) -> frozenset[int]:
    return frozenset(predicates and {*predicates} - {edge.source for edge in edges})


def _ends(arcs: Arcs) -> dict[str, Indices]:
    return {"sentence": arcs.sentence, "word": arcs.word, "predicate": arcs.predicate}


def _edges(task: TaskScheme, arcs: Arcs, labels: Indices, features: Floats) -> list[Edge]:
    confidences = numpy.full(len(labels), None)
    if task.calibration is not None:
        confidences = calibrated(features, numpy.array(task.calibration)).round(4)
    columns = [arcs.predicate, arcs.word, numpy.array(task.labels, object)[labels]]
    columns += [arcs.probability.astype(float).round(4), arcs.step, confidences]
    # Edges are most of a parse's objects, and this takes half the time of their constructor.
    rows = zip(*(column.tolist() for column in columns), strict=True)
    return list(map(tuple.__new__, repeat(Edge), rows))


def _bounds(arcs: Arcs, sentences: int) -> list[tuple[int, int]]:
    """Where each sentence's arcs begin and end."""
    return list(pairwise(numpy.searchsorted(arcs.sentence, range(sentences + 1)).tolist()))
