"""Vectors for partial parses."""

from collections import defaultdict

import torch
from torch import Tensor, nn

from ips_allennlp.plugin.joint._stack_lstm import Table

SYNTACTIC, SEMANTIC, SENSE = range(3)


class Composer(nn.Module):
    """tanh(W [head; dependent; label] + b), with weights of its own for each of the three uses."""

    def __init__(
        self, item_dim: int, actions: int, label_dim: int, senses: int, sense_dim: int
    ) -> None:
        super().__init__()
        # A label is known by its action; the last sense stands for those of unseen lemmas.
        self.labels = nn.Embedding(actions, label_dim)
        self.senses = nn.Embedding(senses + 1, sense_dim)
        nn.init.normal_(self.senses.weight, std=0.1)
        self.ends = nn.Linear(2 * item_dim, 3 * item_dim)
        self.arc_label = nn.Linear(label_dim, 2 * item_dim, bias=False)
        self.sense_label = nn.Linear(sense_dim, item_dim, bias=False)

    def label_terms(self, use: Tensor, label: Tensor) -> Tensor:
        """(nodes,) twice -> (nodes, 3 * item)"""
        is_sense = use == SENSE
        arcs = self.arc_label(self.labels(label.masked_fill(is_sense, 0)))
        return torch.cat([arcs, self.sense_label(self.senses(label.masked_fill(~is_sense, 0)))], 1)

    def compose(self, use: Tensor, ends: Tensor, label_terms: Tensor) -> Tensor:
        """(nodes,), (nodes, 2 * item), (nodes, 3 * item) -> (nodes, item)"""
        every_use = (self.ends(ends) + label_terms).view(len(use), 3, -1)
        return every_use[torch.arange(len(use), device=use.device), use].tanh()


class Items:
    """A batch's words, and the partial parses composed from them, computed when first needed."""

    def __init__(self, composer: Composer, words: Tensor) -> None:
        self._composer = composer
        self._device = words.device
        self._table = Table(words)
        self._rows = list(range(len(words)))
        self._noted: list[tuple[int, int, int, int]] = []

    def compose(self, use: int, head: int, dependent: int, label: int) -> int:
        self._noted.append((use, label, head, dependent))
        return len(self._rows) + len(self._noted) - 1

    def vectors(self, items: list[int]) -> Tensor:
        if self._noted:
            self._compute_noted()
        return self._table.take([self._rows[item] for item in items])

    def _compute_noted(self) -> None:
        noted = dict(enumerate(self._noted, len(self._rows)))
        self._noted = []
        self._rows += [0] * len(noted)
        depth_of: dict[int, int] = {}
        levels: dict[int, list[int]] = defaultdict(list)
        for item, (_, _, head, dependent) in noted.items():
            depth_of[item] = max(depth_of.get(head, -1), depth_of.get(dependent, -1)) + 1
            levels[depth_of[item]].append(item)

        sizes = list(map(len, levels.values()))
        uses, labels = torch.tensor(
            [noted[item][:2] for level in levels.values() for item in level], device=self._device
        ).unbind(1)
        terms = self._composer.label_terms(uses, labels).split(sizes)
        for level, use, term in zip(levels.values(), uses.split(sizes), terms, strict=True):
            ends = self._table.take([self._rows[end] for item in level for end in noted[item][2:]])
            for row, item in enumerate(level, self._table.size):
                self._rows[item] = row
            self._table.append(self._composer.compose(use, ends.view(len(level), -1), term))
