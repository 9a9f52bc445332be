"""From gold graphs to actions, and from a final state back to graphs."""

from collections.abc import Iterator

from ips_allennlp.core.graph import ROLES, SYNTAX, Edge, Graph, Sentence
from ips_allennlp.formats import ROLE_JOINER, graph_with_tops, role_graph
from ips_allennlp.runtime.transitions._projectivity import Tree, deprojectivize, projectivize
from ips_allennlp.runtime.transitions._system import Action, Kind, State


def oracle(sentence: Sentence) -> list[Action]:
    """The actions for all that is derivable. Without a gold tree they are the semantic ones."""
    tree = _gold_tree(sentence)
    roles = sentence.graphs.get(ROLES, Graph())
    state = State(len(sentence.tokens), syntax=tree is not None)
    phases = [_SemanticOracle(sentence, roles).actions_for_front]
    if tree is not None:
        phases.insert(0, _SyntaxOracle(projectivize(tree)).actions_for_front)
    actions = []
    while not state.is_final:
        for phase in phases:
            for action in phase(state):
                actions.append(action)
                state.apply(action)
    return actions


def _gold_tree(sentence: Sentence) -> Tree | None:
    graph, length = sentence.graphs.get(SYNTAX, Graph()), len(sentence.tokens)
    if length and not graph.edges and not graph.tops:
        return None
    heads = {edge.target: (edge.source, edge.label) for edge in graph.edges}
    # The parser builds one root, so further roots hang from the first.
    heads.update({top: (graph.tops[0], graph.top_label(top)) for top in graph.tops})
    heads.update({top: (length, graph.top_label(top)) for top in graph.tops[:1]})
    if len(heads) != length or len(graph.edges) + len(graph.tops) != length:
        raise sentence.error("the syntax is no tree: each word needs exactly one head")
    if not graph.is_acyclic():
        raise sentence.error("the syntax is no tree: its heads form a cycle")
    return [heads[word] for word in range(length)]


class _SyntaxOracle:
    """The static arc-eager oracle."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    def actions_for_front(self, state: State) -> Iterator[Action]:
        tree, stack, front = self._tree, state.syntactic_stack, state.front
        head, label = tree[front] if front < len(tree) else (None, "")
        while stack:
            top = stack[-1]
            if tree[top][0] == front:
                yield Action(Kind.S_LEFT if head is not None else Kind.S_LEFT_ROOT, tree[top][1])
            elif head == top:
                yield Action(Kind.S_RIGHT, label)
                return
            elif any(word == head or tree[word][0] == front for word in stack):
                yield Action(Kind.S_REDUCE)
            else:
                break
        yield Action(Kind.S_SHIFT)


class _SemanticOracle:
    def __init__(self, sentence: Sentence, roles: Graph) -> None:
        lemmas = sentence.lemmas or sentence.tokens
        self._senses = {word: f"{lemmas[word]}.01" for word in roles.predicates} | dict(
            roles.frames
        )
        self._unbuilt: dict[tuple[int, int], str] = {}
        # Two roles on one pair of words are one action, as they are one cell in CoNLL-2009.
        for source, target, label, *_ in roles.edges:
            earlier = self._unbuilt.get((source, target))
            self._unbuilt[source, target] = earlier + ROLE_JOINER + label if earlier else label

    def actions_for_front(self, state: State) -> Iterator[Action]:
        stack, front, unbuilt = state.semantic_stack, state.front, self._unbuilt
        if front in self._senses:
            yield Action(Kind.M_PRED, self._senses[front])
        if (front, front) in unbuilt:
            yield Action(Kind.M_SELF, unbuilt.pop((front, front)))
        has_swapped = False
        while stack:
            top = stack[-1]
            if (front, top) in unbuilt:
                action = Action(Kind.M_LEFT, unbuilt.pop((front, top)))
            elif (top, front) in unbuilt:
                action = Action(Kind.M_RIGHT, unbuilt.pop((top, front)))
            elif not self._neighbours(top, front):
                action = Action(Kind.M_REDUCE)
            elif (
                len(stack) > 1
                and not has_swapped
                and self._urgency(stack[-2], front) < self._urgency(top, front)
            ):
                action = Action(Kind.M_SWAP)
            else:
                break
            has_swapped = action.kind == Kind.M_SWAP
            yield action
        yield Action(Kind.M_SHIFT)

    def _neighbours(self, word: int, front: int) -> set[int]:
        """The words from the front on that still lack an arc with `word`."""
        return {max(pair) for pair in self._unbuilt if min(pair) == word and max(pair) >= front}

    def _urgency(self, word: int, front: int) -> tuple[int, int]:
        """Lower goes on top. A word with no neighbour left comes up to be reduced."""
        neighbours = self._neighbours(word, front)
        return min(neighbours, default=-1), len(neighbours)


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
