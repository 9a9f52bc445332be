"""Vectors for partial parses."""

import torch
from torch import Tensor, nn

from ips_allennlp.runtime.decoding.joint import SENSE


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

    def compose(self, use: Tensor, ends: Tensor, terms: Tensor) -> Tensor:
        """(nodes,), (nodes, 2 * item), (nodes, 3 * item) -> (nodes, item)"""
        by_use = (self.ends(ends) + terms).view(-1, self.sense_label.out_features)
        return by_use.index_select(0, 3 * torch.arange(use.size(0), device=use.device) + use).tanh()
