from collections import Counter

import pytest
import torch
from hypothesis import given

from ips_allennlp.plugin.ips._oracle import oracle_loss, oracle_rows
from ips_allennlp.plugin.ips._rollout import RolloutSettings, rewards, roll_out
from ips_allennlp.plugin.ips._rows import NULL, gold_matrix
from tests.support import graphs


def matrix(graph, length):
    pairs = [(edge.target, edge.source) for edge in graph.edges] + [(top, -1) for top in graph.tops]
    arcs = torch.tensor([(0, *pair, 0) for pair in pairs], dtype=torch.long).view(-1, 4)
    mask = torch.ones(1, length, dtype=torch.bool)
    return gold_matrix(arcs, mask), mask


def fixed_scorer(table):
    """Scores from (words, transitions), whatever the state."""

    def score(rows):
        is_self = torch.arange(table.size(1)) == rows.word[:, None] + 2
        return table[rows.word].masked_fill(rows.selected | is_self, -torch.inf)

    return score


@given(graphs(7))
def test_the_oracle_rebuilds_every_graph(graph):
    gold, mask = matrix(graph, 7)
    rows, transitions = oracle_rows(gold, mask, torch.rand(gold.shape))
    built, finished = torch.zeros_like(gold[0]), []
    for word, selected, transition in zip(
        rows.word.tolist(), rows.selected, transitions, strict=True
    ):
        assert word not in finished
        assert selected.equal(built[word]) and not selected[transition]
        if transition == NULL:
            finished.append(word)
        else:
            built[word, transition] = True
    assert built.equal(gold[0])
    assert finished == list(range(7))


def test_a_margin_for_null_teaches_a_score_that_is_lower_by_as_much():
    table, mask = torch.randn(2, 4), torch.ones(1, 2, dtype=torch.bool)
    targets = {
        "arcs": torch.tensor([[0, 0, 1, 0]]),
        "unknown": torch.zeros(0, 4, dtype=torch.long),
        "silent": torch.zeros(1, 2, dtype=torch.bool),
    }
    lowered = table - 2.0 * (torch.arange(4) == NULL)
    plain = oracle_loss(fixed_scorer(table), mask, targets, False)
    assert oracle_loss(fixed_scorer(lowered), mask, targets, False, 2.0).isclose(plain)


def test_the_oracle_takes_every_order():
    torch.manual_seed(0)
    gold = torch.tensor([[[False, True, False, True, True]] + [[False] * 5] * 2])
    mask = torch.ones(1, 3, dtype=torch.bool)
    orders = Counter(
        tuple(oracle_rows(gold, mask, torch.rand(gold.shape))[1][:3].tolist()) for _ in range(300)
    )
    assert len(orders) == 6 and min(orders.values()) > 25


@pytest.mark.parametrize(
    ("built", "paid", "transition", "reward"),
    [
        pytest.param([], False, 2, 1, id="1: a correct arc"),
        pytest.param([4], False, 2, 1, id="1: a correct arc after a wrong one"),
        pytest.param([2, 3], False, NULL, 1, id="2: the first NULL after all gold arcs"),
        pytest.param([], False, 4, -1, id="3: a wrong arc"),
        pytest.param([2, 3], False, 1, -1, id="3: a wrong top"),
        pytest.param([2], False, NULL, 0, id="4: NULL too early"),
        pytest.param([2, 3], True, NULL, 0, id="4: a second NULL"),
        pytest.param([2, 3, 4], False, NULL, 0, id="4: NULL after a wrong arc"),
    ],
)
def test_table_1(built, paid, transition, reward):
    gold, selected = torch.zeros(2, 1, 5, dtype=torch.bool)
    gold[0, [2, 3]] = selected[0, built] = True
    assert rewards(selected, gold, torch.tensor([paid]), RolloutSettings())[0, transition] == reward


def test_the_null_rewards_can_be_changed():
    gold = torch.tensor([[False, False, True]] * 2)
    selected = torch.tensor([[False, False, True], [False, False, False]])
    changed = RolloutSettings(null_reward=0.5, early_null_reward=-1)
    assert rewards(selected, gold, torch.tensor([False] * 2), changed)[:, NULL].tolist() == [
        0.5,
        -1,
    ]


def test_a_perfect_policy_earns_one_reward_for_each_arc_and_word():
    gold = torch.tensor([[[0, 1, 0, 1], [0, 0, 0, 0]]], dtype=torch.bool)
    table = 200.0 * gold[0] + torch.tensor([100.0, 0, 0, 0])
    mask = torch.ones(1, 2, dtype=torch.bool)
    rollout = roll_out(fixed_scorer(table), gold, mask, RolloutSettings())
    assert (rollout.reward, rollout.transitions) == (4, 4)
    assert roll_out(fixed_scorer(table), gold, mask, RolloutSettings(max_steps=1)).transitions == 2


def test_a_baseline_cancels_a_reward_that_every_choice_gets():
    gold = torch.tensor([[[0, 1, 0, 1], [0, 1, 1, 0]]], dtype=torch.bool)
    scorer, mask = fixed_scorer(100.0 * gold[0]), torch.ones(1, 2, dtype=torch.bool)
    assert roll_out(scorer, gold, mask, RolloutSettings(max_steps=1)).loss > 1
    assert (
        roll_out(scorer, gold, mask, RolloutSettings(max_steps=1, baseline=True)).loss.abs() < 1e-5
    )
