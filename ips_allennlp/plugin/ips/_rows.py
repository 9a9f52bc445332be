"""Rows of the semantic dependency matrix G as tensors. `decoding` explains their columns."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor

from ips_allennlp.runtime.decoding import FIRST_WORD, NULL, ROOT

__all__ = ["FIRST_WORD", "NULL", "ROOT", "Rows", "Scorer", "gold_matrix"]


class Rows(NamedTuple):
    sentence: Tensor  # (rows,)
    word: Tensor  # (rows,)
    selected: Tensor  # (rows, transitions): the arcs that the word has so far
    # (rows, arcs): the same as transitions, where the caller has them so already
    listed: Tensor | None = None

    @classmethod
    def empty(cls, mask: Tensor) -> "Rows":
        """One row for each word of a batch."""
        sentence, word = mask.nonzero(as_tuple=True)
        return cls(sentence, word, mask.new_zeros(len(word), mask.size(1) + FIRST_WORD))

    def chosen(self) -> Tensor:
        """(rows, most arcs): each row's selected transitions, padded with NULL."""
        if self.listed is not None:
            return self.listed
        most = int(self.selected.sum(1).max()) if len(self.word) else 0
        is_arc, transitions = self.selected.long().topk(most, 1)
        return transitions * is_arc

    def take(self, which: Tensor | slice) -> "Rows":
        return Rows(self.sentence[which], self.word[which], self.selected[which])

    def after(self, transitions: Tensor) -> "Rows":
        selected = self.selected.scatter(1, transitions.unsqueeze(1), True)
        selected[:, NULL] = False
        return Rows(self.sentence, self.word, selected)


# Rows -> (rows, transitions) scores, which are -inf outside T_i.
Scorer = Callable[[Rows], Tensor]


def gold_matrix(arcs: Tensor, mask: Tensor) -> Tensor:
    """(arcs, 3 or more), (batch, words) -> (batch, words, transitions)"""
    gold = torch.zeros(*mask.shape, mask.size(1) + FIRST_WORD, dtype=torch.bool, device=mask.device)
    gold[arcs[:, 0], arcs[:, 1], arcs[:, 2] + FIRST_WORD] = True
    return gold
