"""Adds an exported model's adapter to its base, once, and keeps the result in the cache.

Linear layers become integers. Each row of their input is rounded by its own scale, so that a
sentence's result does not depend on its batch. `plugin/export/_adapter.py` writes the graph that
reads these weights.
"""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from ips_allennlp.models import bases
from ips_allennlp.models.cache import cache_folder, caching
from ips_allennlp.runtime.exported import FOLDER, WEIGHTS, Adapter
from ips_allennlp.runtime.network import Arrays

# Our name for a part of a layer, and its name in the published weights.
LINEAR_PARTS = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "attended": "attention.output.dense",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
}
NORM_PARTS = {"attention_norm": "attention.output.LayerNorm", "output_norm": "output.LayerNorm"}
TABLES = ("word_embeddings", "position_embeddings")

# Seven bits, since products of eight overflow on CPUs without VNNI.
LARGEST_INTEGER = 63
# A layer with fewer inputs spends more on rounding them than it saves.
NARROWEST_ROUNDED = 128
# It is part of a cached file's name. Raise it when the same adapter gives another file.
_VERSION = 1


def base_reader(published: Any) -> Callable[[str], Any]:
    """Gives the tensors of a base's open weights file, by the names of our own modules."""
    prefix = "" if "embeddings.LayerNorm.bias" in set(published.keys()) else "roberta."

    def tensor(name: str) -> Any:
        if name.startswith("layers."):
            _, number, part, kind = name.split(".")
            name = f"encoder.layer.{number}.{(LINEAR_PARTS | NORM_PARTS)[part]}.{kind}"
        return published.get_tensor(prefix + name)

    return tensor


def merged_path(adapter: Adapter, files: Mapping[str, bytes]) -> Path:
    """Where the cache has it, or will. The name tells all that it is made from."""
    digest = hashlib.sha256(repr((_VERSION, adapter)).encode())
    for name in (WEIGHTS, f"{FOLDER}{adapter.learnt_graph}.onnx"):
        digest.update(files[name])
    return cache_folder() / f"{digest.hexdigest()[:32]}.safetensors"


def opened(path: Path) -> Any:
    """None for a file that is missing or cut short."""
    try:
        return safe_open(path, "np")
    except (OSError, SafetensorError):
        return None


def write_merged(adapter: Adapter, learnt: Arrays, path: Path) -> None:
    # The cache is claimed first, so that nothing is fetched for a folder that cannot be written.
    with caching(path.name) as temporary:
        tokenizer = adapter.base.file(bases.TOKENIZER).read_text("utf-8")
        with safe_open(adapter.base.file(bases.WEIGHTS), "np") as published:
            tensors = dict(_merged(base_reader(published), learnt, adapter))
        temporary.write_bytes(save(tensors, {"tokenizer": tokenizer}))


def _merged(
    published: Callable[[str], Any], learnt: Arrays, adapter: Adapter
) -> Iterator[tuple[str, numpy.ndarray]]:
    def base(name: str) -> numpy.ndarray:
        return published(name).astype(numpy.float32, copy=False)

    words, positions = (f"embeddings.{table}.weight" for table in TABLES)
    yield TABLES[0], published(words).astype(numpy.float16)
    kind = base("embeddings.token_type_embeddings.weight")[0]
    yield TABLES[1], base(positions)[adapter.first_position :] + kind
    layers = [f"layers.{number}" for number in range(adapter.layers)]
    for norm in (
        "embeddings.LayerNorm",
        *(f"{one}.{part}" for one in layers for part in NORM_PARTS),
    ):
        yield from ((name, base(name)) for name in (f"{norm}.weight", f"{norm}.bias"))
    for name in (f"{layer}.{part}" for layer in layers for part in LINEAR_PARTS):
        weight = base(f"{name}.weight")  # (outputs, inputs)
        if f"{name}.up" in learnt:
            weight = weight + learnt[f"{name}.up"] @ learnt[f"{name}.down"]  # W + B A
        # The graph gives the layer (x - centre) / spread.
        yield f"{name}.bias", base(f"{name}.bias") + weight @ learnt[f"{name}.centre"]
        weight = weight * learnt[f"{name}.spread"]
        scale = numpy.maximum(abs(weight).max(1), 1e-12) / LARGEST_INTEGER  # (outputs,)
        yield f"{name}.scale", scale
        yield f"{name}.weight", (weight.T / scale).round().astype(numpy.int8, order="C")
