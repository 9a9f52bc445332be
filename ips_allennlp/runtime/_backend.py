"""What a parser needs from the library that runs its networks."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from ips_allennlp.core.graph import Sentence
from ips_allennlp.core.limits import Limits
from ips_allennlp.formats import is_blank


class Backend(Protocol):
    tasks: list[str]
    # The model's own.
    limits: Limits
    has_confidence: bool
    # How many batches to parse at once, each in a thread.
    concurrency: int

    def missing_tags(self, sentence: Sentence) -> list[str]:
        """Those of `lemmas` and `pos` that the model reads and the sentence lacks."""

    def parse(self, sentences: list[Sentence], tasks: Sequence[Sequence[str]]) -> list[Sentence]:
        """Parses each sentence of one batch for its own tasks."""

    def without_cycle_repair(self) -> "Backend":
        """Raises `InputError` unless the model is IPS."""


def missing_tags(
    needed: Iterable[str], lemmas: Sequence[str] | None, pos: Sequence[str] | None
) -> list[str]:
    # `_` is a real lemma in DM, so blank lemmas count as missing only beside blank tags.
    return [
        name
        for name in needed
        if (is_blank(pos) if name == "pos" else lemmas is None or is_blank([*lemmas, *(pos or ())]))
    ]
