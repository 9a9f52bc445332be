"""The graph that all tasks share: embedders, encoders and taggers."""

from collections.abc import Collection, Mapping
from typing import Any

from onnx import TensorProto

from ips_allennlp.errors import ArchiveError
from ips_allennlp.export._builder import FLOAT, INT64, Builder

Config = Mapping[str, Any]

TRANSFORMER = "pretrained_transformer_mismatched"
_TAGGERS = {"pos": "pos_tagger", "lemmas": "lemmatizer", "upos": "upos_tagger"}


def kind_of(config: Config | str, default: str = "") -> str:
    """AllenNLP lets a component's name stand for its whole config."""
    return config if isinstance(config, str) else str(config.get("type", default))


def unsupported(part: str, kind: str) -> ArchiveError:
    return ArchiveError(f"the runtime has no {part} of type '{kind}'")


def build_encoder(graph: Builder, model: Config, tags: Collection[str]) -> None:
    """Gives `hidden` and `for_labels` as (nodes, encoding), and each tagger's best classes."""
    embedded = _embedded(graph, model["text_field_embedder"]["token_embedders"])
    encoding = graph.shape("null_and_root")[1]

    def by_node(name: str, first_nodes: str) -> str:
        lengths = graph.input("lengths", TensorProto.INT32, None)
        states = graph.op("Flatten", _encoded(graph, model[name], name, embedded, lengths), axis=2)
        words = graph.op("Gather", states, graph.input("real", INT64, None))
        return graph.op("Concat", first_nodes, words, axis=0)

    hidden = for_labels = by_node("encoder", graph.weight("null_and_root"))
    graph.output("hidden", hidden)
    if model.get("label_encoder"):
        encoding = graph.shape("heads.0.labeller.mlp.first.pair.weight")[1] // 2
        for_labels = by_node("label_encoder", graph.op("ConstantOfShape", [2, encoding]))
        graph.output("for_labels", for_labels)
    if kind_of(model["state_encoder"]) == "row_lstm":
        graph.output("embedded", embedded)
    if tags:
        layers = [f"{_TAGGERS[name]}._layers" for name in tags]
        firsts = graph.linears(for_labels, [f"{layer}.0" for layer in layers])
        for name, layer, first in zip(tags, layers, firsts, strict=True):
            scores = graph.linear(graph.op("LeakyRelu", first, alpha=0.1), f"{layer}.2")
            graph.output(name, graph.op("ArgMax", scores, axis=1, keepdims=0), INT64)


def _embedded(graph: Builder, embedders: Mapping[str, Config]) -> str:
    """u(w) in the paper: (words, batch, embedding)"""
    parts = []
    for name in sorted(embedders):
        if kind_of(embedders[name]) == TRANSFORMER:
            parts.append(graph.input(f"input.{name}", FLOAT, None, None, None))
        else:
            prefix = f"embedder.token_embedder_{name}"
            table = _distinct_words(graph, embedders[name], prefix, f"input.{name}")
            parts.append(graph.op("Gather", table, graph.input("places", INT64, None, None)))
    return graph.op("Concat", *parts, axis=2)


def _distinct_words(graph: Builder, config: Config, prefix: str, name: str) -> str:
    """(distinct words, embedding)"""
    kind = kind_of(config, "embedding")
    if kind == "word_dropout":
        return _distinct_words(graph, config["embedder"], f"{prefix}._embedder", name)
    if kind == "embedding":
        vectors = graph.weight(f"{prefix}.weight", graph.input(name, INT64, None))
        is_projected = f"{prefix}._projection.weight" in graph.weights
        return graph.linear(vectors, f"{prefix}._projection") if is_projected else vectors
    if kind == "word_ends_cnn":
        return _characters(graph, prefix, graph.input(name, INT64, None, None))
    raise unsupported("embedder", kind)


def _characters(graph: Builder, prefix: str, characters: str) -> str:
    """(distinct words, width) -> (distinct words, output)"""
    inputs, size = (
        graph.shape(f"{prefix}._filters.weight")[1],
        graph.shape(f"{prefix}._embedding.weight")[1],
    )
    kernel = inputs // size
    # `kernel` times (distinct words, windows, 1)
    columns = graph.op("Unsqueeze", characters, [2])
    shifted = [
        graph.op("Slice", columns, [shift], [shift + 1 - kernel or 2**31], [1])
        for shift in range(kernel)
    ]
    windows = graph.op(
        "Gather", graph.weight(f"{prefix}._embedding.weight"), graph.op("Concat", *shifted, axis=2)
    )
    features = graph.linear(graph.op("Reshape", windows, [0, 0, inputs]), f"{prefix}._filters")
    # A window counts if its second character is real. The ReLU commutes with the maximum.
    is_real = graph.op("Cast", graph.op("Greater", shifted[1], 0), to=FLOAT)
    pooled = graph.op("ReduceMax", graph.op("Mul", features, is_real), axes=[1], keepdims=0)
    return graph.op("Mul", graph.op("Relu", pooled), 0.5)


def _encoded(graph: Builder, config: Config, prefix: str, inputs: str, lengths: str) -> str:
    """(words, batch, input) -> (words, batch, encoding)"""
    kind = kind_of(config)
    if kind == "compose":
        for number, inner in enumerate(config["encoders"]):
            inputs = _encoded(graph, inner, f"{prefix}.encoder{number}", inputs, lengths)
    elif kind == "padded_bilstm":
        for layer in range(config.get("num_layers", 1)):
            outputs = padded_bilstm_layer(graph, prefix, layer, inputs, lengths)
            inputs = (
                graph.op("Add", inputs, outputs) if layer and config.get("residual") else outputs
            )
    elif kind == "lstm" and not config.get("stateful"):
        for layer in range(config.get("num_layers", 1)):
            endings = ("", "_reverse") if config.get("bidirectional") else ("",)
            inputs = graph.lstm(
                inputs, lengths, [f"{prefix}._module.{{}}_l{layer}{one}" for one in endings]
            )
    elif kind != "pass_through":
        raise unsupported("encoder", kind)
    return inputs


def padded_bilstm_layer(graph: Builder, prefix: str, layer: int, inputs: str, lengths: str) -> str:
    names = [f"{prefix}.{side}.{layer}.{{}}_l0" for side in ("_forwards", "_backwards")]
    return graph.lstm(inputs, lengths, names)
