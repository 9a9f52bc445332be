"""Compares an exported model with its original, to catch a setting that changes a part."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy
import torch

from ips_allennlp.core.errors import ArchiveError
from ips_allennlp.core.graph import Edge, Sentence
from ips_allennlp.entities import Window, WindowMaker
from ips_allennlp.plugin.backend import TorchBackend
from ips_allennlp.plugin.coreference.backend import TorchCoreference
from ips_allennlp.plugin.coreference.model import CoreferenceModel
from ips_allennlp.plugin.modules.adapted_transformer import AdaptedTransformer
from ips_allennlp.plugin.modules.parser_model import ParserModel
from ips_allennlp.plugin.readers import CorpusReader
from ips_allennlp.propositions import Tree
from ips_allennlp.runtime import NO_PIECE
from ips_allennlp.runtime.onnx.backend import OnnxBackend
from ips_allennlp.runtime.onnx.coreference import OnnxCoreference
from ips_allennlp.runtime.onnx.embedding import Transformer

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


def check_parser(exported: OnnxBackend, model: ParserModel, reader: CorpusReader) -> None:
    """One sentence may differ by a tie."""
    _use_exact_vectors(exported.embedding.transformers, model, reader)
    sentences = [Sentence(tuple(words)) for words in TRIAL]
    tasks = [exported.tasks] * len(sentences)
    parses = (one.parse(sentences, tasks) for one in (exported, TorchBackend(model, reader)))
    if sum(not _are_alike(*pair) for pair in zip(*parses, strict=True)) > 1:
        raise ArchiveError("it has a setting that the runtime lacks, for their parses differ")


def check_coreference(exported: OnnxCoreference, model: CoreferenceModel, reader: Any) -> None:
    _use_exact_vectors(exported.embedding.transformers, model, reader)
    windows = trial_windows()
    scores = (one.scores(windows) for one in (exported, TorchCoreference(model, reader)))
    for ours, theirs in zip(*scores, strict=True):
        if not all(numpy.allclose(ours[name], theirs[name], atol=0.01) for name in theirs):
            raise ArchiveError("it has a setting that the runtime lacks, for their scores differ")


def trial_windows() -> list[Window]:
    """Every word is tagged as a noun, which makes it a candidate."""
    sentences = (Sentence(tuple(words), pos=("NN",) * len(words)) for words in TRIAL)
    return list(WindowMaker(20).windows(list(map(Tree, sentences))))


def _use_exact_vectors(
    transformers: dict[str, Transformer], model: Any, reader: CorpusReader
) -> None:
    for name, rounded in transformers.items():
        if isinstance(own := getattr(model.embedder, f"token_embedder_{name}"), AdaptedTransformer):
            transformers[name] = _Exact(own, reader.token_indexers[name], rounded)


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
    if len(ours) != len(theirs) or pair[0].transitions != pair[1].transitions:
        return False
    return all(
        one[:3] == other[:3] and abs(_sureness(one) - _sureness(other)) < 0.01
        for one, other in zip(ours, theirs, strict=True)
    )


def _sureness(edge: Edge) -> float:
    """The joint parser's arcs have only a confidence."""
    return edge.probability or edge.confidence or 0
