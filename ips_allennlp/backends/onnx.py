"""Runs an exported IPS model on ONNX Runtime. The package `export` builds the graphs."""

import os
from collections.abc import Sequence
from copy import copy
from dataclasses import replace

import numpy
from overrides import overrides

from ips_allennlp import decoding
from ips_allennlp.backends._pieces import PieceEncoder
from ips_allennlp.backends._sessions import Arrays, Sessions
from ips_allennlp.backends._stored import Manifest
from ips_allennlp.decoding import FIRST_WORD
from ips_allennlp.graph import Sentence
from ips_allennlp.parsing import Backend, WordArrays, WordIndexer, missing_tags

# Rows are scored in chunks whose first layer has this many numbers, which stay in the CPU's cache.
_CHUNK_ELEMENTS = 2**17


class OnnxBackend(Backend):
    def __init__(
        self,
        manifest: Manifest,
        files: dict[str, bytes],
        *,
        int8: bool = False,
        threads: int | None = None,
    ) -> None:
        self.tasks = list(manifest.scheme.tasks)
        self.limits = manifest.limits
        self.has_confidence = manifest.scheme.has_confidence
        self.concurrency = threads or _usable_cores()
        self._manifest = manifest
        self._indexer = WordIndexer(manifest.inputs, manifest.normalizes)
        self._sessions = Sessions(files, int8)
        self._transformers = {
            pieces.name: PieceEncoder(pieces, f"transformer.{number}", self._sessions)
            for number, pieces in enumerate(manifest.pieces)
        }
        self._sessions.load("encoder")

    @overrides
    def missing_tags(self, sentence: Sentence) -> list[str]:
        return missing_tags(self._manifest.needed_tags, sentence.lemmas, sentence.pos)

    @overrides
    def parse(self, sentences: list[Sentence], tasks: Sequence[Sequence[str]]) -> list[Sentence]:
        words = self._indexer.arrays(sentences)
        inputs: Arrays = dict(words.numbers)
        for name, transformer in self._transformers.items():
            spelled = [list(map(self._indexer.spell, one.tokens or "_")) for one in sentences]
            inputs[name] = transformer.vectors(spelled)
        inputs = {f"input.{name}": array for name, array in inputs.items()}
        scores = _OnnxScores(self._sessions, self._manifest, words, inputs)
        return decoding.decode(self._manifest.scheme, scores, sentences, tasks)

    @overrides
    def without_cycle_repair(self) -> Backend:
        scheme = self._manifest.scheme
        tasks = {
            name: replace(task, rules=replace(task.rules, is_acyclic=False))
            for name, task in scheme.tasks.items()
        }
        twin = copy(self)
        vars(twin).update(_manifest=replace(self._manifest, scheme=replace(scheme, tasks=tasks)))
        return twin


class _OnnxScores(decoding.Scores):
    """Past the encoder there is no padding: NULL, ROOT and all the words are nodes in a list."""

    def __init__(
        self, sessions: Sessions, manifest: Manifest, words: WordArrays, inputs: Arrays
    ) -> None:
        self._sessions = sessions
        self._numbers = {task: number for number, task in enumerate(manifest.scheme.tasks)}
        batch, length = words.places.shape
        sentence, word = words.places.nonzero()
        # (batch, transitions): each transition's node. Padding has NULL's, and is masked later.
        self._nodes = numpy.zeros((batch, FIRST_WORD + length), numpy.int64)
        self._nodes[:, :FIRST_WORD] = range(FIRST_WORD)
        self._nodes[sentence, FIRST_WORD + word] = FIRST_WORD + numpy.arange(len(word))
        self._chunk = max(1, _CHUNK_ELEMENTS // ((FIRST_WORD + length) * manifest.step_width))
        self._shared = {
            "places": words.places.T,
            "lengths": words.lengths.clip(1).astype(numpy.int32),
            "real": word * batch + sentence,
            "nodes": self._nodes,
            "kinds": decoding.distance_kinds(length),
        }
        self._shared.update(sessions.run("encoder", {**inputs, **self._shared}))
        self._by_task: dict[str, Arrays] = {}

    def _run(self, task: str, graph: str, **arrays: numpy.ndarray) -> Arrays:
        return self._sessions.run(f"{graph}.{self._numbers[task]}", {**self._of(task), **arrays})

    def _of(self, task: str) -> Arrays:
        """All that is the same at every step."""
        if task not in self._by_task:
            own = self._sessions.run(f"task.{self._numbers[task]}", self._shared)
            self._by_task = {task: {**self._shared, **own}}
        return self._by_task[task]

    @overrides(check_signature=False)
    def tags(self, name: str) -> numpy.ndarray:
        return self._shared[name][self._nodes[:, FIRST_WORD:]]

    @overrides(check_signature=False)
    def frames(self, task: str) -> numpy.ndarray:
        return self._of(task)["frames"][self._nodes[:, FIRST_WORD:]]

    @overrides(check_signature=False)
    def transitions(self, task: str, rows: decoding.Rows) -> numpy.ndarray:
        width = self._nodes.shape[1]
        by_row = {
            "sentence": rows.sentence,
            "word": rows.word,
            "node": self._nodes[rows.sentence, FIRST_WORD + rows.word],
            "chosen": self._nodes[rows.sentence[:, None], rows.chosen],
            "selected": rows.selected(width),
        }
        chunks = (
            {name: array[start : start + self._chunk] for name, array in by_row.items()}
            for start in range(0, len(rows.word), self._chunk)
        )
        scores = numpy.vstack([self._run(task, "step", **chunk)["scores"] for chunk in chunks])
        return scores + self._of(task)["pair_scores"][rows.sentence, rows.word]

    @overrides(check_signature=False)
    def labels(
        self, task: str, sentence: numpy.ndarray, word: numpy.ndarray, predicate: numpy.ndarray
    ) -> numpy.ndarray:
        ends = self._nodes[sentence[:, None], FIRST_WORD + numpy.column_stack([word, predicate])]
        return self._run(task, "labels", ends=ends)["scores"]


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
