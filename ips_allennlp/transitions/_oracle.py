"""The action that leads towards the gold graphs, from any state.

Followed from the start, it is the paper's static oracle. After a mistake it still builds the gold
arcs that are within reach, as a dynamic oracle does (Goldberg and Nivre 2012).
"""

from ips_allennlp.core.graph import ROLES, SYNTAX, Graph, Sentence
from ips_allennlp.formats import ROLE_JOINER
from ips_allennlp.transitions._projectivity import Tree, projectivize
from ips_allennlp.transitions._system import Action, Kind, State


def oracle(sentence: Sentence) -> list[Action]:
    """The actions for all that is derivable. Without a gold tree they are the semantic ones."""
    advice, actions = Oracle(sentence), []
    state = State(len(sentence.tokens), syntax=advice.has_tree)
    while not state.is_final:
        actions.append(action := advice(state) or Action(Kind.S_SHIFT))
        state.apply(action)
    return actions


class Oracle:
    def __init__(self, sentence: Sentence) -> None:
        tree, roles = _gold_tree(sentence), sentence.graphs.get(ROLES, Graph())
        self.has_tree, self._tree = tree is not None, projectivize(tree or [])
        lemmas = sentence.lemmas or sentence.tokens
        self._senses = {word: f"{lemmas[word]}.01" for word in roles.predicates} | {**roles.frames}
        self._roles: dict[tuple[int, int], str] = {}
        # Two roles on one pair of words are one action, as they are one cell in CoNLL-2009.
        for source, target, label, *_ in roles.edges:
            earlier = self._roles.get((source, target))
            self._roles[source, target] = earlier + ROLE_JOINER + label if earlier else label
        self._by_earlier_end: dict[int, list[tuple[int, int]]] = {}
        for pair in self._roles:
            self._by_earlier_end.setdefault(min(pair), []).append(pair)

    def __call__(self, state: State) -> Action | None:
        """An action that is allowed, or None if a mistake has left none better than another."""
        allowed = state.allowed()
        return (self._syntactic if state.is_in_syntax else self._semantic)(state, allowed)

    def _syntactic(self, state: State, allowed: list[Kind]) -> Action | None:
        tree, stack, front = self._tree, state.syntactic_stack, state.front
        if not stack:
            return Action(Kind.S_SHIFT)
        top, (head, label) = stack[-1], tree[front] if front < len(tree) else (-1, "")
        # The first kind that is allowed always takes the top away.
        pop = Action(allowed[0], "" if top in state.heads else tree[top][1])
        if head == top and Kind.S_RIGHT in allowed:
            return Action(Kind.S_RIGHT, label)
        is_linked = any(
            word == head or (tree[word][0] == front and word not in state.heads) for word in stack
        )
        if is_linked or len(allowed) == 1:
            return pop
        return Action(Kind.S_SHIFT) if head > front and Kind.S_SHIFT in allowed else None

    def _semantic(self, state: State, allowed: list[Kind]) -> Action | None:
        stack, front = state.semantic_stack, state.front
        if Kind.M_PRED in allowed and front in self._senses:
            return Action(Kind.M_PRED, self._senses[front])
        if allowed == [Kind.M_PRED]:
            return None
        top = stack[-1] if stack else -1
        arcs = (Kind.M_SELF, front, front), (Kind.M_LEFT, front, top), (Kind.M_RIGHT, top, front)
        for kind, source, target in arcs:
            if kind in allowed and (source, target) in self._roles:
                return Action(kind, self._roles[source, target])
        if stack and not self._neighbours(top, state):
            return Action(Kind.M_REDUCE)
        if Kind.M_SWAP in allowed and self._urgency(stack[-2], state) < self._urgency(top, state):
            return Action(Kind.M_SWAP)
        return Action(Kind.M_SHIFT)

    def _neighbours(self, word: int, state: State) -> set[int]:
        """The words from the front on that lack an arc with `word`, and can still get it."""
        return {
            max(pair)
            for pair in self._by_earlier_end.get(word, ())
            if max(pair) >= state.front and pair not in state.roles
            if pair[0] > state.front or pair[0] in state.senses
        }

    def _urgency(self, word: int, state: State) -> tuple[int, int]:
        """Lower goes on top. A word with no neighbour left comes up to be reduced."""
        neighbours = self._neighbours(word, state)
        return min(neighbours, default=-1), len(neighbours)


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
