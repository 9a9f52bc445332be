"""Traces each graph of a model, on a small batch that has padding and arcs."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial

import onnx
import torch
from allennlp.modules.seq2seq_encoders import PytorchSeq2SeqWrapper
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from ips_allennlp import entities
from ips_allennlp.core.errors import ArchiveError
from ips_allennlp.core.graph import Sentence
from ips_allennlp.plugin.coreference.model import CoreferenceModel
from ips_allennlp.plugin.export._builder import Stored
from ips_allennlp.plugin.export._checking import trial_windows
from ips_allennlp.plugin.export._tracing import traced
from ips_allennlp.plugin.ips.model import IpsParser
from ips_allennlp.plugin.joint.model import JointParser
from ips_allennlp.plugin.modules.graphs import input_names
from ips_allennlp.runtime import Input, WordIndexer, decoding
from ips_allennlp.runtime.decoding import joint

_SENTENCES = [Sentence(("Old", "dogs", "bark", "less", ".")), Sentence(("Stop", "it"))]
_ROWS = {
    "sentence": [0, 0, 1],
    "word": [0, 3, 1],
    "predicate": [1, 2, 0],
    "chosen": [[1, 3], [4, 2], [2, 1]],
    "senses": [[0, 0]] * 3,
}


def parser_graphs(
    model: IpsParser, inputs: Sequence[Input], vectors: Sequence[str], weights: Mapping[str, Stored]
) -> dict[str, onnx.ModelProto]:
    """`vectors` names the embedders that are graphs of their own."""

    def encoder(places: Tensor, lengths: Tensor, **own: Tensor) -> dict[str, Tensor]:
        with _traceable_lstms(model):
            embedded = _embedded(model.embedder, places, own)
            return model.shared_outputs(model.contextualize(embedded, lengths))

    given = _example(model.embedder, _SENTENCES, inputs, vectors)
    graphs = {"encoder": traced(model, encoder, given, weights)}

    known = {name: torch.tensor(rows) for name, rows in _ROWS.items()}
    known["kinds"] = torch.tensor(decoding.distance_kinds(given["places"].size(1)))
    known["selected"] = torch.zeros(len(known["word"]), known["kinds"].size(1), dtype=torch.bool)
    with torch.no_grad():
        known.update(encoder(**given))
        for name, graph in model.graphs().items():
            example = {own: known[own].clone() for own in input_names(graph)}
            graphs[name] = traced(model, graph, example, weights)
            known.update(graph(**example))
    return graphs


def joint_graphs(
    model: JointParser,
    inputs: Sequence[Input],
    vectors: Sequence[str],
    weights: Mapping[str, Stored],
) -> dict[str, onnx.ModelProto]:
    def encoder(places: Tensor, lengths: Tensor, marks: Tensor, **own: Tensor) -> dict[str, Tensor]:
        with _traceable_lstms(model):
            embedded = _embedded(model.embedder, places, own)
            return model.shared_outputs(model.contextualize(embedded, lengths, marks))

    given = _example(model.embedder, _SENTENCES, inputs, vectors)
    given["marks"] = torch.zeros_like(given["places"])
    graphs = {"encoder": traced(model, encoder, given, weights)}

    with torch.no_grad():
        known = {name: torch.tensor(rows) for name, rows in _ROWS.items()} | encoder(**given)
    rows, items = len(known["word"]), known["items"]
    for name, width in (("use", ()), ("label", ()), ("features", [joint.WORDS + joint.FACTS])):
        known[name] = torch.zeros(rows, *width, dtype=torch.long)
    known["ends"], known["terms"] = (items[:rows].repeat(1, count) for count in (2, 3))
    known["hidden"] = torch.zeros(rows, model.network.state.out_features)
    known |= dict.fromkeys(("states", *joint.STACKS), known["empty_buffer"].repeat(rows, 1))
    for name, graph in model.graphs().items():
        pushed = known["action_vectors"] if name == "push_history" else items
        known["pushed"] = pushed[:rows]
        example = {own: known[own].clone() for own in input_names(graph)}
        graphs[name] = traced(model, graph, example, weights)
    return graphs


def coreference_graphs(
    model: CoreferenceModel,
    inputs: Sequence[Input],
    vectors: Sequence[str],
    weights: Mapping[str, Stored],
) -> dict[str, onnx.ModelProto]:
    def encoder(places: Tensor, **own: Tensor) -> dict[str, Tensor]:
        others = {name: own.pop(name) for name in arrays}
        with _traceable_lstms(model):
            return model.scores(_embedded(model.embedder, places, own), **others)

    windows = trial_windows()
    given = _example(model.embedder, [Sentence(one.tokens) for one in windows], inputs, vectors)
    arrays = entities.batched(windows, given["places"].size(1))
    given.update({name: torch.tensor(array) for name, array in arrays.items()})
    return {"encoder": traced(model, encoder, given, weights)}


def _example(
    embedder: nn.Module,
    sentences: Sequence[Sentence],
    inputs: Sequence[Input],
    vectors: Sequence[str],
) -> dict[str, Tensor]:
    lengths, places, numbers = WordIndexer(inputs, False).arrays(sentences)
    given = {"places": torch.tensor(places), "lengths": torch.tensor(lengths)}
    given.update({f"input.{name}": torch.tensor(own) for name, own in numbers.items()})
    for name in vectors:
        width = getattr(embedder, f"token_embedder_{name}").get_output_dim()
        given[f"input.{name}"] = torch.zeros(*places.shape, width)
    return given


def _embedded(embedder: nn.Module, places: Tensor, inputs: Mapping[str, Tensor]) -> Tensor:
    """An `input.NAME` has a row for each distinct word, or else is a transformer's vectors."""
    parts = []  # each (batch, words, embedding)
    for name, own in sorted(inputs.items()):
        part = getattr(embedder, name.replace("input.", "token_embedder_", 1))
        parts.append(own if own.is_floating_point() else part(own[None])[0][places])
    return torch.cat(parts, 2)


@contextmanager
def _traceable_lstms(model: nn.Module) -> Iterator[None]:
    """AllenNLP's wrapper reads the lengths into Python, where a trace would take them as fixed."""
    wrappers = [one for one in model.modules() if isinstance(one, PytorchSeq2SeqWrapper)]
    if any(wrapper.stateful for wrapper in wrappers):
        raise ArchiveError("the runtime has no encoder that keeps its state between batches")
    try:
        for wrapper in wrappers:
            vars(wrapper)["forward"] = partial(_recurrent, wrapper.get_submodule("_module"))
        yield
    finally:
        for wrapper in wrappers:
            del vars(wrapper)["forward"]


def _recurrent(network: nn.Module, inputs: Tensor, mask: Tensor) -> Tensor:
    """(batch, words, input) -> (batch, words, output)"""
    packed = pack_padded_sequence(inputs, mask.sum(1), batch_first=True, enforce_sorted=False)
    return pad_packed_sequence(network(packed)[0], batch_first=True)[0]
