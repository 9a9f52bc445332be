"""Policy gradient: Algorithm 1 with the rewards of Table 1."""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

from ips_allennlp.plugin.ips._rows import NULL, Rows, Scorer


@dataclass(frozen=True)
class RolloutSettings:
    """The defaults are the paper's rule. The callback documents each setting."""

    max_steps: int = 10
    null_reward: float = 1.0
    early_null_reward: float = 0.0
    baseline: bool = False


class Rollout(NamedTuple):
    loss: Tensor
    reward: Tensor  # summed over the transitions
    transitions: int


def rewards(selected: Tensor, gold: Tensor, paid: Tensor, settings: RolloutSettings) -> Tensor:
    """Table 1 for every transition: (rows, transitions). `paid` rows have had reward (2)."""
    table = gold.float() * 2 - 1  # (1) and (3)
    is_exact = (selected == gold).all(1)
    lacks_arcs = (gold & ~selected).any(1)
    # (2) and (4)
    table[:, NULL] = (
        is_exact & ~paid
    ) * settings.null_reward + lacks_arcs * settings.early_null_reward
    return table


def sample(log_probabilities: Tensor) -> Tensor:
    return torch.multinomial(log_probabilities.exp().nan_to_num(1.0), 1).squeeze(1)


def roll_out(score: Scorer, gold: Tensor, mask: Tensor, settings: RolloutSettings) -> Rollout:
    """Samples one path for each sentence. The loss's gradient is that of equation 10, negated."""
    rows = Rows.empty(mask)
    paid = torch.zeros_like(rows.word, dtype=torch.bool)
    losses, earned = [], []
    for _ in range(settings.max_steps):
        log_policy = score(rows).log_softmax(1)  # (rows, transitions)
        gold_rows = gold[rows.sentence, rows.word]
        prefers_null = log_policy.argmax(1) == NULL
        finishes = prefers_null & (rows.selected == gold_rows).all(1)
        # A sentence stops once all its words prefer NULL.
        unsettled = torch.zeros(len(mask), device=mask.device).index_add_(
            0, rows.sentence, (~prefers_null).float()
        )
        samples = (unsettled[rows.sentence] > 0) & ~finishes

        transitions = sample(log_policy.detach()).masked_fill(~samples, NULL).unsqueeze(1)
        table = rewards(rows.selected, gold_rows, paid, settings)
        reward = table.gather(1, transitions).squeeze(1)
        advantage = reward
        if settings.baseline:
            # A baseline cancels in expectation only where the transition is drawn from the policy.
            # The NULL that finishes a word is not drawn, so it gets none.
            advantage = reward - (log_policy.detach().exp() * table).sum(1) * samples
        acts = samples | finishes
        losses.append(-(advantage * log_policy.gather(1, transitions).squeeze(1))[acts].sum())
        earned.append(reward[acts])

        # A sampled NULL finishes nothing: the row stays until its flag is set.
        paid = (paid | ((transitions.squeeze(1) == NULL) & (rows.selected == gold_rows).all(1)))[
            samples
        ]
        rows = rows.after(transitions.squeeze(1)).take(samples)
        if not len(rows.word):
            break
    return Rollout(torch.stack(losses).sum(), torch.cat(earned).sum(), sum(map(len, earned)))
