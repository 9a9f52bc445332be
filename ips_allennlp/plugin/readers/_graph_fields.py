"""The IPS parser's training targets."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy
import torch
from allennlp.data import Field, Vocabulary
from overrides import overrides

from ips_allennlp import lexicon
from ips_allennlp.core.graph import Edge, Graph, Sentence
from ips_allennlp.core.names import OUTSIDE, tags_of
from ips_allennlp.lexicon.rewriting import NO_FRAME, frame_rule, lemma_rule, sense_rule
from ips_allennlp.plugin.readers import namespaces
from ips_allennlp.plugin.readers.namespaces import IGNORED, UPOS_TARGETS
from ips_allennlp.runtime.decoding import count_rules
from ips_allennlp.text import plain_spelling

Counts = dict[str, dict[str, int]]


def selectable_edges(graph: Graph) -> list[Edge]:
    """A word cannot select itself, nor one predicate twice."""
    pairs = {edge[:2]: edge for edge in reversed(graph.edges) if edge.source != edge.target}
    return sorted(pairs.values())


class _Targets(NamedTuple):
    """One sentence's part of what `GraphsField` describes."""

    arcs: Sequence[tuple[int, ...]]
    phrases: Sequence[tuple[int, ...]]
    senses: Sequence[tuple[int, ...]]
    unknown: Sequence[tuple[int, ...]]
    frames: list[int]
    silent: list[bool]
    gold: Sentence
    labels: Mapping[int, str]


def _senses(sentence: Sentence, vocab: Vocabulary, namespace: str) -> Iterator[tuple[int, ...]]:
    """Each predicate with its sense, and then the others that the lexicon would offer."""
    if namespace not in vocab.get_namespaces():
        return
    numbers = vocab.get_token_to_index_vocabulary(namespace)
    words = [plain_spelling(token).lower() for token in sentence.tokens]
    for word, sense in sentence.graph().frames.items():
        upos = sentence.upos[word] if sentence.upos else None
        offered = lexicon.senses_of((sentence.lemmas or words)[word].lower(), upos, words)
        if sense in numbers:
            yield (
                word,
                *(numbers[one] for one in dict.fromkeys((sense, *offered)) if one in numbers),
            )


class GraphsField(Field[Any]):
    """A sentence's gold graph for each of its tasks.

    A batch maps each task in it to
    `members`: (sentences,) their places in the batch;
    `arcs`: (arcs, 4) as [member, word, predicate or -1 for a top, label];
    `phrases`: (arcs with one, 5) as [member, word, predicate, first word, last word];
    `senses`: (predicates, 2 + candidates) as [member, word, the right sense, the others];
    `unknown`: (pairs, 3) as [member, word, predicate], where an arc is neither right nor wrong;
    `silent`: (sentences, words), true where a partial graph does not say if a word is a predicate;
    `shape_counts` and `label_counts`: what `count_rules` gives for the whole graphs;
    `frames`: (sentences, words); and `gold`: the untouched sentences, for the scorer.
    """

    __slots__ = ("_indexed", "_propbank_tasks", "golds", "is_lone")

    def __init__(
        self, golds: dict[str, Sentence], is_lone: bool, propbank_tasks: Container[str] = ()
    ) -> None:
        self.golds = golds
        self._propbank_tasks = propbank_tasks
        # A lone file's task, when only its file name gave it, is a one-task model's task.
        self.is_lone = is_lone
        self._indexed: dict[str, Any] = {}

    def _frames(self, task: str, sentence: Sentence) -> list[str]:
        frames, lemmas = sentence.graph().frames, sentence.lemmas or sentence.tokens
        if task in self._propbank_tasks:
            return [sense_rule(frames.get(word, NO_FRAME)) for word in range(len(lemmas))]
        return [frame_rule(frames.get(word, NO_FRAME), lemma) for word, lemma in enumerate(lemmas)]

    @overrides
    def count_vocab_items(self, counter: Counts) -> None:
        for task, sentence in self.golds.items():
            counter[namespaces.TASKS][task] += 1
            for edge in sentence.graph().edges:
                counter[namespaces.arc_labels(task)][edge.label] += 1
            for frame in self._frames(task, sentence):
                counter[namespaces.frames(task)][frame] += 1

    @overrides
    def index(self, vocab: Vocabulary) -> None:
        known = namespaces.entries(vocab, namespaces.TASKS)
        self._indexed = {}
        for task, sentence in self.golds.items():
            if self.is_lone and len(known) == 1:
                task = known[0]
            if not sentence.graphs:
                raise sentence.error("there is no graph here to train on or to score against")
            if task not in known:
                raise sentence.error(
                    f"this file's task is '{task}', but the training tasks are "
                    f"{', '.join(known)}; name the right one as TASK=FILE"
                )
            graph = sentence.graph()
            edges = selectable_edges(graph)
            labels = namespaces.indices(
                vocab, namespaces.arc_labels(task), [edge.label for edge in edges]
            )
            arcs = [
                (edge.target, edge.source, label) for edge, label in zip(edges, labels, strict=True)
            ]
            arcs += [(top, -1, IGNORED) for top in graph.tops]
            frames = namespaces.indices(
                vocab, namespaces.frames(task), self._frames(task, sentence)
            )
            silent = [graph.is_partial and word not in graph.frames for word in range(len(frames))]
            self._indexed[task] = _Targets(
                arcs,
                [
                    (to, source, start, end - 1)
                    for (source, to), (start, end) in graph.phrases.items()
                ],
                list(_senses(sentence, vocab, namespaces.senses(task))),
                [(word, predicate) for predicate, word in graph.unknown],
                [
                    IGNORED if silent[word] or (word, word) in graph.unknown else frame
                    for word, frame in enumerate(frames)
                ],
                silent,
                replace(sentence, graphs={task: graph}),
                vocab.get_index_to_token_vocabulary(namespaces.arc_labels(task)),
            )

    @overrides
    def get_padding_lengths(self) -> dict[str, int]:
        return {}

    @overrides
    def as_tensor(self, padding_lengths: dict[str, int]) -> dict[str, Any]:
        return self._indexed

    @overrides
    def batch_tensors(self, tensor_list: list[dict[str, Any]]) -> dict[str, Any]:
        batch = {}
        for task in sorted({task for tasks in tensor_list for task in tasks}):
            members = [place for place, tasks in enumerate(tensor_list) if task in tasks]
            own = [tensor_list[place][task] for place in members]
            whole = [one.gold for one in own if not one.gold.graph().is_partial]
            shapes, labels = count_rules(whole, list(own[0].labels.values()))
            batch[task] = {
                "members": torch.tensor(members),
                "arcs": _numbered([one.arcs for one in own], 4),
                "phrases": _numbered([one.phrases for one in own], 5),
                "senses": _numbered([one.senses for one in own], 3),
                "unknown": _numbered([one.unknown for one in own], 3),
                "frames": _padded([one.frames for one in own]),
                "silent": _padded([one.silent for one in own]) > 0,
                "shape_counts": torch.from_numpy(shapes),
                "label_counts": torch.from_numpy(labels),
                "gold": [one.gold for one in own],
            }
        return batch

    @overrides
    def empty_field(self) -> Field:
        return GraphsField({}, False)

    @overrides
    def human_readable_repr(self) -> Any:
        return list(self.golds)

    def __len__(self) -> int:
        return len(self.golds)

    def __str__(self) -> str:
        return f"GraphsField of {', '.join(self.golds)}"


class TagsField(Field[Any]):
    """Tags and lemma rules to predict. A batch maps each namespace to (batch, words)."""

    __slots__ = ("_indexed", "_targets")

    def __init__(
        self,
        sentence: Sentence | None,
        columns: Mapping[str, Sequence[str]],
        named: Sentence | None = None,
    ) -> None:
        """`columns` are further labels to predict, in which `_` is a word without an answer.

        `named` is the sentence with its names, if it is to teach those.
        """
        names = [] if named is None else tags_of(named.names or (), len(named.tokens))
        self._targets: dict[str, list[str]] = {
            namespaces.POS_TARGETS: [],
            namespaces.LEMMA_RULES: [],
            UPOS_TARGETS: [],
            namespaces.NAME_TAGS: names,
            **{namespaces.column(name): list(cells) for name, cells in columns.items()},
        }
        self._indexed: dict[str, Any] = {}
        if sentence is not None and sentence.upos:
            self._targets[UPOS_TARGETS] = list(sentence.upos)
        if sentence is not None and sentence.pos and sentence.lemmas:
            self._targets[namespaces.POS_TARGETS] = list(sentence.pos)
            self._targets[namespaces.LEMMA_RULES] = [
                lemma_rule(plain_spelling(word), plain_spelling(lemma))
                for word, lemma in zip(sentence.tokens, sentence.lemmas, strict=True)
            ]

    @overrides
    def count_vocab_items(self, counter: Counts) -> None:
        for namespace, values in self._targets.items():
            for value in values:
                if value != "_" or not namespaces.is_column(namespace):
                    counter[namespace][value] += 1
        if self._targets[namespaces.NAME_TAGS]:
            # Decoding needs it, even if every word of the data is in a name.
            counter[namespaces.NAME_TAGS][OUTSIDE] += 1

    @overrides
    def index(self, vocab: Vocabulary) -> None:
        self._indexed = {
            name: namespaces.indices(vocab, name, values) for name, values in self._targets.items()
        }

    @overrides
    def get_padding_lengths(self) -> dict[str, int]:
        return {}

    @overrides
    def as_tensor(self, padding_lengths: dict[str, int]) -> dict[str, Any]:
        return self._indexed

    @overrides
    def batch_tensors(self, tensor_list: list[dict[str, Any]]) -> dict[str, Any]:
        return {name: _padded([tags[name] for tags in tensor_list]) for name in self._targets}

    @overrides
    def empty_field(self) -> Field:
        return TagsField(None, {})

    @overrides
    def human_readable_repr(self) -> Any:
        return self._targets

    def __len__(self) -> int:
        return len(self._targets[namespaces.POS_TARGETS])


def _numbered(by_member: list[Sequence[tuple[int, ...]]], least_width: int) -> torch.Tensor:
    """All members' rows, each behind its member's number, and padded to one width."""
    rows = [(member, *row) for member, own in enumerate(by_member) for row in own]
    width = max(map(len, rows), default=least_width)
    padded = [(*row, *[IGNORED] * (width - len(row))) for row in rows]
    return torch.tensor(padded, dtype=torch.long).view(-1, width)


def _padded(rows: Sequence[Sequence[int]]) -> torch.Tensor:
    padded = numpy.full((len(rows), max([1, *map(len, rows)])), IGNORED, numpy.int64)
    for into, row in zip(padded, rows, strict=True):
        into[: len(row)] = row
    return torch.from_numpy(padded)
