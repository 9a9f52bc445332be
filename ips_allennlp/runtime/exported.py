"""An exported model: a model archive with a `runtime` folder, whose manifest comes first.

The ONNX graphs point into the archive's own weights file, so one copy serves both parsing and
further training. They hold only the weights of integer LSTMs themselves.
"""

import gzip
import os
import tarfile
import zlib
from dataclasses import dataclass

import msgspec

from ips_allennlp.core.errors import ArchiveError
from ips_allennlp.core.limits import Limits
from ips_allennlp.models.bases import Base
from ips_allennlp.runtime._inputs import Input
from ips_allennlp.runtime.decoding import Scheme
from ips_allennlp.runtime.decoding.joint import Inventory, Reading

# Version 3 adds the joint parser. Any other model is still written as version 2.
FORMAT_VERSION = 3
FOLDER = "runtime/"
MANIFEST = FOLDER + "model.json"
WEIGHTS = "weights.th"


@dataclass(frozen=True)
class Pieces:
    """A transformer's input. Each window of at most `window` pieces gets `start` and `end`."""

    name: str
    start: tuple[int, ...]
    end: tuple[int, ...]
    window: int
    is_windowed: bool
    first_only: bool


@dataclass(frozen=True)
class Adapter:
    """The input `name`: low-rank changes to the first `layers` of `base`, without its weights."""

    name: str
    base: Base
    layers: int
    start: int
    end: int
    window: int
    first_position: int

    @property
    def graph(self) -> str:
        return f"adapted.{self.name}"

    @property
    def learnt_graph(self) -> str:
        return f"learnt.{self.name}"


@dataclass(frozen=True)
class Joint:
    """What the joint parser's decoding needs beside the scheme."""

    inventory: Inventory
    reading: Reading
    beam: int


@dataclass(frozen=True)
class _Versioned:
    format_version: int


@dataclass(frozen=True)
class Manifest(_Versioned):
    scheme: Scheme
    inputs: tuple[Input, ...]
    pieces: tuple[Pieces, ...]
    normalizes: bool
    needed_tags: tuple[str, ...]
    limits: Limits
    # The width of the selection MLP's first layer, which sets how many rows are scored at once.
    step_width: int
    adapters: tuple[Adapter, ...] = ()
    # Its graphs in integers do not depend on the batch, so they are always the ones that run.
    is_for_integers: bool = False
    # It is a coreference model, which has only the graph `encoder` and an empty `scheme`.
    finds_entities: bool = False
    joint: Joint | None = None


def read_exported(path: str | os.PathLike[str]) -> tuple[Manifest, dict[str, bytes]] | None:
    """The manifest and the runtime's files by name, or None if this is no exported model."""
    if os.path.isdir(path):
        return None
    try:
        with gzip.open(path) as stream, tarfile.open(fileobj=stream, mode="r:") as archive:
            files: dict[str, bytes] = {}
            for member in archive:
                if not files and member.name != MANIFEST:
                    return None
                is_needed = member.name == WEIGHTS or member.name.startswith(FOLDER)
                if member.isfile() and is_needed and (content := archive.extractfile(member)):
                    files[member.name] = content.read()
            # The checksum is at the very end.
            while stream.read(2**20):
                pass
        return (_manifest(files.pop(MANIFEST), path), files) if files else None
    except FileNotFoundError:
        raise ArchiveError("no such archive", os.fspath(path)) from None
    except (tarfile.TarError, EOFError, zlib.error, OSError, msgspec.DecodeError) as error:
        raise ArchiveError(
            f"the archive is truncated, damaged or no .tar.gz ({error})", os.fspath(path)
        ) from None


def _manifest(content: bytes, path: str | os.PathLike[str]) -> Manifest:
    version = msgspec.json.decode(content, type=_Versioned).format_version
    if version > FORMAT_VERSION:
        raise ArchiveError(
            f"the exported model has format version {version}, but this ips_allennlp reads up to "
            f"{FORMAT_VERSION}; upgrade ips_allennlp",
            os.fspath(path),
        )
    return msgspec.json.decode(content, type=Manifest)
