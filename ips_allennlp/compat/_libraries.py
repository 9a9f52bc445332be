"""Lets AllenNLP call today's torch."""

import inspect
from typing import Any

import numpy
import torch


def apply() -> None:
    _drop_verbose()
    _allow_numpy_scalars()


def _drop_verbose() -> None:
    """`reduce_on_plateau` passes `verbose`, which torch has removed."""
    scheduler: Any = torch.optim.lr_scheduler.ReduceLROnPlateau
    initialize = scheduler.__init__
    if "verbose" not in inspect.signature(initialize).parameters:
        scheduler.__init__ = lambda *args, verbose=False, **kwargs: initialize(*args, **kwargs)


def _allow_numpy_scalars() -> None:
    """Checkpoints hold numpy floats, which torch's `weights_only` loading refuses by default."""
    if hasattr(torch.serialization, "add_safe_globals"):
        scalar: Any = numpy.float64(0).__reduce__()[0]
        kinds = [type(numpy.dtype(name)) for name in ("float32", "float64", "int64")]
        torch.serialization.add_safe_globals([scalar, numpy.dtype, *kinds])
