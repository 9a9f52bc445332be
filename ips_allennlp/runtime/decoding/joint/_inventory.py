"""The actions and senses behind a joint model's numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy

from ips_allennlp.runtime.decoding._rows import Indices, Mask
from ips_allennlp.transitions import Action, Kind


@dataclass(frozen=True)
class Inventory:
    """`labels` has those of each `Kind`, in order, and `seen` pairs of a lemma and a sense."""

    labels: tuple[tuple[str, ...], ...]
    seen: tuple[tuple[str, str], ...]

    @cached_property
    def actions(self) -> list[Action]:
        return [Action(kind, label) for kind in Kind for label in self.labels[kind]]

    @cached_property
    def kinds(self) -> Indices:
        """(actions,)"""
        return numpy.array([action.kind for action in self.actions], numpy.int64)

    @cached_property
    def firsts(self) -> Indices:
        """(kinds,): the number of each one's first action."""
        return numpy.searchsorted(self.kinds, numpy.arange(len(Kind)))

    @cached_property
    def _numbers(self) -> dict[Action, int]:
        return {action: number for number, action in enumerate(self.actions)}

    @cached_property
    def _senses(self) -> dict[str, dict[str, int]]:
        senses: dict[str, dict[str, int]] = {}
        for number, (lemma, sense) in enumerate(self.seen):
            senses.setdefault(lemma, {})[sense] = number
        return senses

    def number(self, action: Action) -> tuple[int, bool]:
        """The action's number, or that of its kind's first action; and whether it is the former."""
        number = self._numbers.get(Action(Kind.M_PRED) if action.kind == Kind.M_PRED else action)
        return (int(self.firsts[action.kind]), False) if number is None else (number, True)

    def senses(self, lemma: str) -> dict[str, int]:
        """The senses seen with a lemma, and their numbers. An unseen lemma has `lemma.01`."""
        return self._senses.get(lemma) or {f"{lemma}.01": len(self.seen)}

    def barred(self, allowed: Sequence[Sequence[Kind]]) -> Mask:
        """(states, actions), from the kinds that each state allows."""
        bits = numpy.array([sum([1 << kind for kind in kinds]) for kinds in allowed])
        return ((bits[:, None] >> numpy.arange(len(Kind))) & 1 == 0)[:, self.kinds]


def padded(rows: Sequence[Sequence[int]]) -> Indices:
    """(rows, the longest), with -1 after each."""
    width = max(map(len, rows))
    return numpy.array([[*row, *[-1] * (width - len(row))] for row in rows], numpy.int64)
