"""What the decoder needs from a model: the names behind its numbers, and its scores."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

from ips_allennlp.lexicon.rewriting import NO_FRAME, SENSE, apply_frame_rule
from ips_allennlp.runtime.decoding._rows import Floats, Indices, Rows
from ips_allennlp.runtime.decoding._rules import GraphRules

HAPPENED = "happened"


@dataclass(frozen=True)
class TaskScheme:
    labels: tuple[str, ...]
    frames: tuple[str, ...] = ()
    rules: GraphRules = field(default_factory=GraphRules)
    # The weights of `calibrated`. Without them edges have no confidence.
    calibration: tuple[float, ...] | None = None
    # The senses that the head `senses` has vectors for, if there is such a head.
    senses: tuple[str, ...] = ()
    has_phrases: bool = False

    @cached_property
    def sense_numbers(self) -> dict[str, int]:
        return {sense: number for number, sense in enumerate(self.senses)}

    @cached_property
    def frame_numbers(self) -> dict[str, int]:
        return {frame: number for number, frame in enumerate(self.frames)}

    @cached_property
    def no_frame(self) -> int:
        return self.frame_numbers.get(NO_FRAME, -1)

    @cached_property
    def has_lemma_frames(self) -> bool:
        return any(apply_frame_rule(frame, "") != frame for frame in self.frames)

    @cached_property
    def has_propbank_senses(self) -> bool:
        return any(frame.startswith(SENSE) for frame in self.frames)


@dataclass(frozen=True)
class Scheme:
    tasks: Mapping[str, TaskScheme]
    # The classes of each tagger that the model has: `pos`, `upos` and `lemmas`.
    tags: Mapping[str, tuple[str, ...]]
    english_lexicon: bool = False
    # Whether `Scores.tags(HAPPENED)` gives each word's chance of naming an event that happened.
    has_factuality: bool = False
    trained_languages: tuple[str, ...] = ()
    # The IOB tags of which `Scores.tags(NAMES)` gives each word's scores, if it finds names.
    names: tuple[str, ...] = ()

    @property
    def languages(self) -> tuple[str, ...] | None:
        """None if the model does not say. One that uses the English lexicon is for English."""
        return self.trained_languages or (("en",) if self.english_lexicon else None)

    @property
    def is_multilingual(self) -> bool:
        return bool(set(self.trained_languages) - {"en"})

    @property
    def has_confidence(self) -> bool:
        return any(task.calibration for task in self.tasks.values())


class WordScores(Protocol):
    """A network's answers about one batch, which it has encoded."""

    def tags(self, name: str) -> Indices:
        """(batch, words): the best class of each word."""

    def head(self, task: str, name: str, **indices: Indices) -> Floats:
        """The scores of a head that reads chosen words: `labels`, `phrases` or `senses`."""


class Scores(WordScores, Protocol):
    """Those of IPS."""

    def frames(self, task: str) -> Floats:
        """(batch, words, frames)"""

    def transitions(self, task: str, rows: Rows) -> Floats:
        """Equation 4: (rows, transitions)"""
