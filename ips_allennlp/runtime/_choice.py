"""Chooses the back end for a stored model."""

import os

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.installing import training_advice
from ips_allennlp.runtime._backend import Backend
from ips_allennlp.runtime.exported import read_exported


def open_backend(
    path: str | os.PathLike[str], device: str, int8: bool, threads: int | None
) -> Backend:
    """ONNX Runtime for an exported model on the CPU, and torch for all else."""
    if threads is not None and threads < 1:
        raise InputError(f"threads must be at least 1, not {threads}")
    if "://" in os.fspath(path):
        from ips_allennlp.plugin.archives import located

        path = located(path)
    if str(device) == "cpu" and (exported := read_exported(path)):
        from ips_allennlp.runtime.onnx.backend import OnnxBackend

        return OnnxBackend(*exported, int8=int8, threads=threads)
    if str(device) == "cpu" and (advice := training_advice()):
        raise ModuleNotFoundError(
            f"{advice}. Or run `ips export` on an IPS archive where it was trained", name="allennlp"
        )
    if int8:
        raise InputError("int8 needs an exported model on the CPU; make one with `ips export`")
    from ips_allennlp.plugin.archives import load_model
    from ips_allennlp.plugin.backend import TorchBackend

    return TorchBackend(*load_model(path), device=device, threads=threads)
