"""What made a model. Training writes it, and the model's archive holds it."""

import gzip
import os
import tarfile
import zlib
from pathlib import Path
from typing import Any

import msgspec

from ips_allennlp.core.errors import ArchiveError
from ips_allennlp.core.files import replacing

RECORD = "record.json"


class Sitting(msgspec.Struct, omit_defaults=True):
    """The code and the files with which a run began, or went on after an interruption."""

    version: str
    # None if the package is not in a checkout.
    commit: str | None
    has_uncommitted_changes: bool
    # The SHA-256 of each file, by its name in the config.
    inputs: dict[str, str]


class Record(msgspec.Struct, omit_defaults=True):
    config: dict[str, Any] = {}
    # A recovered run adds one if its code or its files have changed.
    sittings: list[Sitting] = []
    # The records of the archives and runs among the inputs.
    started_from: dict[str, "Record"] = {}
    # In percent. A run that was cut short has none.
    scores: dict[str, float] = {}

    def encoded(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self)) + b"\n"

    def write(self, path: Path) -> None:
        with replacing(path) as temporary:
            Path(temporary).write_bytes(self.encoded())


def read_record(model: str | os.PathLike[str]) -> Record | None:
    """From an archive, or from a folder. None if it has none."""
    try:
        content = _content(Path(model))
        return None if content is None else msgspec.json.decode(content, type=Record)
    except FileNotFoundError:
        raise ArchiveError("no such archive", os.fspath(model)) from None
    except (tarfile.TarError, EOFError, zlib.error, OSError, msgspec.DecodeError) as error:
        cause = f"the archive is truncated, damaged or no .tar.gz ({error})"
        raise ArchiveError(cause, os.fspath(model)) from None


def _content(model: Path) -> bytes | None:
    if model.is_dir():
        return (model / RECORD).read_bytes() if (model / RECORD).is_file() else None
    with gzip.open(model) as stream, tarfile.open(fileobj=stream, mode="r|") as archive:
        for member in archive:
            if member.name == RECORD and member.isfile() and (own := archive.extractfile(member)):
                return own.read()
    return None
