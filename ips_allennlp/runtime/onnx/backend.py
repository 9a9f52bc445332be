"""Runs an exported IPS model on ONNX Runtime. `plugin/export` writes the graphs."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import partial

from overrides import overrides

from ips_allennlp.core.graph import Sentence
from ips_allennlp.runtime import Backend, decoding, missing_tags
from ips_allennlp.runtime.exported import Manifest
from ips_allennlp.runtime.network import NetworkScores, RunGraph
from ips_allennlp.runtime.onnx._format1 import run_format1
from ips_allennlp.runtime.onnx.embedding import Embedding, usable_cores
from ips_allennlp.runtime.onnx.sessions import Sessions

# Rows are scored in chunks whose first layer has this many numbers, which stay in the CPU's cache.
_CHUNK_ELEMENTS = 2**18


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
        self.concurrency = threads or usable_cores()
        self._manifest = manifest
        self._sessions = Sessions(files, int8 or manifest.is_for_integers)
        self.embedding = Embedding(manifest, self._sessions, self.concurrency)
        self._sessions.load("encoder")

    @overrides
    def missing_tags(self, sentence: Sentence) -> list[str]:
        return missing_tags(self._manifest.needed_tags, sentence.lemmas, sentence.pos)

    @overrides
    def parse(self, sentences: list[Sentence], tasks: Sequence[Sequence[str]]) -> list[Sentence]:
        words = self.embedding.arrays(sentences)
        words["kinds"] = decoding.distance_kinds(words["places"].shape[1])
        run: RunGraph = self._sessions.run
        if self._manifest.format_version == 1:
            run = partial(run_format1, run)
        scores = NetworkScores(
            run,
            words | run("encoder", words),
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
