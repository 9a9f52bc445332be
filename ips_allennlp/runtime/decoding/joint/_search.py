"""Finds each sentence's actions. All unfinished sentences take their next action together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from itertools import islice
from operator import attrgetter, itemgetter
from typing import NamedTuple

import numpy

from ips_allennlp.runtime.decoding._rows import Floats, log_softmax
from ips_allennlp.runtime.decoding.joint._inventory import Inventory, padded
from ips_allennlp.runtime.decoding.joint._memory import Memory
from ips_allennlp.runtime.decoding.joint._trace import Trace
from ips_allennlp.transitions import Action, Kind

# A path whose log-probability is this far below another's is given up. Most steps leave no rival.
_MARGIN = 4.0
# Broken weights must not let a barred action win.
_LARGEST_SCORE = 1e9


class Choice(NamedTuple):
    """An action with its `number`, and for M-PRED that of its `sense`."""

    action: Action
    number: int
    sense: int
    log_chance: float
    chance_of_kind: float  # with any label


@dataclass(slots=True)
class Path:
    trace: Trace
    score: float = 0.0
    choices: list[Choice] = field(default_factory=list)


class _Beam:
    """Paths compete word by word (Stern et al. 2017), since some take more actions for a word."""

    def __init__(self, trace: Trace, width: int) -> None:
        self.open, self._width = [Path(trace)], width
        # Those that have got to the next word.
        self._waiting: list[Path] = []

    @property
    def is_finished(self) -> bool:
        return self.open[0].trace.state.is_final

    def advance(self, choices: Sequence[Sequence[Choice]]) -> None:
        """Takes the best few choices of each open path."""
        options = [
            (path.score + choice.log_chance, path, choice)
            for path, own in zip(self.open, choices, strict=True)
            for choice in own
        ]
        self.open, front = [], self.open[0].trace.state.front
        for score, path, choice in self._kept(options) if self._width > 1 else options:
            path.trace.apply(*choice[:3])
            path.choices.append(choice)
            path.score = score
            (self._waiting if path.trace.state.front > front else self.open).append(path)
        if not self.open:
            self.open = nlargest(self._width, self._waiting, attrgetter("score"))
            self._waiting = []

    def _kept(self, options: list[tuple[float, Path, Choice]]) -> list[tuple[float, Path, Choice]]:
        """Each on a path of its own."""
        options = nlargest(self._width, options, itemgetter(0))
        ahead = nlargest(self._width, (path.score for path in self._waiting))
        # A score only falls, so a path that is behind enough others can never pass them.
        floor = max([max([options[0][0], *ahead]) - _MARGIN, *ahead[self._width - 1 :]])
        kept, used = [], set()
        for score, path, choice in (one for one in options if one[0] >= floor):
            own = Path(path.trace.copy(), score, [*path.choices]) if id(path) in used else path
            kept.append((score, own, choice))
            used.add(id(path))
        return kept


def search(
    memory: Memory,
    inventory: Inventory,
    traces: Sequence[Trace],
    width: int,
    noise: Callable[[tuple[int, ...]], Floats] | None = None,
) -> list[Path]:
    """The best path of each. With Gumbel's `noise` and a `width` of 1, each is a random draw."""
    beams = active = [_Beam(trace, width) for trace in traces]
    while active:
        own = [path.trace for beam in active for path in beam.open]
        choices = iter(_best_choices(memory, inventory, own, width, noise))
        for beam in active:
            beam.advance(list(islice(choices, len(beam.open))))
        active = [beam for beam in active if not beam.is_finished]
    return [beam.open[0] for beam in beams]


def _best_choices(
    memory: Memory,
    inventory: Inventory,
    traces: Sequence[Trace],
    count: int,
    noise: Callable[[tuple[int, ...]], Floats] | None,
) -> list[list[Choice]]:
    hidden = memory.hidden([trace.snapshot() for trace in traces])
    scores = _finite(memory.network.call("actions", hidden=hidden))  # (states, actions)
    scores[inventory.barred([trace.state.allowed() for trace in traces])] = -numpy.inf
    logs = log_softmax(scores)
    ranked = logs if noise is None else logs + noise(logs.shape)
    # (states, count)
    best = ranked.argmax(1)[:, None] if count == 1 else numpy.argsort(-ranked, 1)[:, :count]
    kinds, rows = inventory.kinds[best], numpy.arange(len(best))[:, None]
    of_kinds = numpy.add.reduceat(numpy.exp(logs), inventory.firsts, 1)[rows, kinds]
    actions = inventory.actions
    choices = [
        [Choice(actions[number], number, 0, *own) for number, *own in zip(*row, strict=True)]
        for row in zip(best.tolist(), logs[rows, best].tolist(), of_kinds.tolist(), strict=True)
    ]
    places, ranks = numpy.nonzero((kinds == Kind.M_PRED) & (logs[rows, best] > -numpy.inf))
    predicates = [traces[place] for place in places.tolist()]
    senses = _best_senses(memory, inventory, predicates, hidden[places])
    for place, rank, (sense, number) in zip(places, ranks, senses, strict=True):
        own = choices[place][rank]
        choices[place][rank] = own._replace(action=Action(Kind.M_PRED, sense), sense=number)
    return choices


def _best_senses(
    memory: Memory, inventory: Inventory, traces: Sequence[Trace], hidden: Floats
) -> list[tuple[str, int]]:
    """Among those that training saw with the lemma at the front of each buffer."""
    senses = [inventory.senses(trace.lemma) for trace in traces]
    best = [0] * len(senses)
    if any(len(own) > 1 for own in senses):
        numbers = padded([list(own.values()) for own in senses])  # (predicates, candidates)
        scores = memory.network.call("seen_senses", hidden=hidden, senses=numbers.clip(0))
        best = numpy.where(numbers < 0, -numpy.inf, _finite(scores)).argmax(1).tolist()
    return [list(own.items())[choice] for own, choice in zip(senses, best, strict=True)]


def _finite(scores: Floats) -> Floats:
    return numpy.fmax(numpy.fmin(scores, _LARGEST_SCORE), -_LARGEST_SCORE)
