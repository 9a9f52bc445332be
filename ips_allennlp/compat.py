"""Mends the archived AllenNLP 2.10.1 for today's libraries. Importing this applies it all."""

import functools
import inspect
import os
import sys
from typing import Any

from ips_allennlp.errors import InputError

try:
    import allennlp  # noqa: F401
except ModuleNotFoundError as error:
    if error.name != "allennlp":
        raise
    raise ModuleNotFoundError(
        "AllenNLP is not installed. Install it with: pip install --no-deps allennlp==2.10.1",
        name="allennlp",
    ) from None

import numpy
import torch
from allennlp.common import cached_transformers
from allennlp.common import logging as allennlp_logging
from allennlp.common.util import dump_metrics
from allennlp.evaluation import SimpleEvaluator
from allennlp.nn.parallel import TorchDdpAccelerator
from allennlp.training.moving_average import MovingAverage


def _drop_add_special_tokens() -> None:
    """AllenNLP passes tokenizers an argument that they once ignored and now refuse."""
    get_tokenizer = cached_transformers.get_tokenizer

    def without_it(model_name: str, **kwargs: Any) -> Any:
        kwargs.pop("add_special_tokens", None)
        return get_tokenizer(model_name, **kwargs)

    cached_transformers.get_tokenizer = without_it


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


def _keep_averaging_after_recovery() -> None:
    """A recovered moving average would follow the checkpoint's copy of the parameters."""
    average: Any = MovingAverage

    def load_state_dict(self: Any, state: dict[str, Any]) -> None:
        for name, shadow in self._shadows.items():
            shadow.copy_(state["shadows"][name])

    average.state_dict = lambda self: {"shadows": self._shadows}
    average.load_state_dict = load_state_dict


def _find_unused_parameters() -> None:
    """A batch may lack a task, and freezing comes mid-run; either crashes torch's default."""
    accelerator: Any = TorchDdpAccelerator
    wrap_model = accelerator.wrap_model

    def wrap(self: Any, model: Any) -> Any:
        if getattr(model, "_leaves_parameters_unused", False):
            self._ddp_kwargs["find_unused_parameters"] = True
        return wrap_model(self, model)

    accelerator.wrap_model = wrap


def _print_evaluation_metrics() -> None:
    """`allennlp evaluate` shows its metrics only if it is also given a file to write them to."""
    evaluator: Any = SimpleEvaluator
    evaluate = evaluator.__call__

    @functools.wraps(evaluate)
    def and_print(*args: Any, **kwargs: Any) -> Any:
        metrics = evaluate(*args, **kwargs)
        if kwargs.get("metrics_output_file") is None:
            dump_metrics(None, metrics, log=True)
        return metrics

    evaluator.__call__ = and_print


def _report_input_errors_plainly() -> None:
    """The `allennlp` command would bury a bad file's name and line under a traceback."""
    program = os.path.normpath(sys.argv[0] if sys.argv else "")
    if not program.endswith(("allennlp", os.path.join("allennlp", "__main__.py"))):
        return

    def install_hook() -> None:
        previous = sys.excepthook

        def report(kind: type[BaseException], error: BaseException, trace: Any) -> None:
            if isinstance(error, InputError):
                print(f"error: {error}", file=sys.stderr)
            else:
                previous(kind, error, trace)

        sys.excepthook = report

    # Training installs a hook of its own when it sets up logging.
    prepare = allennlp_logging.prepare_global_logging

    def prepare_and_install(*args: Any, **kwargs: Any) -> None:
        prepare(*args, **kwargs)
        install_hook()

    allennlp_logging.prepare_global_logging = prepare_and_install
    install_hook()


_drop_add_special_tokens()
_drop_verbose()
_allow_numpy_scalars()
_keep_averaging_after_recovery()
_find_unused_parameters()
_print_evaluation_metrics()
_report_input_errors_plainly()
