"""Mends how the `allennlp` commands find configs, and what they show to the user."""

import functools
import os
import sys
import tarfile
from types import SimpleNamespace
from typing import Any

from allennlp.common import logging as allennlp_logging
from allennlp.common import params
from allennlp.common.checks import ConfigurationError
from allennlp.common.util import dump_metrics
from allennlp.evaluation import SimpleEvaluator
from allennlp.models import archival

from ips_allennlp._templates_home import TEMPLATES
from ips_allennlp.errors import InputError


def apply() -> None:
    _import_shipped_configs()
    _compress_archives_quickly()
    _print_evaluation_metrics()
    _report_input_errors_plainly()


def _import_shipped_configs() -> None:
    """An import that is not beside the config is looked for among the configs that we ship."""
    folders = [str(TEMPLATES / "training_configs" / name) for name in ("paper", "")]
    params.evaluate_file = functools.partial(params.evaluate_file, jpathdir=folders)


def _compress_archives_quickly() -> None:
    """gzip's default, its highest level, spends a minute on a table of rounded word vectors."""

    def open_quickly(name: Any, mode: str = "r", **options: Any) -> Any:
        level = {"compresslevel": 1} if mode == "w:gz" else {}
        return tarfile.TarFile.open(name, mode, **level | options)  # type: ignore[call-overload]

    vars(archival)["tarfile"] = SimpleNamespace(**vars(tarfile) | {"open": open_quickly})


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
            if isinstance(error, (InputError, ConfigurationError)):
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
