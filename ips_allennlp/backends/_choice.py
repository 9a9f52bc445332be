"""Chooses the back end for a stored model."""

import os

from ips_allennlp._installing import require_training, training_advice
from ips_allennlp.backends._stored import read_exported
from ips_allennlp.errors import InputError
from ips_allennlp.parsing import Backend


def open_backend(
    path: str | os.PathLike[str], device: str, int8: bool, threads: int | None
) -> Backend:
    """ONNX Runtime for an exported model on the CPU, and torch for all else."""
    if threads is not None and threads < 1:
        raise InputError(f"threads must be at least 1, not {threads}")
    if "://" in os.fspath(path):
        require_training()
        from ips_allennlp.modules.archives import located

        path = located(path)
    if str(device) == "cpu" and (exported := read_exported(path)):
        from ips_allennlp.backends.onnx import OnnxBackend

        return OnnxBackend(*exported, int8=int8, threads=threads)
    if str(device) == "cpu" and (advice := training_advice()):
        raise ModuleNotFoundError(
            f"{advice}. Or run `ips export` on an IPS archive where it was trained", name="allennlp"
        )
    require_training()
    from ips_allennlp.backends.torch import TorchBackend
    from ips_allennlp.modules.archives import load_model

    return TorchBackend(*load_model(path), device=device, int8=int8, threads=threads)
