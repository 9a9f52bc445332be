"""The random-order oracle (section 3.2)."""

import torch
from torch import Tensor

from ips_allennlp.ips._rows import NULL, Rows


def oracle_rows(gold: Tensor, mask: Tensor, priorities: Tensor) -> tuple[Rows, Tensor]:
    """Every state on one gold path, each with its next transition.

    A word takes its gold arcs by rising priority, and then NULL once.
    `gold` and `priorities` are (batch, words, transitions), with priorities below 1.
    """
    sentence, word = mask.nonzero(as_tuple=True)
    gold = gold[sentence, word]  # (words, transitions)
    order = priorities[sentence, word].masked_fill(~gold, 2).argsort(1)
    rank = order.argsort(1)
    degree = gold.sum(1)
    # (rows,): a word with k arcs has rows for steps 0 to k
    owner, step = (torch.arange(gold.size(1), device=gold.device) <= degree[:, None]).nonzero(
        as_tuple=True
    )
    selected = rank[owner] < step.unsqueeze(1)
    targets = order[owner, step].masked_fill(step == degree[owner], NULL)
    return Rows(sentence[owner], word[owner], selected), targets
