"""Dynamic int8 quantization, for parsing on a CPU."""

import warnings
from collections.abc import Iterator

import torch
from allennlp.modules import Seq2SeqEncoder
from torch import nn

from ips_allennlp.errors import InputError

# A narrower layer spends more on rounding its input than it saves.
_NARROWEST = 128


def quantize(model: nn.Module) -> None:
    """In place. Inputs are scaled by their batch's range, so a parse may vary with its batch."""
    if next(model.parameters()).device.type != "cpu":
        raise InputError("int8 works on the CPU only")
    engines = [name for name in torch.backends.quantized.supported_engines if name != "none"]
    try:
        from torch.ao.quantization import per_channel_dynamic_qconfig, quantize_dynamic
    except ImportError:
        engines = []
    if not engines:
        raise InputError(f"int8 needs quantized kernels, which torch {torch.__version__} lacks")
    if torch.backends.quantized.engine == "none":
        torch.backends.quantized.engine = engines[0]
    layers = dict.fromkeys(_wide_layers(model, "", False), per_channel_dynamic_qconfig)
    with warnings.catch_warnings():
        # They announce a move to torchao, which has no LSTM.
        warnings.filterwarnings("ignore", message="(?s).*deprecated")
        quantize_dynamic(model, layers, inplace=True)


def _wide_layers(module: nn.Module, prefix: str, in_encoder: bool) -> Iterator[str]:
    """Passes over torch's transformer and the stack LSTMs, which read their layers' weights."""
    for name, child in module.named_children():
        is_wide = type(child) is nn.Linear and child.in_features >= _NARROWEST
        if is_wide or (in_encoder and type(child) is nn.LSTM):
            yield prefix + name
        elif not isinstance(child, nn.TransformerEncoderLayer):
            inside = in_encoder or isinstance(child, Seq2SeqEncoder)
            yield from _wide_layers(child, f"{prefix}{name}.", inside)
