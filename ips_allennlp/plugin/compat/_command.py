"""How the `allennlp` command finds configs, and what it shows to the user."""

import functools
import os
import sys
from pathlib import Path
from typing import Any

from allennlp.common import params
from allennlp.common.checks import ConfigurationError
from allennlp.common.util import dump_metrics
from allennlp.evaluation import SimpleEvaluator

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.templates import TEMPLATES
from ips_allennlp.plugin.compat._runs import after_logging_begins


def is_command() -> bool:
    """Whether this process is the `allennlp` command, and not a program that imports us."""
    program = os.path.normpath(sys.argv[0] if sys.argv else "").removesuffix(".exe")
    return program.endswith(("allennlp", os.path.join("allennlp", "__main__.py")))


def extend_command() -> None:
    _import_shipped_configs()
    _follow_configs_without_a_link()
    _print_evaluation_metrics()
    _report_input_errors_plainly()
    # Training installs a hook of its own when it sets up logging.
    after_logging_begins(_report_input_errors_plainly)


def _import_shipped_configs() -> None:
    """An import that is not beside the config is looked for among the configs that we ship."""
    folders = [str(TEMPLATES / "training_configs" / name) for name in ("paper", "")]
    params.evaluate_file = functools.partial(params.evaluate_file, jpathdir=folders)


def _follow_configs_without_a_link() -> None:
    """Where git makes no symbolic links, as on Windows, `configs` is a file of text."""
    settings: Any = params.Params
    from_file = settings.from_file.__func__

    @functools.wraps(from_file)
    def following(cls: type, params_file: Any, *args: Any, **kwargs: Any) -> Any:
        path = Path(params_file)
        for link in path.parents:
            if link.name == "configs" and os.path.isfile(link):
                params_file = link.with_name("training_configs") / path.relative_to(link)
        return from_file(cls, params_file, *args, **kwargs)

    settings.from_file = classmethod(following)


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
    """The command would bury a bad file's name and line under a traceback."""
    previous = sys.excepthook

    def report(kind: type[BaseException], error: BaseException, trace: Any) -> None:
        if isinstance(error, (InputError, ConfigurationError)):
            print(f"error: {error}", file=sys.stderr)
        else:
            previous(kind, error, trace)

    sys.excepthook = report
