"""Decodes one batch: tags first, then each task's arcs, frames, labels and confidence."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress, count, pairwise, repeat

import numpy

from ips_allennlp.core.graph import ENHANCED, ROLES, SYNTAX, Edge, Graph, Sentence
from ips_allennlp.core.names import NAMES, Name
from ips_allennlp.runtime.decoding._confidence import arc_features, calibrated
from ips_allennlp.runtime.decoding._labels import choose_labels, role_penalties
from ips_allennlp.runtime.decoding._names import choose_names
from ips_allennlp.runtime.decoding._phrases import choose_phrases
from ips_allennlp.runtime.decoding._rows import Arcs, Floats, Indices, Mask
from ips_allennlp.runtime.decoding._scheme import HAPPENED, Scheme, Scores, TaskScheme
from ips_allennlp.runtime.decoding._senses import (
    Predicate,
    candidates,
    choose_senses,
    foreign_predicates,
)
from ips_allennlp.runtime.decoding._steps import select_arcs
from ips_allennlp.runtime.decoding._trees import select_trees
from ips_allennlp.runtime.decoding._words import Column, Tags, choose_frames, predicted_tags
from ips_allennlp.text import plain_spelling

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
    """Parses each sentence for its own tasks. Tags that came with it win over predicted ones."""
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
    parts = zip(sentences, batch.tags, _names(scheme, scores, sentences), strict=True)
    return [
        _parse(*own, {name: graphs[name][place] for name in tasks[place]})
        for place, own in enumerate(parts)
    ]


def _names(
    scheme: Scheme, scores: Scores, sentences: Sequence[Sentence]
) -> Sequence[tuple[Name, ...] | None]:
    """Like graphs, a model's own replace those that were given."""
    if not scheme.names:
        return [sentence.names for sentence in sentences]
    lengths = [len(sentence.tokens) for sentence in sentences]
    return choose_names(scheme.names, scores.tags(NAMES), lengths)


def _parse(
    given: Sentence, tags: Tags, names: tuple[Name, ...] | None, graphs: dict[str, Graph]
) -> Sentence:
    def either(own: Column, predicted: Column) -> Column:
        return own if predicted is None or set(own or ()) - {"_"} else predicted

    upos = either(given.upos, tags.upos)
    return replace(
        given,
        graphs=graphs,
        names=names,
        lemmas=either(given.lemmas, tags.lemmas),
        pos=either(given.pos, tags.pos),
        columns={**given.columns, "upos": upos} if upos else given.columns,
    )


class _Batch:
    def __init__(self, scheme: Scheme, scores: Scores, sentences: Sequence[Sentence]) -> None:
        self._scheme, self._scores, self._sentences = scheme, scores, sentences
        self._lengths = numpy.array([len(sentence.tokens) for sentence in sentences])
        # An empty sentence has one stand-in word, which only the encoder sees.
        self._mask = numpy.arange(max(1, self._lengths.max())) < self._lengths[:, None]
        self.tags = predicted_tags(scheme, scores, sentences)

    def graphs(
        self, name: str, members: Mask, trees: Sequence[Graph] | None
    ) -> tuple[list[Graph], Floats, Indices]:
        """A task's graph for each sentence, and each edge's features and sentence."""
        task, mask = self._scheme.tasks[name], self._mask & members[:, None]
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
        if task.has_propbank_senses:
            if trees and self._scheme.is_multilingual:
                arcs = arcs.take(~self._minor_words(trees)[arcs.sentence, arcs.word])
            predicates = self._predicates(name, mask, arcs, trees)
            senses = choose_senses(name, task, self._scores, predicates)
            for (place, word, *_), (sense, chance) in zip(predicates, senses, strict=True):
                if sense is None:
                    unnamed[place].append(word)
                else:
                    frames[place][word], chances[place][word] = sense, chance
            known = {one[:2] for one in predicates}
            ends = zip(arcs.sentence.tolist(), arcs.predicate.tolist(), strict=True)
            arcs = arcs.take(numpy.array([end in known for end in ends], bool))
        elif task.frames:
            frames = choose_frames(task, self._scores.frames(name), mask, self._lemmas)

        edges: list[Edge] = []
        phrases: list[dict[tuple[int, int], tuple[int, int]]] = [{} for _ in mask]
        features: Floats = numpy.zeros(0)
        if len(arcs.word):
            arcs, labels, features = self._labelled(name, arcs, frames)
            edges = _edges(task, arcs, labels, features)
        if task.has_phrases and edges:
            scores = self._scores.head(name, "phrases", **_ends(arcs))
            found = (one.tolist() for one in choose_phrases(arcs, labels, scores, self._lengths))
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
                happened=self._happened(place, (*frames[place], *unnamed[place]))
                if name == ROLES
                else {},
            )
            for place, (own_edges, own_tops) in enumerate(
                zip(_bounds(arcs, len(mask)), _bounds(tops, len(mask)), strict=True)
            )
        ]
        return graphs, features, arcs.sentence

    def _minor_words(self, trees: Sequence[Graph]) -> Mask:
        """(batch, words). Projected roles never say that these have none, so a model gives some."""
        minor = numpy.zeros_like(self._mask)
        for row, tree, tags in zip(minor, trees, self.tags, strict=True):
            edges = tree.edges if tags.is_foreign else ()
            for _, word, label, *_ in edges:
                # Spanish has the "se" of any reflexive verb as an indirect object.
                is_the_verbs = label == "iobj" and "Reflex=Yes" in (tags.pos or ())[word]
                row[word] = is_the_verbs or label.startswith(_MINOR)
        return minor

    def _happened(self, place: int, predicates: Iterable[int]) -> dict[int, float]:
        if not self._scheme.has_factuality:
            return {}
        chances = self._scores.tags(HAPPENED)[place]
        return {word: float(chances[word]) for word in predicates}

    def _lemmas(self, place: int) -> Sequence[str]:
        sentence = self._sentences[place]
        given = self.tags[place].lemmas or sentence.lemmas
        return given or tuple(map(plain_spelling, sentence.tokens))

    def _predicates(
        self, name: str, mask: Mask, arcs: Arcs, trees: Sequence[Graph] | None
    ) -> list[Predicate]:
        """The words that have arcs or a frame, and for which there is a sense."""
        is_predicate = mask & (
            self._scores.frames(name).argmax(2) != self._scheme.tasks[name].no_frame
        )
        is_predicate[arcs.sentence, arcs.predicate] = True
        found: list[Predicate] = []
        for place, row in enumerate(is_predicate.tolist()):
            lemmas, upos = self._lemmas(place), self.tags[place].upos
            own = list(compress(count(), row))
            if self.tags[place].is_foreign and self._scheme.tasks[name].senses and mask[place, 0]:
                tokens, tree = self._sentences[place].tokens, trees[place] if trees else Graph()
                found += foreign_predicates(place, own, tokens, self.tags[place], tree)
                continue
            if not own:
                continue
            words = [plain_spelling(token).lower() for token in self._sentences[place].tokens]
            leaving: dict[int, list[Edge]] = {word: [] for word in own}
            for edge in trees[place].edges if trees else ():
                if edge[0] in leaving:
                    leaving[edge[0]].append(edge)
            for word, edges in leaving.items():
                lemma, tag = lemmas[word].lower(), upos[word] if upos else None
                if senses := candidates(word, lemma, tag, words, edges if trees else None):
                    found.append(Predicate(place, word, senses))
        return found

    def _labelled(
        self, name: str, arcs: Arcs, frames: Sequence[dict[int, str]]
    ) -> tuple[Arcs, Indices, Floats]:
        """The arcs that keep a label, with those labels and with the features of confidence."""
        task, scores = self._scheme.tasks[name], self._scores.head(name, "labels", **_ends(arcs))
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
