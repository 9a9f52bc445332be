"""Chooses the back end for a stored model: ONNX Runtime if it is exported, and else torch."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from overrides import overrides

from ips_allennlp.core.errors import ArchiveError, InputError
from ips_allennlp.core.installing import training_advice
from ips_allennlp.entities import Scores, Window, WindowScorer
from ips_allennlp.runtime import Backend
from ips_allennlp.runtime.exported import Manifest, read_exported

Path = str | os.PathLike[str]
Exported = tuple[Manifest, Mapping[str, bytes]]


def open_backend(
    path: Path, device: str, int8: bool, threads: int | None, unpacked: Exported | None = None
) -> Backend:
    if threads is not None and threads < 1:
        raise InputError(f"threads must be at least 1, not {threads}")
    if exported := unpacked or _exported(path, device):
        from ips_allennlp.runtime.onnx.backend import backend_for

        if exported[0].finds_entities:
            raise ArchiveError("this is a coreference model, and not a parser", os.fspath(path))
        return backend_for(exported[0])(*exported, int8=int8, threads=threads)
    if int8:
        raise InputError("int8 needs an exported model on the CPU; make one with `ips export`")
    from ips_allennlp.plugin.archives import load_model
    from ips_allennlp.plugin.backend import TorchBackend

    return TorchBackend(*load_model(path), device=device, threads=threads)


def open_coreference(
    path: Path, device: str = "cpu", threads: int | None = None, unpacked: Exported | None = None
) -> WindowScorer:
    if exported := unpacked or _exported(path, device):
        from ips_allennlp.runtime.onnx.coreference import OnnxCoreference

        if not exported[0].finds_entities:
            raise ArchiveError("this is a parser, and not a coreference model", os.fspath(path))
        return OnnxCoreference(*exported, threads)
    from ips_allennlp.plugin.archives import load_stored
    from ips_allennlp.plugin.backend import on_device
    from ips_allennlp.plugin.coreference.backend import TorchCoreference
    from ips_allennlp.plugin.coreference.model import CoreferenceModel

    model, reader = load_stored(path, CoreferenceModel)
    return TorchCoreference(on_device(model, device), reader)


@dataclass(frozen=True)
class LateCoreference(WindowScorer):
    """It is loaded when it is first needed, so that a run which wants only graphs starts sooner."""

    path: Path
    device: str
    threads: int | None
    unpacked: Exported | None = None

    @cached_property
    def loaded(self) -> WindowScorer:
        return open_coreference(self.path, self.device, self.threads, self.unpacked)

    @overrides
    def scores(self, windows: Sequence[Window]) -> list[Scores]:
        return self.loaded.scores(windows)


def _exported(path: Path, device: str) -> Exported | None:
    """None for a model that torch must run."""
    if "://" in os.fspath(path):
        from ips_allennlp.plugin.archives import located

        path = located(path)
    if str(device) != "cpu":
        return None
    if not (exported := read_exported(path)) and (advice := training_advice()):
        raise ModuleNotFoundError(
            f"{advice}. Or run `ips export` on the archive where it was trained", name="allennlp"
        )
    return exported
