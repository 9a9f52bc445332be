"""What an exported model's graph `encoder` reads: words as numbers, or a transformer's vectors."""

import os
from collections.abc import Sequence
from typing import Protocol

import numpy

from ips_allennlp.core.graph import Sentence
from ips_allennlp.runtime import WordIndexer
from ips_allennlp.runtime.exported import Manifest
from ips_allennlp.runtime.network import Arrays
from ips_allennlp.runtime.onnx._pieces import PieceEncoder
from ips_allennlp.runtime.onnx.sessions import Sessions


class Transformer(Protocol):
    def vectors(self, sentences: Sequence[Sequence[str]]) -> numpy.ndarray:
        """(batch, words, width)"""


class Embedding:
    def __init__(self, manifest: Manifest, sessions: Sessions, threads: int) -> None:
        self._indexer = WordIndexer(manifest.inputs, manifest.normalizes)
        self.transformers: dict[str, Transformer] = {
            pieces.name: PieceEncoder(pieces, f"transformer.{number}", sessions)
            for number, pieces in enumerate(manifest.pieces)
        }
        for adapter in manifest.adapters:
            # Only a model with an adapter pays for these imports.
            from ips_allennlp.runtime.onnx._adapted import AdaptedEncoder

            self.transformers[adapter.name] = AdaptedEncoder(adapter, sessions, threads)

    def arrays(self, sentences: Sequence[Sentence]) -> Arrays:
        """`lengths`, `places`, and `input.NAME` for each of the model's inputs."""
        words = self._indexer.arrays(sentences)
        inputs: Arrays = dict(words.numbers)
        for name, transformer in self.transformers.items():
            spelled = [list(map(self._indexer.spell, one.tokens or "_")) for one in sentences]
            inputs[name] = transformer.vectors(spelled)
        named = {f"input.{name}": array for name, array in inputs.items()}
        return {**named, "lengths": words.lengths, "places": words.places}


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
