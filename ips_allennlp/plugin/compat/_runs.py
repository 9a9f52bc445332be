"""Hooks that AllenNLP lacks around a run, and what a run of ours may ask for."""

import sys
import tarfile
from collections.abc import Callable
from functools import cache, partial
from types import SimpleNamespace
from typing import Any

from allennlp.commands.train import TrainModel
from allennlp.common import Tqdm
from allennlp.common import logging as allennlp_logging
from allennlp.models import archival
from allennlp.training import util as training_util


def around_run_folder(wrapper: Callable[..., None]) -> None:
    """`wrapper` gets AllenNLP's function that makes a run's folder, and then its arguments.

    That is the last moment at which a config can be completed before it is written down.
    """
    training_util.create_serialization_dir = partial(
        wrapper, training_util.create_serialization_dir
    )


def after_training(action: Callable[[str, dict[str, Any]], None]) -> None:
    """`action` gets the run's folder and its final metrics, just before it is archived."""
    loop: Any = TrainModel
    finish = loop.finish

    def finish_and_act(self: Any, metrics: dict[str, Any]) -> None:
        finish(self, metrics)
        action(self.serialization_dir, metrics)

    loop.finish = finish_and_act


def after_logging_begins(action: Callable[[], None]) -> None:
    """A run's log begins, and its config is echoed there, before any callback exists."""
    prepare = allennlp_logging.prepare_global_logging

    def prepare_and_act(*args: Any, **kwargs: Any) -> None:
        prepare(*args, **kwargs)
        action()

    allennlp_logging.prepare_global_logging = prepare_and_act


@cache
def hide_finished_bars(is_quiet: Callable[[], bool]) -> None:
    """While `is_quiet`, a progress bar shows only on a terminal, and only while it runs."""
    make_bar = Tqdm.tqdm

    def passing_bar(*args: Any, **kwargs: Any) -> Any:
        if is_quiet() and not allennlp_logging.FILE_FRIENDLY_LOGGING:
            kwargs.update(leave=False, disable=not sys.stderr.isatty())
        return make_bar(*args, **kwargs)

    Tqdm.tqdm = staticmethod(passing_bar)  # type: ignore[method-assign]


def compress_archives_quickly() -> None:
    """gzip's default, its highest level, spends a minute on a table of rounded word vectors."""

    def open_quickly(name: Any, mode: str = "r", **options: Any) -> Any:
        level = {"compresslevel": 1} if mode == "w:gz" else {}
        return tarfile.TarFile.open(name, mode, **level | options)  # type: ignore[call-overload]

    vars(archival)["tarfile"] = SimpleNamespace(**vars(tarfile) | {"open": open_quickly})
