"""Keeps the console of a run with the `progress` callback to a few lines, and the log whole."""

import json
import logging
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

from overrides import overrides

from ips_allennlp.plugin.compat import hide_finished_bars

CALLBACK = "progress"
# What is logged here reaches the console, as warnings do.
console = logging.getLogger("ips_allennlp.console")

# AllenNLP's warnings about what our configs do on purpose.
_EXPECTED = (
    "patience was set to None",
    "completed its entire epoch",
    "directory %s is not empty",
    "Parameter local_rank for class",
)
_JOINT_SCORES = ("LAS", "semantic_F1", "macro_F1")
_COREFERENCE_SCORES = ("chains_F1", "actors_F1", "pairs_F1")


def scores_line(scores: dict[str, float]) -> str:
    """Each task's labelled F-score, or the main scores of the other two models."""
    by_task = [f"{name[:-3]} {100 * scores[name]:.1f}" for name in scores if name.endswith("_LF")]
    names = (*_JOINT_SCORES, *_COREFERENCE_SCORES, "names_F1")
    others = [f"{name} {100 * scores[name]:.1f}" for name in names if name in scores]
    return "  ".join(["LF", *by_task, *others] if by_task else others)


def quieten_for(config: Any) -> None:
    """Acts on the handlers that are there, if the run's config has the callback."""
    trainer = config.get("trainer") if isinstance(config, dict) else None
    callbacks = (trainer.get("callbacks") if isinstance(trainer, dict) else None) or []
    if CALLBACK not in callbacks and {"type": CALLBACK} not in callbacks:
        return
    for handler in logging.root.handlers:
        is_console = getattr(handler, "stream", None) in (sys.stdout, sys.stderr)
        if is_console and handler.level < logging.ERROR:
            handler.addFilter(_is_news)
            handler.setFormatter(_Brief())
    warnings.filterwarnings("ignore", category=FutureWarning, module="allennlp")
    hide_finished_bars(_is_quiet)


def _is_quiet() -> bool:
    return any(isinstance(handler.formatter, _Brief) for handler in logging.root.handlers)


def quieten() -> None:
    """Finds the run's config beside its log."""
    for handler in logging.root.handlers:
        if isinstance(handler, logging.FileHandler):
            with suppress(OSError, ValueError):
                config = Path(handler.baseFilename).with_name("config.json")
                quieten_for(json.loads(config.read_text("utf-8")))


def _is_news(record: logging.LogRecord) -> bool:
    if record.levelno < logging.WARNING:
        return record.name == console.name
    return not any(part in str(record.msg) for part in _EXPECTED)


class _Brief(logging.Formatter):
    @overrides
    def format(self, record: logging.LogRecord) -> str:
        return ("warning: " if record.levelno >= logging.WARNING else "") + record.getMessage()
