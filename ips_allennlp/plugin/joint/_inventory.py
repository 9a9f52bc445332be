"""The actions and senses that a vocabulary gives."""

from collections.abc import Iterable

from allennlp.data import Vocabulary

from ips_allennlp.core.graph import ROOT_LABEL
from ips_allennlp.plugin.readers.namespaces import ACTION_LABELS, SENSES, entries
from ips_allennlp.runtime.transitions import Action, Kind


class Inventory:
    def __init__(self, vocab: Vocabulary) -> None:
        self.actions = [Action(kind, label) for kind in Kind for label in self._labels(vocab, kind)]
        self._numbers = {action: number for number, action in enumerate(self.actions)}
        self._first = {action.kind: number for action, number in reversed(self._numbers.items())}
        self.sense_count = 0
        self._senses: dict[str, dict[str, int]] = {}
        for entry in entries(vocab, SENSES):
            lemma, _, sense = entry.rpartition("\t")
            self._senses.setdefault(lemma, {})[sense] = self.sense_count
            self.sense_count += 1

    @staticmethod
    def _labels(vocab: Vocabulary, kind: Kind) -> Iterable[str]:
        if kind not in ACTION_LABELS:
            return [""]
        # Every kind needs an action, even in a mode that never takes it.
        return entries(vocab, ACTION_LABELS[kind]) or [ROOT_LABEL]

    def number(self, action: Action) -> tuple[int, bool]:
        """The action's number, or that of its kind's first action; and whether it is the former."""
        number = self._numbers.get(Action(Kind.M_PRED) if action.kind == Kind.M_PRED else action)
        return (self._first[action.kind], False) if number is None else (number, True)

    def senses(self, lemma: str) -> dict[str, int]:
        """The senses seen with a lemma, and their numbers. An unseen lemma has `lemma.01`."""
        return self._senses.get(lemma) or {f"{lemma}.01": self.sense_count}
