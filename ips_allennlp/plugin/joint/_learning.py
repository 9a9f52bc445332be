"""The loss of the transitions. Their order fixes every pointer, so all are scored in one pass."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from ips_allennlp.plugin.joint._network import Network
from ips_allennlp.plugin.joint._stack_lstm import TensorTable
from ips_allennlp.plugin.readers.namespaces import IGNORED
from ips_allennlp.runtime.decoding.joint import Inventory, Memory, Trace, padded
from ips_allennlp.transitions import Action, Kind, State


class Lesson(NamedTuple):
    """The `actions` to take. If they are the parser's own, an `oracle` has the right ones."""

    actions: Iterable[Action]
    oracle: Callable[[State], Action | None] | None = None


class _Steps:
    """All the states that a batch passes through, with what should be done in each."""

    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        self.snapshots: list[tuple[int, ...]] = []
        self.allowed: list[list[Kind]] = []
        self.targets: list[int] = []
        self.histories: list[Tensor] = []
        # By step: the right sense's number, and then those of its lemma's other senses.
        self.senses: dict[int, list[int]] = {}

    def follow(self, trace: Trace, lesson: Lesson) -> None:
        inventory, history = self._inventory, []
        for action in lesson.actions:
            self._add(trace, action if lesson.oracle is None else lesson.oracle(trace.state))
            senses = inventory.senses(trace.lemma) if action.kind == Kind.M_PRED else {}
            history.append(inventory.number(action)[0])
            trace.apply(action, history[-1], senses.get(action.label, len(inventory.seen)))
        self.histories.append(torch.tensor(history))

    def _add(self, trace: Trace, right: Action | None) -> None:
        number, is_known = self._inventory.number(right) if right else (IGNORED, False)
        self.allowed.append(trace.state.allowed())
        # The gold action is barred where FILLPRED and PRED disagree.
        is_taught = right and is_known and right.kind in self.allowed[-1]
        self.targets.append(number if is_taught else IGNORED)
        if right and right.kind == Kind.M_PRED:
            senses = self._inventory.senses(trace.lemma)
            if len(senses) > 1 and right.label in senses:
                ordered = dict.fromkeys((senses[right.label], *senses.values()))
                self.senses[len(self.snapshots)] = list(ordered)
        self.snapshots.append(trace.snapshot())


def transition_loss(
    network: Network,
    inventory: Inventory,
    memory: Memory,
    traces: Sequence[Trace],
    lessons: Sequence[Lesson],
) -> Tensor:
    """-log p(action | state) and -log p(sense | state), summed over the batch."""
    steps, device = _Steps(inventory), network.root_and_nothing.device
    for trace, lesson in zip(traces, lessons, strict=True):
        steps.follow(trace, lesson)

    def tensor(array: numpy.ndarray | list[int]) -> Tensor:
        return torch.as_tensor(array, device=device)

    taken = pad_sequence(steps.histories, True, -1).to(device)  # (batch, steps)
    history = network.history.summaries_of_prefixes(network.action_embedding(taken.clamp(min=0)))
    hidden = memory.hidden(steps.snapshots, history[taken >= 0])  # (all steps, hidden)
    is_barred = tensor(inventory.barred(steps.allowed))
    scores = network.score_actions(hidden).masked_fill(is_barred, -torch.inf)
    loss = cross_entropy(scores, tensor(steps.targets), reduction="sum")
    if not steps.senses:
        return loss
    senses = tensor(padded(list(steps.senses.values())))  # (predicates, candidates)
    scores = network.score_senses(TensorTable.rows_of(hidden, [*steps.senses]), senses.clamp(min=0))
    return loss - scores.masked_fill(senses < 0, -torch.inf).log_softmax(1)[:, 0].sum()
