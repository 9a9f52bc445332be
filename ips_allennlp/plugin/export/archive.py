"""Puts an exported model together, and checks it against the original."""

import gzip
import io
import json
import os
import struct
import tarfile
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
import onnx
import torch

from ips_allennlp.core.errors import ArchiveError
from ips_allennlp.core.files import replacing
from ips_allennlp.models.record import RECORD, Record
from ips_allennlp.plugin.archives import load_stored, unpacked
from ips_allennlp.plugin.coreference.model import CoreferenceModel
from ips_allennlp.plugin.export._adapter import export_adapter
from ips_allennlp.plugin.export._builder import Stored
from ips_allennlp.plugin.export._checking import TRIAL, check_coreference, check_parser, pieces_of
from ips_allennlp.plugin.export._folding import with_rounded_lstms
from ips_allennlp.plugin.export._graphs import coreference_graphs, joint_graphs, parser_graphs
from ips_allennlp.plugin.export._int8 import quantized
from ips_allennlp.plugin.export._transformer import TRANSFORMER, Config, export_transformer
from ips_allennlp.plugin.ips.model import IpsParser
from ips_allennlp.plugin.joint.model import JointParser
from ips_allennlp.plugin.modules import read_weights
from ips_allennlp.plugin.modules.adapted_transformer import AdaptedTransformer
from ips_allennlp.plugin.modules.bilstm import PaddedBiLstm
from ips_allennlp.plugin.modules.parser_model import StoredModel
from ips_allennlp.plugin.readers import describe_input
from ips_allennlp.plugin.readers.indexers import WordPiecesIndexer
from ips_allennlp.runtime.decoding import Scheme
from ips_allennlp.runtime.exported import (
    FOLDER,
    FORMAT_VERSION,
    MANIFEST,
    WEIGHTS,
    Joint,
    Manifest,
    Pieces,
)
from ips_allennlp.runtime.onnx.backend import backend_for
from ips_allennlp.runtime.onnx.coreference import OnnxCoreference

_EXPORTED = (IpsParser, JointParser, CoreferenceModel)


def write_exported(archive: str | os.PathLike[str], path: str | os.PathLike[str]) -> None:
    model: Any
    model, reader = load_stored(archive, StoredModel)
    try:
        if type(model) not in _EXPORTED:
            raise ArchiveError(f"the runtime has no model like this, a {type(model).__name__}")
        with unpacked(archive) as folder:
            files, weights = _members(folder)
        config = json.loads(files["config.json"])["model"]
        manifest, runtime = _runtime(model, reader, config, weights, files[WEIGHTS])
        exact = replace(manifest, is_for_integers=False)
        if isinstance(model, CoreferenceModel):
            check_coreference(OnnxCoreference(exact, runtime | files), model, reader)
        else:
            check_parser(backend_for(exact)(exact, runtime | files), model, reader)
    except ArchiveError as error:
        cause = f"cannot be exported: {error.cause}. It still parses through torch"
        raise ArchiveError(cause, os.fspath(archive)) from None
    members = {MANIFEST: msgspec.json.encode(manifest), **runtime, **files}
    with replacing(path) as temporary, open(temporary, "wb") as stream:
        _write_tar(members, stream)


def replace_record(path: str | os.PathLike[str], record: Record) -> None:
    with tarfile.open(path) as archive:
        members = {one.name: own.read() for one in archive if (own := archive.extractfile(one))}
    with replacing(path) as temporary, open(temporary, "wb") as stream:
        _write_tar({**members, RECORD: record.encoded()}, stream)


def _members(folder: Path) -> tuple[dict[str, bytes], dict[str, Stored]]:
    """What an archive holds, and where each tensor lies in its weights file."""
    is_run = not (folder / WEIGHTS).exists()
    if is_run and (folder / "model.tar.gz").exists():
        with unpacked(folder / "model.tar.gz") as inner:
            return _members(inner)
    patterns = ("config.json", "meta.json", RECORD, "vocabulary/**/*") if is_run else ("**/*",)
    paths = [
        path for pattern in patterns for path in sorted(folder.glob(pattern)) if path.is_file()
    ]
    names = {path.relative_to(folder).as_posix(): path for path in paths}
    files = {name: path.read_bytes() for name, path in names.items() if not name.startswith(FOLDER)}
    tensors = read_weights(folder / ("best.th" if is_run else WEIGHTS), expand=False)
    files[WEIGHTS], weights = _laid_out(tensors)
    return files, weights


def _laid_out(tensors: dict[str, torch.Tensor]) -> tuple[bytes, dict[str, Stored]]:
    """Torch's file is a zip without compression, which numbers the tensors in their order."""
    tensors = {
        name: (tensor.float() if tensor.dtype == torch.bfloat16 else tensor).contiguous().clone()
        for name, tensor in tensors.items()
    }
    stream = io.BytesIO()
    torch.save(tensors, stream)
    content = stream.getvalue()
    entries = {one.filename.split("/", 1)[1]: one for one in zipfile.ZipFile(stream).infolist()}
    weights = {}
    for number, (name, tensor) in enumerate(tensors.items()):
        entry = entries[f"data/{number}"]
        # A zip entry's data follows 30 bytes that end with the lengths of two more fields.
        offset = entry.header_offset + 30
        offset += sum(struct.unpack_from("<HH", content, offset - 4))
        weights[name] = Stored(tensor.numpy().dtype, tuple(tensor.shape), offset, entry.file_size)
    return content, weights


def _runtime(
    model: IpsParser | JointParser | CoreferenceModel,
    reader: Any,
    config: Config,
    weights: dict[str, Stored],
    weights_file: bytes,
) -> tuple[Manifest, dict[str, bytes]]:
    embedders = config["text_field_embedder"]["token_embedders"]
    graphs: dict[str, onnx.ModelProto] = {}
    files: dict[str, bytes] = {}
    inputs = []
    pieces: list[Pieces] = []
    adapters, whole_graphs = [], {}
    for name, indexer in reader.token_indexers.items():
        embedder = getattr(model.embedder, f"token_embedder_{name}")
        if isinstance(embedder, AdaptedTransformer) and isinstance(indexer, WordPiecesIndexer):
            adapter, both = export_adapter(name, embedder, pieces_of(indexer, TRIAL), weights)
            adapters.append(adapter)
            whole_graphs.update(both)
        elif isinstance(embedders[name], dict) and embedders[name].get("type") == TRANSFORMER:
            key = f"transformer.{len(pieces)}"
            own, graphs[key], tokenizer = export_transformer(
                name, embedders[name], model, indexer, weights
            )
            files[f"{FOLDER}{key}.json"] = tokenizer.encode()
            pieces.append(own)
        elif described := describe_input(name, indexer, model.vocab):
            inputs.append(described)
        else:
            raise ArchiveError(
                f"the runtime has no indexer like '{name}', a {type(indexer).__name__}"
            )
    vectors = [one.name for one in pieces] + [one.name for one in adapters]
    step_width, joint = 0, None
    if isinstance(model, IpsParser):
        graphs.update(parser_graphs(model, inputs, vectors, weights))
        step_width = model.head(model.tasks[0]).selector.mlp.width
    elif isinstance(model, JointParser):
        graphs.update(joint_graphs(model, inputs, vectors, weights))
        joint = Joint(model.inventory, reader.reading, model.beam)
    else:
        graphs.update(coreference_graphs(model, inputs, vectors, weights))
    encoder: Any = model.encoder
    bounds = encoder.input_bounds if isinstance(encoder, PaddedBiLstm) else []
    known: dict[str, float] = {}
    if bounds and isinstance(model, IpsParser) and model.label_encoder is None:
        largest = max(encoder.output_bound, model.null_and_root.abs().max().item())
        known = dict.fromkeys(("candidates", "for_labels"), largest)
    for name, graph in list(graphs.items()):
        graphs[f"{name}.int8"] = quantized(graph, bounds if name == "encoder" else (), known)
    if bounds:
        graphs["encoder.int8"] = with_rounded_lstms(graphs["encoder.int8"], weights_file)
    for name, graph in (graphs | whole_graphs).items():
        files[f"{FOLDER}{name}.onnx"] = graph.SerializeToString()
    manifest = Manifest(
        FORMAT_VERSION if joint else 2,
        Scheme({}, {}) if isinstance(model, CoreferenceModel) else model.scheme(),
        tuple(inputs),
        tuple(pieces),
        reader.normalizes,
        tuple(reader.needed_tags(model.vocab)),
        reader.limits,
        step_width=step_width,
        adapters=tuple(adapters),
        is_for_integers=bool(bounds),
        finds_entities=isinstance(model, CoreferenceModel),
        joint=joint,
    )
    return manifest, files


def _write_tar(members: dict[str, bytes], stream: Any) -> None:
    # Weights hardly shrink, and unpacking them would slow every start.
    with (
        gzip.GzipFile("", "wb", compresslevel=0, fileobj=stream, mtime=0) as packed,
        tarfile.open(fileobj=packed, mode="w|") as archive,
    ):
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
