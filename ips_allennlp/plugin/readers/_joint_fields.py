"""The joint parser's training targets, and the actions that they put into a vocabulary."""

from typing import Any

from allennlp.data import Field, Vocabulary
from overrides import overrides

from ips_allennlp.core.graph import ROOT_LABEL, Sentence
from ips_allennlp.plugin.readers.namespaces import ACTION_LABELS, SENSES, entries, sense_entry
from ips_allennlp.runtime.decoding.joint import Inventory
from ips_allennlp.transitions import Action, Kind


def inventory_of(vocab: Vocabulary, with_senses: bool) -> Inventory:
    # Every kind needs an action, even in a mode that never takes it.
    labels = tuple(
        tuple(entries(vocab, ACTION_LABELS[kind]) or [ROOT_LABEL])
        if kind in ACTION_LABELS
        else ("",)
        for kind in Kind
    )
    seen = (entry.rpartition("\t") for entry in entries(vocab, SENSES) if with_senses)
    return Inventory(labels, tuple((lemma, sense) for lemma, _, sense in seen))


class DerivationField(Field[Any]):
    """The oracle's actions. They stay symbols, as the model follows them on its stacks."""

    __slots__ = ("_actions", "_lemmas", "_sentence")

    def __init__(self, sentence: Sentence, actions: list[Action], lemmas: tuple[str, ...]) -> None:
        self._sentence = sentence
        self._actions = actions
        self._lemmas = lemmas

    @overrides
    def count_vocab_items(self, counter: dict[str, dict[str, int]]) -> None:
        front = 0
        for kind, label in self._actions:
            if kind in ACTION_LABELS:
                counter[ACTION_LABELS[kind]][label] += 1
            elif kind == Kind.M_PRED:
                counter[SENSES][sense_entry(self._lemmas[front], label)] += 1
            front += kind == Kind.M_SHIFT

    @overrides
    def index(self, vocab: Vocabulary) -> None:
        if not self._actions:
            raise self._sentence.error(
                "there is no tree or role here to train on or to score against"
            )

    @overrides
    def get_padding_lengths(self) -> dict[str, int]:
        return {}

    @overrides
    def as_tensor(self, padding_lengths: dict[str, int]) -> Any:
        return self._actions

    @overrides
    def batch_tensors(self, tensor_list: list[Any]) -> Any:
        return tensor_list

    @overrides
    def empty_field(self) -> Field:
        return DerivationField(Sentence(), [], ())

    @overrides
    def human_readable_repr(self) -> Any:
        return [f"{kind.name} {label}".strip() for kind, label in self._actions]

    def __len__(self) -> int:
        return len(self._actions)

    def __str__(self) -> str:
        return f"DerivationField of {len(self)} actions"
