"""Runs an exported parser on ONNX Runtime. `plugin/export` writes the graphs."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from typing import cast

from overrides import overrides

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import ROLES, Sentence
from ips_allennlp.runtime import Backend, decoding, missing_tags
from ips_allennlp.runtime.decoding import joint
from ips_allennlp.runtime.exported import Joint, Manifest
from ips_allennlp.runtime.network import JointNetwork, NetworkScores, RunGraph
from ips_allennlp.runtime.onnx._format1 import run_format1
from ips_allennlp.runtime.onnx.embedding import Embedding, usable_cores
from ips_allennlp.runtime.onnx.sessions import Sessions

# Rows are scored in chunks whose first layer has this many numbers, which stay in the CPU's cache.
_CHUNK_ELEMENTS = 2**18


class OnnxBackend(Backend):
    """For IPS."""

    def __init__(
        self,
        manifest: Manifest,
        files: Mapping[str, bytes],
        *,
        int8: bool = False,
        threads: int | None = None,
    ) -> None:
        self.tasks = list(manifest.scheme.tasks)
        self.limits = manifest.limits
        self.has_confidence = manifest.scheme.has_confidence
        self.languages = manifest.scheme.languages
        self.concurrency = threads or usable_cores()
        self.scheme, self._manifest = manifest.scheme, manifest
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
        return decoding.decode(self.scheme, scores, sentences, tasks)

    @overrides
    def without_cycle_repair(self) -> Backend:
        tasks = {
            name: replace(task, rules=replace(task.rules, is_acyclic=False))
            for name, task in self.scheme.tasks.items()
        }
        twin = copy(self)
        twin.scheme = replace(self.scheme, tasks=tasks)
        return twin


class OnnxJointBackend(OnnxBackend):
    @property
    def _joint(self) -> Joint:
        return cast(Joint, self._manifest.joint)

    @overrides
    def missing_tags(self, sentence: Sentence) -> list[str]:
        return missing_tags(self._manifest.needed_tags, *self._joint.reading.tags(sentence))

    @overrides
    def parse(self, sentences: list[Sentence], tasks: Sequence[Sequence[str]]) -> list[Sentence]:
        own, run = self._joint, self._sessions.run
        inputs, tags = list(map(own.reading.input_of, sentences)), map(own.reading.tags, sentences)
        shown = [Sentence(one.tokens, *next(tags)) for one in sentences]
        words = self.embedding.arrays(shown)
        words["marks"] = joint.mark_numbers(inputs, words["places"].shape[1], ROLES in self.tasks)
        network = JointNetwork(run, run("encoder", words))
        return joint.decode(self.scheme, own.inventory, own.beam, network, sentences, inputs, tasks)

    @overrides
    def without_cycle_repair(self) -> Backend:
        raise InputError("only IPS models choose an order")


def backend_for(manifest: Manifest) -> type[OnnxBackend]:
    return OnnxBackend if manifest.joint is None else OnnxJointBackend
