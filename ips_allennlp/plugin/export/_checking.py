"""Compares an exported model with its original, to catch a setting that changes a part."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy
import torch

from ips_allennlp.core.errors import ArchiveError
from ips_allennlp.core.graph import Sentence
from ips_allennlp.plugin.backend import TorchBackend
from ips_allennlp.plugin.ips.model import IpsParser
from ips_allennlp.plugin.modules.adapted_transformer import AdaptedTransformer
from ips_allennlp.plugin.readers import CorpusReader
from ips_allennlp.runtime import NO_PIECE
from ips_allennlp.runtime.onnx.backend import OnnxBackend, Transformer

TRIAL = [
    text.split()
    for text in (
        "The nurse wants to fix the lamp .",
        "“ Unquestionably , ” she said , “ it is n’t Al ’s job to sell 3,000 zygomorphic "
        "tulips . ”",
        "Stop",
        "Prices rose and fell in the markets that we studied last year .",
    )
]
# Integers move RoBERTa's vectors by about a twentieth of their spread.
_MOST_ROUNDING = 0.2


def check(exported: OnnxBackend, model: IpsParser, reader: CorpusReader) -> None:
    """One sentence may differ by a tie."""
    for name, rounded in exported.transformers.items():
        if isinstance(own := getattr(model.embedder, f"token_embedder_{name}"), AdaptedTransformer):
            exported.transformers[name] = _Exact(own, reader.token_indexers[name], rounded)
    sentences = [Sentence(tuple(words)) for words in TRIAL]
    tasks = [exported.tasks] * len(sentences)
    parses = (one.parse(sentences, tasks) for one in (exported, TorchBackend(model, reader)))
    if sum(not _are_alike(*pair) for pair in zip(*parses, strict=True)) > 1:
        raise ArchiveError("it has a setting that the runtime lacks, for their parses differ")


def pieces_of(indexer: Any, sentences: Sequence[Sequence[str]]) -> torch.Tensor:
    """(batch, words, pieces a word)"""
    rows = [torch.tensor(list(map(indexer.pieces.of, words))) for words in sentences]
    return torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=NO_PIECE)


@dataclass(frozen=True)
class _Exact:
    """Checks a rounded transformer, and gives torch's vectors, so that the rest must be equal."""

    embedder: AdaptedTransformer
    indexer: Any
    rounded: Transformer

    def vectors(self, sentences: Sequence[Sequence[str]]) -> numpy.ndarray:
        pieces = pieces_of(self.indexer, sentences)
        with torch.no_grad():
            exact = self.embedder(pieces).numpy()
        words = exact[(pieces != NO_PIECE).any(2).numpy()]
        error = numpy.linalg.norm(self.rounded.vectors(sentences) - exact)
        if not error <= _MOST_ROUNDING * numpy.linalg.norm(words - words.mean(0)):
            raise ArchiveError("its transformer gives other vectors in integers")
        return exact


def _are_alike(*pair: Sentence) -> bool:
    ours, theirs = ([edge for graph in one.graphs.values() for edge in graph.edges] for one in pair)
    return len(ours) == len(theirs) and all(
        one[:3] == other[:3] and abs((one.probability or 0) - (other.probability or 0)) < 0.01
        for one, other in zip(ours, theirs, strict=True)
    )
