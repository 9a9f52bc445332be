"""The random-order oracle (section 3.2)."""

from collections.abc import Mapping

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, pad

from ips_allennlp.plugin.ips._rows import FIRST_WORD, NULL, Rows, Scorer, gold_matrix


def oracle_loss(
    score: Scorer,
    mask: Tensor,
    targets: Mapping[str, Tensor],
    is_random: bool,
    null_margin: float = 0.0,
) -> Tensor:
    """Equation 6. The oracle fixes every state in advance, so all steps are one pass.

    Unless `is_random` it goes from left to right, so that a validation loss can be repeated.
    `null_margin` is added to NULL's score here alone, so a model learns to stop less readily.
    """
    gold = gold_matrix(targets["arcs"], mask)
    in_order = torch.arange(gold.size(2), device=gold.device) / gold.size(2)
    priorities = torch.rand(gold.shape, device=gold.device) if is_random else in_order
    rows, transitions = oracle_rows(gold, mask, priorities.expand(gold.shape))
    # A predicate or an arc that nobody annotated is neither a right choice nor a wrong one.
    silent = pad(targets["silent"], (FIRST_WORD, mask.size(1) - targets["silent"].size(1)))
    unknown = (gold_matrix(targets["unknown"], mask) | silent.unsqueeze(1)) & ~gold
    scores = score(rows).masked_fill(unknown[rows.sentence, rows.word], -torch.inf)
    scores[:, NULL] += null_margin
    return cross_entropy(scores, transitions, reduction="sum")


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
