"""A sentence's transitions one by one, each with the stacks and the buffer that it leaves."""

from collections.abc import Iterator

from msgspec import Struct

from ips_allennlp.core.graph import Sentence
from ips_allennlp.transitions._oracle import oracle
from ips_allennlp.transitions._system import Action, Kind, State


class Step(Struct, frozen=True):
    """After the `action`, the stacks hold these tokens, top last. The buffer begins at `front`.

    ROOT comes after the last token. `arc` has the head and the dependent of one that was built.
    """

    action: str
    syntactic: tuple[int, ...]
    semantic: tuple[int, ...]
    front: int
    arc: tuple[int, int] | None


def steps_of(sentence: Sentence) -> Iterator[Step]:
    """Those that a parser took, or else the oracle's for the sentence's tree and roles."""
    names = sentence.transitions or [str(action) for action in oracle(sentence)]
    stacks = {name[:1] for name in names}
    state = State(len(sentence.tokens), "S" in stacks, "M" in stacks)
    for number, name in enumerate(names, 1):
        allowed = () if state.is_final else state.allowed()
        label = name.partition("(")[2].removesuffix(")")
        action = next((one for kind in allowed if str(one := Action(kind, label)) == name), None)
        if action is None:
            raise sentence.error(f"transition {number}, {name!r}, is not allowed in its state")
        arc = _arc(action.kind, state)
        state.apply(action)
        yield Step(name, (*state.syntactic_stack,), (*state.semantic_stack,), state.front, arc)
    if not state.is_final:
        raise sentence.error("its transitions end before its words do")


def _arc(kind: Kind, state: State) -> tuple[int, int] | None:
    front = state.front
    if kind == Kind.M_SELF:
        return front, front
    stack = state.syntactic_stack if state.is_in_syntax else state.semantic_stack
    if kind in (Kind.S_RIGHT, Kind.M_RIGHT):
        return stack[-1], front
    return (front, stack[-1]) if kind in (Kind.S_LEFT, Kind.S_LEFT_ROOT, Kind.M_LEFT) else None
