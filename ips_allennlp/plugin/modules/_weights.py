"""Reads stored weights without running pickled code, and checks their format version."""

import inspect
import os
import pickle
from types import SimpleNamespace
from typing import Any

import torch
from overrides import overrides
from torch import Tensor

from ips_allennlp.core.errors import ArchiveError

# Version 2 may hold an int8 tensor `NAME` with its factor `NAME.scale`.
FORMAT_VERSION = 2
_ALLOWED = {("collections", "OrderedDict"), ("torch._utils", "_rebuild_tensor_v2")}


class _TensorUnpickler(pickle.Unpickler):
    @overrides(check_signature=False)
    def find_class(self, module: str, name: str) -> Any:
        if (module, name) not in _ALLOWED:
            raise pickle.UnpicklingError(f"{module}.{name} is not allowed")
        return super().find_class(module, name)


def _load_tensors(path: str | os.PathLike[str]) -> Any:
    if "weights_only" in inspect.signature(torch.load).parameters:
        return torch.load(path, map_location="cpu", weights_only=True)
    # AllenNLP's own pins install torch 1.12, which has no such option.
    module = SimpleNamespace(
        __name__="pickle",
        Unpickler=_TensorUnpickler,
        load=lambda *args, **kwargs: _TensorUnpickler(*args, **kwargs).load(),
    )
    return torch.load(path, map_location="cpu", pickle_module=module)


def read_weights(path: str | os.PathLike[str], expand: bool = True) -> dict[str, Tensor]:
    """Unless `expand`, int8 tensors and their scales are given as they are stored."""
    try:
        weights = _load_tensors(path)
    except pickle.UnpicklingError:
        raise ArchiveError(
            "the weights file holds more than tensors, so it was not loaded"
        ) from None
    except (RuntimeError, EOFError, OSError, KeyError) as error:
        raise ArchiveError(f"the weights file is damaged ({type(error).__name__})") from None
    if not isinstance(weights, dict) or "format_version" not in weights:
        raise ArchiveError("these are not the weights of an ips_allennlp model")
    version = int(weights["format_version"])
    if version > FORMAT_VERSION:
        raise ArchiveError(
            f"the archive has format version {version}, but this ips_allennlp reads up to "
            f"{FORMAT_VERSION}; upgrade ips_allennlp"
        )
    if not expand:
        return weights
    # Whatever saves these weights again writes them in today's format.
    return {**_expanded(weights), "format_version": torch.tensor(FORMAT_VERSION)}


def _expanded(weights: dict[str, Tensor]) -> dict[str, Tensor]:
    for name, tensor in list(weights.items()):
        if getattr(tensor, "dtype", None) == torch.int8:
            if f"{name}.scale" not in weights:
                raise ArchiveError(f"the weights file is damaged (the int8 {name} has no scale)")
            weights[name] = tensor.float() * weights.pop(f"{name}.scale")
    return weights
