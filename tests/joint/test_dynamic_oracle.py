from hypothesis import given, settings
from hypothesis import strategies as st

from ips_allennlp import Sentence
from ips_allennlp.transitions import Action, Kind, Oracle, State, graphs_of
from tests.support import arcs, graph_of, joint_sentences

# Kim wants to sell hats .
TREE = graph_of(
    (1, 0, "nsubj"), (1, 3, "xcomp"), (3, 2, "mark"), (3, 4, "obj"), (1, 5, "punct"), tops=[1]
)
ROLES = graph_of(
    (1, 0, "ARG0"), (1, 3, "ARG1"), (3, 0, "ARG0"), (3, 4, "ARG1"), frames={1: "a.01", 3: "b.01"}
)
GOLD = Sentence(tuple("abcdef"), graphs={"syntax": TREE, "srl": ROLES})


def lost_by(right, wrong):
    """The gold arcs that are missing if one action is taken in place of the oracle's."""
    advice, state, replaced = Oracle(GOLD), State(6), {right: wrong}
    while not state.is_final:
        action = advice(state) or Action(state.allowed()[0], "dep")
        state.apply(replaced.pop(action, action))
    assert not replaced
    built = graphs_of(state)
    return {arc[:3] for name, own in GOLD.graphs.items() for arc in arcs(own) - arcs(built[name])}


def test_a_mistake_costs_only_the_arcs_that_it_puts_out_of_reach():
    assert lost_by(Action(Kind.S_LEFT, "nsubj"), Action(Kind.S_LEFT, "obj")) == {(1, 0, "nsubj")}
    assert lost_by(Action(Kind.S_LEFT, "mark"), Action(Kind.S_SHIFT)) == {
        (3, 2, "mark"),
        (1, 3, "xcomp"),
    }
    assert lost_by(Action(Kind.M_PRED, "a.01"), Action(Kind.M_SHIFT)) == {
        (1, 0, "ARG0"),
        (1, 3, "ARG1"),
    }
    assert lost_by(Action(Kind.M_LEFT, "ARG0"), Action(Kind.M_SHIFT)) == {(1, 0, "ARG0")}


@settings(max_examples=200)
@given(joint_sentences(), st.randoms(use_true_random=False))
def test_its_advice_is_allowed_in_any_state_and_builds_only_gold_roles(sentence, random):
    advice, state = Oracle(sentence), State(len(sentence.tokens))
    gold = {edge[:2] for edge in sentence.graphs["srl"].edges}
    while not state.is_final:
        right, before = advice(state), set(state.roles)
        assert right is None or right.kind in state.allowed()
        if right is None or random.random() < 0.3:
            state.apply(Action(random.choice(state.allowed()), "x"))
        else:
            state.apply(right)
            assert set(state.roles) - before <= gold
