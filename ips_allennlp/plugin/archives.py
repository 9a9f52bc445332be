"""Loads a model archive without trusting it."""

import gzip
import json
import os
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader
from allennlp.models import Model

from ips_allennlp.core.errors import ArchiveError
from ips_allennlp.models import path_of
from ips_allennlp.plugin.modules.parser_model import ParserModel, StoredModel
from ips_allennlp.plugin.readers import CorpusReader
from ips_allennlp.plugin.readers.downloads import downloaded, is_url

if sys.version_info >= (3, 11, 4):
    import tarfile
else:
    from backports import tarfile  # type: ignore[no-redef]


Kind = TypeVar("Kind", bound=StoredModel)


def load_model(path: str | os.PathLike[str]) -> tuple[ParserModel, CorpusReader]:
    """A parser and its reader, from an archive, its URL, or a training run's folder."""
    return load_stored(path, ParserModel)


def load_stored(path: str | os.PathLike[str], kind: type[Kind]) -> tuple[Kind, Any]:
    """Likewise, a model of any class of this package, with its reader."""
    with unpacked(path) as folder:
        model, reader = _load(folder)
        if not isinstance(model, kind):
            raise ArchiveError(f"this is {model.description}, and not {kind.description}")
        return model, reader


def read_config(path: str | os.PathLike[str]) -> dict[str, Any]:
    """The config that an archive was trained with. The model may be another package's."""
    with unpacked(path) as folder:
        try:
            config = json.loads((folder / "config.json").read_text("utf-8"))
        except (OSError, ValueError):
            raise ArchiveError("not a model archive: it has no readable config.json") from None
        if is_config_of(config, StoredModel):
            for key in ("model", "dataset_reader", "validation_dataset_reader"):
                _refuse_code(config.get(key))
        return config


def is_config_of(config: Any, kind: type[StoredModel]) -> bool:
    model = config.get("model") if isinstance(config, dict) else None
    name = model.get("type") if isinstance(model, dict) else None
    return name in Model.list_available() and issubclass(Model.resolve_class_name(name)[0], kind)


def located(path: str | os.PathLike[str]) -> Path:
    """The local file. A plain name may be that of a model in the package."""
    return Path(downloaded(str(path)) if is_url(path) else path_of(path))


def _load(folder: Path) -> tuple[StoredModel, CorpusReader]:
    weights = folder / ("weights.th" if (folder / "weights.th").exists() else "best.th")
    for needed in ("config.json", "vocabulary/non_padded_namespaces.txt", weights.name):
        if not (folder / needed).is_file():
            raise ArchiveError(
                f"not a model archive: it has no {needed.replace('best', 'weights')}"
            )
    try:
        # As JSON, since jsonnet can read other files.
        config = json.loads((folder / "config.json").read_text("utf-8"))
        reader_config = config.get("validation_dataset_reader") or config["dataset_reader"]
        _refuse_code(config["model"])
        _refuse_code(reader_config)
        if not is_config_of(config, StoredModel):
            raise ArchiveError(f"'{config['model']['type']}' is not a model of ips_allennlp")
        model = Model.load(Params(config), folder, weights)
        reader = DatasetReader.from_params(Params(reader_config), serialization_dir=str(folder))
    except ArchiveError:
        raise
    except (ConfigurationError, AttributeError, KeyError, TypeError, ValueError) as error:
        cause = " ".join(str(error).split())[:300]
        raise ArchiveError(f"its config.json cannot be used: {cause}") from None
    if not isinstance(reader, CorpusReader) or not isinstance(model, StoredModel):
        raise ArchiveError("its reader is not one of ips_allennlp")
    return model.eval(), reader


def _refuse_code(config: object) -> None:
    """AllenNLP imports the module that a dotted type names, and transformers can fetch code."""
    if isinstance(config, dict):
        if "." in str(config.get("type", "")) or config.get("trust_remote_code"):
            raise ArchiveError("its config names code to import; register that component by name")
        config = list(config.values())
    if isinstance(config, list):
        for value in config:
            _refuse_code(value)


@contextmanager
def unpacked(path: str | os.PathLike[str]) -> Iterator[Path]:
    """A folder with the archive's files. An `ArchiveError` from within gains the archive's name."""
    try:
        with _unpacked(located(path)) as folder:
            yield folder
    except ArchiveError as error:
        raise ArchiveError(error.cause, os.fspath(path)) from None


@contextmanager
def _unpacked(path: Path) -> Iterator[Path]:
    if path.is_dir():
        yield path
        return
    if not path.exists():
        raise ArchiveError("no such archive")
    with tempfile.TemporaryDirectory() as folder:
        try:
            with gzip.open(path) as stream:
                with tarfile.open(fileobj=stream, mode="r|") as archive:
                    archive.extractall(folder, filter=_plain_file)
                # The checksum is at the very end.
                while stream.read(2**20):
                    pass
        except (tarfile.TarError, EOFError, zlib.error, OSError) as error:
            raise ArchiveError(
                f"the archive is truncated, damaged or no .tar.gz ({error})"
            ) from None
        yield Path(folder)


def _plain_file(member: tarfile.TarInfo, folder: str) -> tarfile.TarInfo:
    """The standard `data` filter, and no links at all, since a model needs none."""
    if not (member.isfile() or member.isdir()):
        raise ArchiveError(
            f"its member {member.name!r} is a link or device, which could lead outside its folder"
        )
    try:
        return tarfile.data_filter(member, folder)
    except tarfile.FilterError:
        raise ArchiveError(f"its member {member.name!r} would unpack outside its folder") from None
