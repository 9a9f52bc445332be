"""Explains the difference between two graphs, as mistakes of a few kinds."""

from collections.abc import Callable, Hashable, Iterator, Set
from typing import NamedTuple

# Source, target and label. A top comes from NO_WORD, and a predicate's sense goes to it.
Arc = tuple[int, int, str]
NO_WORD = -1

WRONG_LABEL, MISSED, SPURIOUS = "wrong label", "missed", "spurious"


class Mistake(NamedTuple):
    kind: str
    gold: Arc | None
    system: Arc | None


def _same(arc: Arc) -> Arc:
    return arc


def _reversed(arc: Arc) -> Arc:
    return arc[1], arc[0], arc[2]


# For each kind, how a system arc is turned before it is compared, and what must then agree.
_PAIRINGS: dict[str, tuple[Callable[[Arc], Arc], Callable[[Arc], Hashable]]] = {
    WRONG_LABEL: (_same, lambda arc: arc[:2]),
    "reversed": (_reversed, lambda arc: arc[:2]),
    "wrong head": (_same, lambda arc: arc[1:]),
    "wrong dependent": (_same, lambda arc: arc[::2]),
}
KINDS = (*_PAIRINGS, MISSED, SPURIOUS)


def find_mistakes(gold: Set[Arc], system: Set[Arc]) -> Iterator[Mistake]:
    """Every arc that only one graph has is in exactly one mistake, of the first kind that fits."""
    missed, wrong = sorted(gold - system), sorted(system - gold)
    for kind, (turned, key) in _PAIRINGS.items():
        candidates: dict[Hashable, list[Arc]] = {}
        for arc in wrong:
            if kind == WRONG_LABEL or arc[1] != NO_WORD:
                candidates.setdefault(key(turned(arc)), []).append(arc)
        paired: set[object] = set()
        for arc in missed:
            if (kind == WRONG_LABEL or arc[1] != NO_WORD) and candidates.get(key(arc)):
                other = candidates[key(arc)].pop(0)
                paired.update((arc, other))
                yield Mistake(kind, arc, other)
        missed, wrong = ([arc for arc in arcs if arc not in paired] for arcs in (missed, wrong))
    yield from (Mistake(MISSED, arc, None) for arc in missed)
    yield from (Mistake(SPURIOUS, None, arc) for arc in wrong)
