"""Follows a sentence's transitions on the stack LSTMs, as pointers alone."""

from bisect import bisect
from typing import NamedTuple

from ips_allennlp.plugin.joint._composition import SEMANTIC, SENSE, SYNTACTIC, Items
from ips_allennlp.plugin.joint._stack_lstm import EMPTY, Stacks
from ips_allennlp.runtime.transitions import Action, Kind, State

# A snapshot holds 3 stacks, then WORDS words, then FACTS facts.
WORDS, FACTS = 5, 4
_DISTANCES = (1, 2, 3, 4, 5, 7, 10, 15, 25)
LINKS, DISTANCES = 5, len(_DISTANCES) + 1


class Memory(NamedTuple):
    """What a batch's sentences share."""

    items: Items
    syntactic: Stacks
    semantic: Stacks
    buffer: Stacks


class Trace:
    """The sentence's words are items `first` and on. After them come ROOT and `nothing`."""

    def __init__(self, state: State, memory: Memory, first: int, root: int, nothing: int) -> None:
        self.state = state
        self._memory = memory
        self._words = [*range(first, first + state.length), root, nothing]
        self._syntactic = self._semantic = self._buffer = EMPTY
        for item in reversed(self._words[:-1]):
            self._buffer = memory.buffer.push(self._buffer, item)
        self._attached_by: dict[int, int] = {}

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
            *(self._syntactic, self._semantic, self._buffer),
            *(words[front], words[s], words[m], words[under_s], words[under_m]),
            *(link, bisect(_DISTANCES, front - m) if m >= 0 else 0),
            # Action 0 is S-SHIFT, which attaches nothing.
            *(self._attached_by.get(m, 0), self._attached_by.get(front, 0)),
        )

    def apply(self, action: Action, number: int) -> None:
        """`number` is the action's, or for M-PRED the sense's."""
        items, syntactic, semantic, buffer = self._memory
        kind, state = action.kind, self.state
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
                self._attached_by[state.front] = number
            elif kind != Kind.S_REDUCE:
                composed = items.compose(SYNTACTIC, front, top, number)
                self._attached_by[state.syntactic_stack[-1]] = number
        elif kind in (Kind.M_PRED, Kind.M_SELF):
            composed = items.compose(
                SENSE if kind == Kind.M_PRED else SEMANTIC, front, front, number
            )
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
