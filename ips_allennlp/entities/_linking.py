"""The model's own opinion: for each candidate, the chance of each earlier one as its antecedent."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from ips_allennlp.entities._batches import Scores
from ips_allennlp.entities._pairs import NUMBER, PAIR_KINDS, pair_kinds
from ips_allennlp.entities._windows import EDGE_OFFSETS, STARTS, Candidate, Indices, Window

Floats = NDArray[numpy.floating]

# The antecedents are the latest candidates, and before those two mentions of each open entity.
_LATEST, _OLDER = 128, 128
NEGLIGIBLE = 0.003
_PRONOUN, _DESCRIPTION, _NAME = range(3)


class Opinion(NamedTuple):
    """A candidate's phrase in its sentence, and what it may refer back to."""

    start: int
    end: int
    # The chance that it is a person, a place or an organisation.
    is_actor: float
    # The chance that it has no antecedent, and that of each likely one, by its number.
    alone: float
    antecedents: list[tuple[int, float]]


class Link(NamedTuple):
    """A candidate's phrase in its sentence, and its entity, named by its first candidate."""

    start: int
    end: int
    entity: int
    is_actor: float


class _Memory(NamedTuple):
    keys: Indices
    vectors: Floats
    kinds: Floats
    ranks: Indices


class Antecedents:
    """Takes one document's windows in order. `forget` after each keeps its memory bounded."""

    def __init__(self) -> None:
        self._memory: _Memory | None = None

    def opinions(self, window: Window, scores: Scores) -> list[Opinion]:
        if not window.candidates:
            return []
        memory = _remembered(window, scores)
        if self._memory is not None:
            memory = _Memory._make(map(numpy.concatenate, zip(self._memory, memory, strict=True)))
        self._memory = memory
        alone, pairs = _chances(window.keys, scores, memory)
        antecedents: list[list[tuple[int, float]]] = [[] for _ in window.candidates]
        rows, columns = (pairs > NEGLIGIBLE).nonzero()
        found = memory.keys[columns, NUMBER].tolist(), pairs[rows, columns].tolist()
        for row, pair in zip(rows.tolist(), zip(*found, strict=True), strict=True):
            antecedents[row].append(pair)
        words = numpy.array([one.word for one in window.candidates])
        starts = words + EDGE_OFFSETS[scores["edges"][:, :STARTS].argmax(1)]
        ends = words + 1 + EDGE_OFFSETS[STARTS + scores["edges"][:, STARTS:].argmax(1)]
        actors = (1 + numpy.tanh(scores["actor"] / 2)) / 2
        fields = starts.tolist(), ends.tolist(), actors.tolist(), alone.tolist(), antecedents
        return list(map(Opinion, *fields))

    def forget(self, entity_of: Callable[[int], tuple[Hashable, int]]) -> list[int]:
        """Of the older candidates, each entity keeps its latest name and latest description.

        It is given each one's entity with its count of mentions, and gives the numbers it keeps.
        """
        if self._memory is None:
            return []
        numbers, ranks = self._memory.keys[:, NUMBER].tolist(), self._memory.ranks.tolist()
        entities, split = list(map(entity_of, numbers)), max(0, len(numbers) - _LATEST)
        latest = {
            (entities[place][0], ranks[place]): place
            for place in range(split)
            if ranks[place] == _NAME or (ranks[place] == _DESCRIPTION and entities[place][1] > 1)
        }
        last_seen = {entity: place for place, (entity, _) in enumerate(entities)}
        older = sorted(latest.values(), key=lambda place: last_seen[entities[place][0]])[-_OLDER:]
        kept = [*sorted(older), *range(split, len(numbers))]
        self._memory = _Memory._make(column[kept] for column in self._memory)
        return [numbers[place] for place in kept]


def links_of(windows: Sequence[Window], scores: Iterable[Scores]) -> list[tuple[Candidate, Link]]:
    """Those of a whole document by the model alone: each candidate joins its likeliest entity."""
    memory, links, sizes = Antecedents(), dict[int, Link](), Counter[int]()
    for window, own in zip(windows, scores, strict=True):
        numbers = window.keys[:, NUMBER].tolist()
        for number, opinion in zip(numbers, memory.opinions(window, own), strict=True):
            sums = defaultdict(float, {number: opinion.alone})
            for antecedent, chance in opinion.antecedents:
                sums[links[antecedent].entity] += chance
            entity = max(sums, key=sums.__getitem__)
            links[number] = Link(opinion.start, opinion.end, entity, opinion.is_actor)
            sizes[entity] += 1
        memory.forget(lambda number: (links[number].entity, sizes[links[number].entity]))
    return list(zip(candidates_of(windows), links.values(), strict=True))


def candidates_of(windows: Sequence[Window]) -> list[Candidate]:
    """With sentences counted from the first window's."""
    found: list[Candidate] = []
    sentences = 0
    for window in windows:
        found += (one._replace(sentence=one.sentence + sentences) for one in window.candidates)
        sentences += len(window.trees)
    return found


def _remembered(window: Window, scores: Scores) -> _Memory:
    tags = (window.trees[sentence].upos[word] for sentence, word, _ in window.candidates)
    ranks = [{"PRON": _PRONOUN, "PROPN": _NAME}.get(tag, _DESCRIPTION) for tag in tags]
    return _Memory(window.keys, scores["keys"], scores["earlier_kinds"], numpy.array(ranks))


def _chances(keys: Indices, scores: Scores, memory: _Memory) -> tuple[Floats, Floats]:
    """(new,) of having no antecedent, and (new, memory) of each, by `CoreferenceModel.pairs`."""
    # BLAS would start threads of its own for this small product.
    pairs = numpy.einsum("ik,jk->ij", scores["queries"], memory.vectors)
    later = PAIR_KINDS * numpy.arange(len(keys))[:, None]
    earlier = PAIR_KINDS * numpy.arange(len(memory.keys))
    for kinds in pair_kinds(keys, memory.keys):
        pairs += scores["later_kinds"].take(kinds + later) + memory.kinds.take(kinds + earlier)
    pairs[keys[:, NUMBER, None] <= memory.keys[:, NUMBER]] = -numpy.inf
    largest = numpy.maximum(pairs.max(1), scores["alone"])
    alone, pairs = numpy.exp(scores["alone"] - largest), numpy.exp(pairs - largest[:, None])
    total = alone + pairs.sum(1)
    return alone / total, pairs / total[:, None]
