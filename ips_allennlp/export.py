"""Turns an archive into a model that runs on ONNX Runtime, without torch."""

import os

from ips_allennlp.core.installing import require, require_training

__all__ = ["export"]


def export(archive: str | os.PathLike[str], path: str | os.PathLike[str]) -> None:
    """Writes to `path` a model that `load` runs without torch, and that AllenNLP still loads.

    `archive` may be a training run's folder. `ArchiveError` says why a model cannot be exported.
    """
    require_training()
    require("onnx")
    from ips_allennlp.plugin.export.archive import write_exported

    write_exported(archive, path)
