import itertools

import networkx
import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ips_allennlp import Sentence
from ips_allennlp.runtime.decoding import NULL, GraphRules, calibrated, count_rules, fit_calibration
from ips_allennlp.runtime.decoding._labels import choose_labels, role_penalties
from ips_allennlp.runtime.decoding._rows import Arcs
from ips_allennlp.runtime.decoding._steps import select_arcs
from ips_allennlp.runtime.decoding._trees import best_tree, select_trees
from tests.support import graph_of

seeds = st.integers(0, 10_000)


def select(table, decoder=select_arcs, **rules):
    """Scores come from (words, transitions), whatever the state."""
    table = numpy.array(table, float)
    mask = numpy.ones((1, len(table)), bool)
    settings = [GraphRules(**rules)] if decoder is select_arcs else []
    return decoder(lambda rows: table[rows.word], mask, *settings)


def pairs(arcs):
    return list(zip(arcs.predicate.tolist(), arcs.word.tolist(), strict=True))


def random_table(length, seed):
    return numpy.random.default_rng(seed).normal(size=(length, length + 2))


def test_repair_swaps_the_less_probable_arc_for_its_next_choice():
    # Words 0 and 1 select each other. Word 1 is less sure, and its next choice is word 2.
    table = [[1, 0, 0, 9, 0], [1, 0, 3, 0, 2], [9, 0, 0, 0, 0]]
    free, repaired = select(table), select(table, is_acyclic=True)
    assert (pairs(free), free.step.tolist()) == ([(1, 0), (0, 1), (2, 1)], [1, 1, 2])
    assert (pairs(repaired), repaired.step.tolist()) == ([(1, 0), (2, 1)], [1, 1])


@given(st.integers(1, 12), seeds)
def test_decoding_ends_and_is_acyclic_even_if_null_is_the_worst_choice(length, seed):
    table = random_table(length, seed)
    table[:, NULL] = -50
    assert len(select(table).word) == length * length
    graph = networkx.DiGraph(pairs(select(table, is_acyclic=True)))
    assert networkx.is_directed_acyclic_graph(graph)


@pytest.mark.parametrize("is_acyclic", [False, True])
def test_decoding_ends_on_broken_scores(is_acyclic):
    assert not pairs(select(numpy.full((4, 6), numpy.nan), is_acyclic=is_acyclic))
    assert len(select(numpy.full((4, 6), numpy.nan), select_trees).word) == 4


@given(st.integers(1, 8), seeds, st.floats(-3, 6))
def test_the_rules_of_tops_and_heads_hold(length, seed, null):
    table = random_table(length, seed)
    table[:, NULL] = null
    arcs = select(table, needs_a_top=True, allows_one_top=True, every_word_has_a_head=True)
    assert (arcs.predicate == -1).sum() == 1
    assert set(arcs.word) == set(range(length))


def test_the_likelier_top_stays():
    table = [[1, 2, -9, -9], [1, 5, -9, -9]]
    assert pairs(select(table)) == [(-1, 0), (-1, 1)]
    assert pairs(select(table, allows_one_top=True)) == [(-1, 1)]
    assert pairs(select([[9, 2, 0, 0], [9, 5, 0, 0]], needs_a_top=True)) == [(-1, 1)]


def test_a_words_other_arcs_are_no_rivals():
    arcs = select([[0, -9, 0, 9, 9], [9, 0, 0, 0, 0], [9, 0, 0, 0, 0]])
    assert arcs.probability == pytest.approx([0.5, 1], abs=1e-3)
    assert arcs.share == pytest.approx([1, 1], abs=1e-3)


def is_tree(heads):
    graph = networkx.DiGraph((head, word) for word, head in enumerate(heads, 1))
    return list(heads).count(0) == 1 and networkx.is_arborescence(graph)


@given(st.integers(1, 5), seeds)
def test_the_tree_is_the_best_of_all_trees(length, seed):
    scores = random_table(length, seed)[:, 1:]
    words = numpy.arange(length)
    scores[words, words + 1] = -numpy.inf
    every = itertools.product(range(length + 1), repeat=length)
    ranked = sorted(every, key=lambda heads: -scores[words, heads].sum())
    assert tuple(best_tree(scores)) == next(filter(is_tree, ranked))


@given(st.integers(1, 40), seeds)
def test_a_tree_task_always_gives_a_tree(length, seed):
    assert is_tree(select(random_table(length, seed), select_trees).predicate + 1)


@pytest.mark.parametrize(
    ("second", "rules", "expected"),
    [
        ([0.6, 0.4], {}, [0, 0]),
        ([0.6, 0.4], {"unique_labels": (0,)}, [0, 1]),
        ([0.95, 0.05], {"unique_labels": (0,)}, [0]),
        ([0.95, 0.05], {"unique_labels": (0,), "is_tree": True}, [0, 1]),
    ],
)
def test_a_role_that_comes_once_goes_to_the_likelier_arc(second, rules, expected):
    zeros, ones = numpy.zeros(2, int), numpy.ones(2)
    arcs = Arcs(zeros, numpy.array([1, 2]), zeros, zeros + 1, ones, ones)
    labels, _, stays = choose_labels(arcs, numpy.log([[0.99, 0.01], second]), GraphRules(**rules))
    assert labels[stays].tolist() == expected


def test_rules_are_counted_from_graphs():
    def rules(*graphs):
        sentences = [Sentence(("a", "b", "c"), graphs={"own": graph}) for graph in graphs]
        return GraphRules.from_counts(*count_rules(sentences, ["x", "y", "unseen"]), False)

    tree = graph_of((0, 1, "x"), (0, 2, "y"), tops=(0,))
    assert rules(tree) == GraphRules(False, True, True, True, True, (0, 1))
    twice = graph_of((0, 1, "x"), (0, 2, "x"), tops=(0, 1))
    assert rules(tree, twice) == GraphRules(False, False, True, True, False, (1,))
    assert rules(tree, graph_of((0, 1, "x"))) == GraphRules(
        False, False, False, False, True, (0, 1)
    )


def test_calibration_finds_the_true_chances():
    random = numpy.random.default_rng(0)
    features = random.normal(2, 3, (20_000, 2))
    chances = 1 / (1 + numpy.exp(1 - 0.5 * features[:, 0]))
    weights = fit_calibration(features, random.random(len(chances)) < chances)
    assert calibrated(features, weights) == pytest.approx(chances, abs=0.03)
    assert numpy.isfinite(fit_calibration(features[:3], numpy.ones(3, bool))).all()


def test_numbered_roles_that_a_sense_lacks_are_penalized():
    labels = ("ARG0", "ARG1", "ARG4", "R-ARG4", "ARGM-TMP")
    penalties = role_penalties(["eat.01", "florble.01"], labels)
    assert (penalties > 0).tolist() == [[False, False, True, True, False], [False] * 5]
