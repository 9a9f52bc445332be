"""The transition system: a syntactic stack S, a semantic stack M, and a buffer with ROOT last."""

from collections.abc import Sequence
from copy import copy
from enum import IntEnum
from typing import NamedTuple


class Kind(IntEnum):
    """The eleven transitions. S-LEFT from ROOT is a kind apart, as it takes other labels."""

    S_SHIFT = 0
    S_REDUCE = 1
    S_LEFT = 2
    S_LEFT_ROOT = 3
    S_RIGHT = 4
    M_SHIFT = 5
    M_REDUCE = 6
    M_LEFT = 7
    M_RIGHT = 8
    M_SELF = 9
    M_SWAP = 10
    M_PRED = 11


_NAMES = [kind.name.removesuffix("_ROOT").replace("_", "-") for kind in Kind]


class Action(NamedTuple):
    kind: Kind
    label: str = ""

    @property
    def is_syntactic(self) -> bool:
        return self.kind < Kind.M_SHIFT

    def __str__(self) -> str:
        """As the paper writes it: `S-LEFT(nsubj)`."""
        name = _NAMES[self.kind]
        return f"{name}({self.label})" if self.label else name


class State:
    """A parse in progress. Words are 0 to length - 1, and ROOT is `length`.

    `marks` says which words are predicates; without it M-PRED is a choice.
    """

    def __init__(
        self,
        length: int,
        syntax: bool = True,
        semantics: bool = True,
        marks: Sequence[bool] | None = None,
    ) -> None:
        self.length = length
        self.front = 0
        self.syntactic_stack: list[int] = []
        self.semantic_stack: list[int] = []
        self.heads: dict[int, tuple[int, str]] = {}
        self.senses: dict[int, str] = {}
        self.roles: dict[tuple[int, int], str] = {}
        self._syntax, self._semantics, self._marks = syntax, semantics, marks
        self.is_in_syntax = syntax
        self._headless = 0  # on S
        self._last = Kind.M_SHIFT

    @property
    def is_final(self) -> bool:
        return self.front > self.length

    def copy(self) -> "State":
        twin = copy(self)
        twin.syntactic_stack, twin.semantic_stack = [*self.syntactic_stack], [*self.semantic_stack]
        twin.heads, twin.senses, twin.roles = {**self.heads}, {**self.senses}, {**self.roles}
        return twin

    def allowed(self) -> list[Kind]:
        return self._allowed_syntactic() if self.is_in_syntax else self._allowed_semantic()

    def _allowed_syntactic(self) -> list[Kind]:
        if not self.syntactic_stack:
            return [Kind.S_SHIFT]
        is_root = self.front == self.length
        if self.syntactic_stack[-1] in self.heads:
            kinds = [Kind.S_REDUCE]
        else:
            kinds = [Kind.S_LEFT_ROOT if is_root else Kind.S_LEFT]
        # The last word must leave exactly one word without a head, for ROOT to take.
        if self.front < self.length - 1:
            kinds += [Kind.S_SHIFT, Kind.S_RIGHT]
        elif not is_root and self._headless == 1:
            kinds.append(Kind.S_RIGHT)
        return kinds

    def _allowed_semantic(self) -> list[Kind]:
        stack, front = self.semantic_stack, self.front
        is_root = front == self.length
        kinds = [] if is_root and stack else [Kind.M_SHIFT]
        if not is_root and self._last <= Kind.M_SHIFT:
            if self._marks is None:
                kinds.append(Kind.M_PRED)
            elif self._marks[front]:
                return [Kind.M_PRED]
        if front in self.senses and (front, front) not in self.roles:
            kinds.append(Kind.M_SELF)
        if stack:
            top = stack[-1]
            kinds.append(Kind.M_REDUCE)
            if front in self.senses and (front, top) not in self.roles:
                kinds.append(Kind.M_LEFT)
            if top in self.senses and not is_root and (top, front) not in self.roles:
                kinds.append(Kind.M_RIGHT)
            if len(stack) > 1 and self._last != Kind.M_SWAP:
                kinds.append(Kind.M_SWAP)
        return kinds

    def apply(self, action: Action) -> None:
        kind, label = action
        syntactic, semantic, front = self.syntactic_stack, self.semantic_stack, self.front
        if kind in (Kind.S_SHIFT, Kind.S_RIGHT):
            if kind == Kind.S_RIGHT:
                self.heads[front] = syntactic[-1], label
            else:
                self._headless += 1
            syntactic.append(front)
            self.is_in_syntax = not self._semantics
            self.front += not self._semantics
        elif kind in (Kind.S_LEFT, Kind.S_LEFT_ROOT):
            self.heads[syntactic.pop()] = front, label
            self._headless -= 1
        elif kind == Kind.S_REDUCE:
            syntactic.pop()
        elif kind == Kind.M_SHIFT:
            semantic.append(front)
            self.is_in_syntax = self._syntax
            self.front += 1
        elif kind == Kind.M_REDUCE:
            semantic.pop()
        elif kind == Kind.M_SWAP:
            semantic[-2:] = semantic[-1], semantic[-2]
        elif kind == Kind.M_PRED:
            self.senses[front] = label
        elif kind == Kind.M_SELF:
            self.roles[front, front] = label
        elif kind == Kind.M_LEFT:
            self.roles[front, semantic[-1]] = label
        else:
            self.roles[semantic[-1], front] = label
        self._last = kind
