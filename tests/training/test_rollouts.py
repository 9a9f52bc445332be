"""A rollout's expected gradient, over every path of a two-word sentence, against the exact one."""

from unittest import mock

import pytest
import torch

from ips_allennlp.plugin.ips import RolloutSettings
from ips_allennlp.plugin.ips._rollout import roll_out
from tests.models import tensors, untrained
from tests.runs import small_ips

NULL, STEPS = 0, 3
# Transitions are NULL, ROOT, word 0 and word 1. Word 0 is the top and governs word 1.
GOLD = [{1}, {2}]


def log_policy(table, word, selected):
    """The table has a row of scores for each word and each number of arcs that it has."""
    closed = torch.tensor([choice in {*selected, word + 2} for choice in range(4)])
    return table[word, len(selected)].masked_fill(closed, -torch.inf).log_softmax(0)


def exact_objective(table, rows, steps):
    """Its gradient is equation 10's expectation. A row is (word, selected, has had reward 2)."""
    if not rows or not steps:
        return 0.0
    policies = {word: log_policy(table, word, selected) for word, selected, _ in rows}
    goes_on = any(policy.argmax() != NULL for policy in policies.values())
    total, futures = 0.0, [(1.0, [])]
    for word, selected, paid in rows:
        policy, is_exact = policies[word], selected == GOLD[word]
        if is_exact and policy.argmax() == NULL:
            total = total + (not paid) * policy[NULL]
        elif goes_on:
            outcomes = [(NULL, is_exact and not paid, (word, selected, paid or is_exact))]
            outcomes += [
                (choice, 1 if choice in GOLD[word] else -1, (word, selected | {choice}, paid))
                for choice in {1, 2, 3} - selected - {word + 2}
            ]
            total = total + sum(reward * policy[choice].exp() for choice, reward, _ in outcomes)
            futures = [
                (chance * policy[choice].exp().item(), [*later, row])
                for chance, later in futures
                for choice, _, row in outcomes
            ]
    return total + sum(
        chance * exact_objective(table, later, steps - 1) for chance, later in futures
    )


class Undecided(Exception):
    """The script of draws has run out, at these log-probabilities."""


def expected_loss(table, settings, script=()):
    def score(rows):
        selections = (set(row.nonzero().flatten().tolist()) for row in rows.selected)
        return torch.stack(
            [log_policy(table, *row) for row in zip(rows.word.tolist(), selections, strict=True)]
        )

    def draw(log_probabilities, draws=iter(script)):  # noqa: B008
        if (drawn := next(draws, None)) is None:
            raise Undecided(log_probabilities)
        return drawn

    gold = torch.tensor([[[choice in own for choice in range(4)] for own in GOLD]])
    try:
        with mock.patch("ips_allennlp.plugin.ips._rollout.sample", draw):
            return roll_out(score, gold, torch.ones(1, 2, dtype=torch.bool), settings).loss
    except Undecided as undecided:
        chances = undecided.args[0].exp()
    draws = torch.cartesian_prod(*(row.nonzero().flatten() for row in chances))
    return sum(
        chances.gather(1, drawn[:, None]).prod() * expected_loss(table, settings, (*script, drawn))
        for drawn in draws.view(-1, len(chances))
    )


@pytest.mark.parametrize("baseline", [False, True])
def test_the_expected_gradient_is_the_exact_one(baseline):
    table = 0.3 * torch.randn(2, 3, 4, generator=torch.Generator().manual_seed(0)).double()
    # Both words prefer an arc at first and NULL after it, so some paths finish a word.
    table[:, 0, NULL] -= 1
    table[:, 1, NULL] += 1
    table.requires_grad_()
    loss = expected_loss(table, RolloutSettings(STEPS, baseline=baseline))
    objective = exact_objective(table, [(0, set(), False), (1, set(), False)], STEPS)
    (found,), (exact,) = (torch.autograd.grad(value, table) for value in (-loss, objective))
    assert exact[:, :2].abs().sum(2).min() > 0.05
    torch.testing.assert_close(found, exact, atol=1e-6, rtol=0)


def test_frozen_parts_have_no_dropout():
    """The supervised phase varies with the seed, and a rollout varies by its draws alone."""
    model, reader = untrained(small_ips(), spread=0.3)
    batch = tensors(model, list(reader.read("fixtures/*.dev.sdp")))

    def losses():
        found = set()
        for seed in range(2):
            torch.manual_seed(seed)
            found.add(model.train()(**batch)["loss"].item())
        return found

    with (
        mock.patch("ips_allennlp.plugin.ips._rollout.sample", lambda scores: scores.argmax(1)),
        mock.patch("torch.rand", lambda size, **_: torch.full(size, 0.5)),
    ):
        assert len(losses()) == 2
        model.start_policy_gradient(RolloutSettings())
        assert len(losses()) == 1
    assert not any(module.training for module in model.embedder.modules())
