"""Runs an exported IPS model on ONNX Runtime. `plugin/export` writes the graphs."""

import os
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Protocol

import numpy
from overrides import overrides

from ips_allennlp.core.graph import Sentence
from ips_allennlp.runtime import Backend, WordIndexer, decoding, missing_tags
from ips_allennlp.runtime.exported import Manifest
from ips_allennlp.runtime.network import Arrays, NetworkScores, RunGraph
from ips_allennlp.runtime.onnx._format1 import run_format1
from ips_allennlp.runtime.onnx._pieces import PieceEncoder
from ips_allennlp.runtime.onnx._sessions import Sessions

# Rows are scored in chunks whose first layer has this many numbers, which stay in the CPU's cache.
_CHUNK_ELEMENTS = 2**17


class Transformer(Protocol):
    def vectors(self, sentences: Sequence[Sequence[str]]) -> numpy.ndarray:
        """(batch, words, width)"""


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
        self.languages = manifest.scheme.languages
        self.concurrency = threads or _usable_cores()
        self._manifest = manifest
        self._indexer = WordIndexer(manifest.inputs, manifest.normalizes)
        self._sessions = Sessions(files, int8 or manifest.is_for_integers)
        self.transformers: dict[str, Transformer] = {
            pieces.name: PieceEncoder(pieces, f"transformer.{number}", self._sessions)
            for number, pieces in enumerate(manifest.pieces)
        }
        for adapter in manifest.adapters:
            # Only a model with an adapter pays for these imports.
            from ips_allennlp.runtime.onnx._adapted import AdaptedEncoder

            encoder = AdaptedEncoder(adapter, self._sessions, self.concurrency)
            self.transformers[adapter.name] = encoder
        self._sessions.load("encoder")

    @overrides
    def missing_tags(self, sentence: Sentence) -> list[str]:
        return missing_tags(self._manifest.needed_tags, sentence.lemmas, sentence.pos)

    @overrides
    def parse(self, sentences: list[Sentence], tasks: Sequence[Sequence[str]]) -> list[Sentence]:
        words = self._indexer.arrays(sentences)
        inputs: Arrays = dict(words.numbers)
        for name, transformer in self.transformers.items():
            spelled = [list(map(self._indexer.spell, one.tokens or "_")) for one in sentences]
            inputs[name] = transformer.vectors(spelled)
        inputs = {f"input.{name}": array for name, array in inputs.items()}
        shared = {"lengths": words.lengths, "kinds": decoding.distance_kinds(words.places.shape[1])}
        run: RunGraph = self._sessions.run
        if self._manifest.format_version == 1:
            run = partial(run_format1, run)
        scores = NetworkScores(
            run,
            {**shared, **run("encoder", {**inputs, **shared, "places": words.places})},
            {task: number for number, task in enumerate(self.tasks)},
            _CHUNK_ELEMENTS // self._manifest.step_width,
        )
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


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
