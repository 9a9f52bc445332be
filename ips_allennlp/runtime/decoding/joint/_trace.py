"""Follows a sentence's transitions on the stack LSTMs, as pointers alone."""

from bisect import bisect
from collections.abc import Container, Sequence
from copy import copy

from ips_allennlp.core.graph import ROLES, SYNTAX
from ips_allennlp.runtime.decoding.joint._inputs import JointInput
from ips_allennlp.runtime.decoding.joint._memory import EMPTY, SEMANTIC, SENSE, SYNTACTIC, Memory
from ips_allennlp.transitions import Action, Kind, State

# A snapshot holds the four stacks, then WORDS words, then FACTS facts.
WORDS, FACTS = 5, 4
_DISTANCES = (1, 2, 3, 4, 5, 7, 10, 15, 25)
LINKS, DISTANCES = 5, len(_DISTANCES) + 1


class Trace:
    """`words` are the items of the sentence's words, then of ROOT and of no word at all."""

    def __init__(
        self, state: State, lemmas: Sequence[str], memory: Memory, words: Sequence[int]
    ) -> None:
        self.state, self._lemmas, self._memory, self._words = state, lemmas, memory, words
        self._syntactic = self._semantic = self._buffer = self._history = EMPTY
        for item in reversed(words[:-1]):
            self._buffer = memory.buffer.push(self._buffer, item)
        self.attached_by: dict[int, int] = {}

    @property
    def lemma(self) -> str:
        """That of the word at the front of the buffer."""
        return self._lemmas[self.state.front]

    def copy(self) -> "Trace":
        """Nodes never change, so two traces can share them."""
        twin = copy(self)
        twin.state, twin.attached_by = self.state.copy(), {**self.attached_by}
        return twin

    def snapshot(self) -> tuple[int, ...]:
        """The stacks; the words b, s, m and those under s and m; and how m and b are related."""
        state, words = self.state, self._words
        front = state.front
        under_s, s = (-1, -1, *state.syntactic_stack[-2:])[-2:]
        under_m, m = (-1, -1, *state.semantic_stack[-2:])[-2:]
        head_of_m, head_of_front = (state.heads.get(word, (None,))[0] for word in (m, front))
        if m < 0:
            link = 0
        else:
            is_sibling = head_of_m is not None and head_of_m == head_of_front
            link = 1 if head_of_m == front else 2 if head_of_front == m else 3 if is_sibling else 4
        return (
            *(self._syntactic, self._semantic, self._buffer, self._history),
            *(words[front], words[s], words[m], words[under_s], words[under_m]),
            *(link, bisect(_DISTANCES, front - m) if m >= 0 else 0),
            # Action 0 is S-SHIFT, which attaches nothing.
            *(self.attached_by.get(m, 0), self.attached_by.get(front, 0)),
        )

    def apply(self, action: Action, number: int, sense: int) -> None:
        """`number` is the action's, and `sense` that of M-PRED's."""
        memory, kind, state = self._memory, action.kind, self.state
        items, buffer = memory.items, memory.buffer
        syntactic, semantic = memory.syntactic, memory.semantic
        self._history = memory.history.push(self._history, number)
        rest, front = buffer.pop(self._buffer)
        composed = None
        if kind == Kind.S_SHIFT:
            self._syntactic = syntactic.push(self._syntactic, front)
        elif kind == Kind.M_SHIFT:
            self._semantic = semantic.push(self._semantic, front)
        elif action.is_syntactic:
            self._syntactic, top = syntactic.pop(self._syntactic)
            if kind == Kind.S_RIGHT:
                head = syntactic.push(self._syntactic, items.compose(SYNTACTIC, top, front, number))
                self._syntactic = syntactic.push(head, front)
                self.attached_by[state.front] = number
            elif kind != Kind.S_REDUCE:
                composed = items.compose(SYNTACTIC, front, top, number)
                self.attached_by[state.syntactic_stack[-1]] = number
        elif kind == Kind.M_PRED:
            composed = items.compose(SENSE, front, front, sense)
        elif kind == Kind.M_SELF:
            composed = items.compose(SEMANTIC, front, front, number)
        else:
            below, top = semantic.pop(self._semantic)
            if kind == Kind.M_LEFT:
                composed = items.compose(SEMANTIC, front, top, number)
            elif kind == Kind.M_RIGHT:
                self._semantic = semantic.push(below, items.compose(SEMANTIC, top, front, number))
            elif kind == Kind.M_SWAP:
                below, second = semantic.pop(below)
                self._semantic = semantic.push(semantic.push(below, top), second)
            else:
                self._semantic = below

        before = state.front
        state.apply(action)
        if state.front > before:
            self._buffer = rest
        elif composed is not None:
            self._buffer = buffer.push(rest, composed)


def traces_of(memory: Memory, inputs: Sequence[JointInput], tasks: Container[str]) -> list[Trace]:
    """Each at its start. The first items are the batch's padded rows, ROOT and no word."""
    root = len(memory.network.given("items")) - 2
    traces = []
    for first, own in zip(range(0, root, root // len(inputs)), inputs, strict=True):
        state = State(len(own.lemmas), SYNTAX in tasks, ROLES in tasks, own.marks)
        words = [*range(first, first + state.length), root, root + 1]
        traces.append(Trace(state, own.lemmas, memory, words))
    return traces
