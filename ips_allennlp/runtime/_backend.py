"""What a parser needs from the library that runs its networks."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Sentence
from ips_allennlp.core.limits import Limits
from ips_allennlp.formats import is_blank

Tasks = str | Sequence[str] | None


class Backend(Protocol):
    tasks: list[str]
    # The model's own.
    limits: Limits
    has_confidence: bool
    # The languages that the model is for, or None if that is not known.
    languages: tuple[str, ...] | None
    # How many batches to parse at once, each in a thread.
    concurrency: int

    def missing_tags(self, sentence: Sentence) -> list[str]:
        """Those of `lemmas` and `pos` that the model reads and the sentence lacks."""

    def parse(self, sentences: list[Sentence], tasks: Sequence[Sequence[str]]) -> list[Sentence]:
        """Parses each sentence of one batch for its own tasks."""

    def without_cycle_repair(self) -> "Backend":
        """Raises `InputError` unless the model is IPS."""


def checked_tasks(backend: Backend, tasks: Tasks) -> tuple[str, ...]:
    """Those that are named, or else all the model's."""
    chosen = (tasks,) if isinstance(tasks, str) else tuple(dict.fromkeys(tasks or backend.tasks))
    for task in chosen:
        if task not in backend.tasks:
            raise InputError(f"unknown task '{task}'; this model has {', '.join(backend.tasks)}")
    return chosen


def missing_tags(
    needed: Iterable[str], lemmas: Sequence[str] | None, pos: Sequence[str] | None
) -> list[str]:
    # `_` is a real lemma in DM, so blank lemmas count as missing only beside blank tags.
    return [
        name
        for name in needed
        if (is_blank(pos) if name == "pos" else lemmas is None or is_blank([*lemmas, *(pos or ())]))
    ]
