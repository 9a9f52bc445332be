"""From a final state back to graphs."""

from ips_allennlp.core.graph import ROLES, SYNTAX, Edge, Graph
from ips_allennlp.formats import graph_with_tops, role_graph
from ips_allennlp.transitions._projectivity import deprojectivize
from ips_allennlp.transitions._system import Action, State


def graphs_of(state: State) -> dict[str, Graph]:
    """The `syntax` and `srl` graphs of a final state. A part that was not parsed is empty."""
    tree = deprojectivize(
        [state.heads[word] for word in range(state.length)] if state.heads else []
    )
    arcs = [Edge(head, word, label) for word, (head, label) in enumerate(tree) if head < len(tree)]
    tops = {word: label for word, (head, label) in enumerate(tree) if head == len(tree)}
    roles = [Edge(*pair, labels) for pair, labels in sorted(state.roles.items())]
    return {
        SYNTAX: graph_with_tops(arcs, tops),
        ROLES: role_graph(roles, dict(state.senses)),
    }


def replay(length: int, actions: list[Action]) -> dict[str, Graph]:
    state = State(length, syntax=actions[0].is_syntactic)
    for action in actions:
        state.apply(action)
    return graphs_of(state)
