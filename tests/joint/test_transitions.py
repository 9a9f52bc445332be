from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ips_allennlp import InputError, Sentence
from ips_allennlp.transitions import Action, Kind, State, graphs_of, oracle, replay
from ips_allennlp.transitions._projectivity import deprojectivize, projectivize
from tests.support import arcs, graph_of, joint_sentences


def crosses(pairs):
    spans = [sorted(pair[:2]) for pair in pairs]
    return any(a < c < b < d or c < a < d < b for (a, b), (c, d) in combinations(spans, 2))


def test_the_posters_sentence():
    tree = graph_of(
        (1, 0, "sbj"), (1, 2, "vc"), (2, 3, "oprd"), (3, 4, "im"), (4, 5, "tmp"), tops=[1]
    )
    roles = graph_of(
        (2, 0, "A1"),
        (2, 3, "C-A1"),
        (4, 0, "A1"),
        (4, 5, "AM-TMP"),
        frames={2: "expect.01", 4: "reopen.01"},
    )
    sentence = Sentence(
        ("all", "are", "expected", "to", "reopen", "soon"), graphs={"syntax": tree, "srl": roles}
    )
    actions = oracle(sentence)
    names = [f"{kind.name} {label}".strip() for kind, label in actions]
    assert names[:12] == [
        *(
            "S_SHIFT",
            "M_SHIFT",
            "S_LEFT sbj",
            "S_SHIFT",
            "M_SHIFT",
            "S_RIGHT vc",
            "M_PRED expect.01",
        ),
        *("M_REDUCE", "M_LEFT A1", "M_SHIFT", "S_RIGHT oprd", "M_RIGHT C-A1"),
    ]
    assert names[-5:] == ["S_REDUCE", "S_LEFT_ROOT root", "S_SHIFT", "M_REDUCE", "M_SHIFT"]
    assert replay(6, actions) == sentence.graphs


@settings(max_examples=400)
@given(joint_sentences())
def test_the_oracle_is_legal_and_rebuilds_what_is_derivable(sentence):
    length, (tree, roles) = len(sentence.tokens), sentence.graphs.values()
    state = State(length, marks=[word in roles.frames for word in range(length)])
    for action in oracle(sentence):
        assert action.kind in state.allowed()
        state.apply(action)
    assert state.is_final and state.syntactic_stack == state.semantic_stack == [length]
    built = graphs_of(state)
    assert built["srl"].frames == roles.frames and arcs(built["srl"]) <= arcs(roles)
    if not crosses(roles.edges):
        assert arcs(built["srl"]) == arcs(roles)
    if not crosses([*tree.edges, (length, tree.tops[0])]):
        assert built["syntax"] == tree


def test_swapping_derives_a_crossing_and_one_pair_takes_two_roles():
    roles = graph_of(
        (0, 2, "A"), (1, 1, "S"), (1, 3, "B"), (1, 3, "C"), frames={0: "a.01", 1: "b.01"}
    )
    actions = oracle(Sentence(tuple("abcd"), graphs={"srl": roles}))
    assert {Kind.M_SWAP, Kind.M_SELF} <= {action.kind for action in actions}
    assert replay(4, actions)["srl"] == roles


def test_a_non_projective_arc_is_lifted_and_lowered():
    # A man arrived who sells
    tree = [(1, "det"), (2, "nsubj"), (5, "root"), (4, "nsubj"), (1, "acl")]
    assert projectivize(tree) == [*tree[:4], (2, "acl↑nsubj")]
    assert deprojectivize(projectivize(tree)) == tree


@settings(max_examples=300)
@given(st.integers(1, 12), st.randoms(use_true_random=False))
def test_any_allowed_actions_end_in_linear_time_with_one_tree(length, random):
    state, steps = State(length), 0
    while not state.is_final:
        state.apply(Action(random.choice(state.allowed()), random.choice(["a", "b", "a↑b", "b↑a"])))
        steps += 1
    assert steps <= 20 * (length + 1)
    tree = graphs_of(state)["syntax"]
    assert len(tree.tops) == 1 and tree.is_acyclic()
    assert sorted([*tree.tops, *(edge.target for edge in tree.edges)]) == list(range(length))


@pytest.mark.parametrize(
    ("tree", "cause"),
    [
        (graph_of((0, 1, "a"), tops=[0]), "exactly one head"),
        (graph_of((1, 2, "a"), (2, 1, "a"), tops=[0]), "cycle"),
    ],
)
def test_gold_syntax_must_be_a_tree(tree, cause):
    with pytest.raises(InputError, match=cause):
        oracle(replace(Sentence(tuple("abc")), graphs={"syntax": tree}))
