"""The IPS parser's training targets."""

from collections.abc import Container
from dataclasses import replace
from typing import Any

import torch
from allennlp.data import Field, Vocabulary
from overrides import overrides
from torch.nn.utils.rnn import pad_sequence

from ips_allennlp._spelling import NO_FRAME, frame_rule, lemma_rule, sense_rule, straighten_quotes
from ips_allennlp.dataset_readers import namespaces
from ips_allennlp.dataset_readers.namespaces import IGNORED, UPOS_TARGETS
from ips_allennlp.graph import Edge, Graph, Sentence

Counts = dict[str, dict[str, int]]


def selectable_edges(graph: Graph) -> list[Edge]:
    """A word cannot select itself, nor one predicate twice."""
    pairs = {edge[:2]: edge for edge in reversed(graph.edges) if edge.source != edge.target}
    return sorted(pairs.values())


class GraphsField(Field[Any]):
    """A sentence's gold graph for each of its tasks.

    A batch maps each task in it to
    `members`: (sentences,) their places in the batch;
    `arcs`: (arcs, 4) as [member, word, predicate or -1 for a top, label];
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
            self._indexed[task] = arcs, frames, replace(sentence, graphs={task: graph})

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
            arcs, frames, golds = zip(*(tensor_list[place][task] for place in members), strict=True)
            numbered = [(member, *arc) for member, own in enumerate(arcs) for arc in own]
            batch[task] = {
                "members": torch.tensor(members),
                "arcs": torch.tensor(numbered, dtype=torch.long).view(-1, 4),
                "frames": _padded(frames),
                "gold": list(golds),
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

    def __init__(self, sentence: Sentence | None) -> None:
        self._targets: dict[str, list[str]] = {
            namespaces.POS_TARGETS: [],
            namespaces.LEMMA_RULES: [],
            UPOS_TARGETS: [],
        }
        self._indexed: dict[str, Any] = {}
        if sentence is not None and sentence.upos:
            self._targets[UPOS_TARGETS] = list(sentence.upos)
        if sentence is not None and sentence.pos and sentence.lemmas:
            self._targets[namespaces.POS_TARGETS] = list(sentence.pos)
            self._targets[namespaces.LEMMA_RULES] = [
                lemma_rule(straighten_quotes(word), straighten_quotes(lemma))
                for word, lemma in zip(sentence.tokens, sentence.lemmas, strict=True)
            ]

    @overrides
    def count_vocab_items(self, counter: Counts) -> None:
        for namespace, values in self._targets.items():
            for value in values:
                counter[namespace][value] += 1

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
        return TagsField(None)

    @overrides
    def human_readable_repr(self) -> Any:
        return self._targets

    def __len__(self) -> int:
        return len(self._targets[namespaces.POS_TARGETS])


def _padded(rows: Any) -> torch.Tensor:
    tensors = [torch.tensor(row or [IGNORED]) for row in rows]
    return pad_sequence(tensors, batch_first=True, padding_value=IGNORED)
