"""Joins each mention to the entity that its likely antecedents belong to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from ips_allennlp.entities import references
from ips_allennlp.entities._batches import Scores
from ips_allennlp.entities._pairs import HEAD_WORD, NUMBER, PAIR_KINDS, QUOTATION, pair_kinds
from ips_allennlp.entities._windows import EDGE_OFFSETS, STARTS, Candidate, Indices, Window

Floats = NDArray[numpy.floating]

# The antecedents are the latest candidates, and before those two mentions of each open entity.
_LATEST, _OLDER = 128, 128
_NEGLIGIBLE = 0.01


class Link(NamedTuple):
    """A candidate's phrase in its sentence, and its entity, named by its first candidate."""

    start: int
    end: int
    entity: int
    # The chance that it belongs there and not elsewhere.
    chance: float
    # The chance that it is a person, a place or an organisation.
    is_actor: float


class _Memory(NamedTuple):
    keys: Indices
    vectors: Floats
    kinds: Floats
    entities: Indices
    # 0 for a pronoun, 1 for a description, 2 for a name.
    ranks: Indices
    # Whether it is an "I" or a "you" outside any quotation.
    is_a_voice: NDArray[numpy.bool_]
    # A description's `Restrictions`, or None.
    restrictions: NDArray[numpy.object_]


class Linker:
    """Takes one document's windows in order. Its memory is bounded.

    Grammar overrules the model: an object is not its verb's subject, genders do not mix, and
    "the old bridge" is not "the new bridge".

    A `least_chance` guards against wrong names. A candidate must then be in an entity by more than
    that, unless it repeats one of the entity's nouns. And an "I" or "you" outside a quotation joins
    only its like, since a text seldom shows who writes it or to whom.
    """

    def __init__(self, least_chance: float = 0.0) -> None:
        self._least_chance = least_chance
        self._memory: _Memory | None = None
        self._linked: set[int] = set()
        # By entity, that of its pronouns.
        self._genders: dict[int, str] = {}

    @property
    def open_entities(self) -> set[int]:
        """Those that a later mention can still join."""
        return set() if self._memory is None else set(self._memory.entities.tolist())

    def links(self, window: Window, scores: Scores) -> list[Link]:
        if not window.candidates:
            return []
        memory = new = _remembered(window, scores)
        if self._memory is not None:
            memory = _Memory._make(map(numpy.concatenate, zip(self._memory, new, strict=True)))
        entities = memory.entities.tolist()
        first = len(entities) - len(window.candidates)
        is_barred = (new.is_a_voice[:, None] != memory.is_a_voice) & (self._least_chance > 0)
        alone, pairs = _chances(window.keys, scores, memory, is_barred)
        chances, heads = alone.tolist(), memory.keys[:, HEAD_WORD].tolist()
        antecedents = defaultdict(list)
        rows, columns = ((pairs > _NEGLIGIBLE) & (alone < 0.5)[:, None]).nonzero()
        found = rows.tolist(), columns.tolist(), pairs[rows, columns].tolist()
        for row, *pair in zip(*found, strict=True):
            antecedents[row].append(pair)
        places = {one[:2]: place for place, one in enumerate(window.candidates, first)}
        for row, options in antecedents.items():
            sentence, word, _ = window.candidates[row]
            tree = window.trees[sentence]
            apart = {entities[place] for place in _ruled_out(memory, first + row)}
            if (subject := (sentence, references.subject_apart_from(tree, word))) in places:
                apart.add(entities[places[subject]])
            gender = references.GENDER_OF.get(tree.words[word])
            sums: dict[int, float] = defaultdict(float)
            for column, chance in options:
                entity = entities[column]
                if entity not in apart and not (
                    gender and self._genders.get(entity, gender) != gender
                ):
                    sums[entity] += chance
            if not sums:
                continue
            best = max(sums, key=sums.__getitem__)
            is_repeated = new.ranks[row] > 0 and any(
                entities[column] == best and heads[column] == heads[first + row]
                for column, _ in options
            )
            if sums[best] > max(chances[row], 0 if is_repeated else self._least_chance):
                entities[first + row], chances[row] = best, sums[best]
                self._linked.add(best)
                if gender:
                    self._genders[best] = gender
        self._memory = self._bounded(memory._replace(entities=numpy.array(entities)))

        words = numpy.array([one.word for one in window.candidates])
        starts = words + EDGE_OFFSETS[scores["edges"][:, :STARTS].argmax(1)]
        ends = words + 1 + EDGE_OFFSETS[STARTS + scores["edges"][:, STARTS:].argmax(1)]
        actors = (1 + numpy.tanh(scores["actor"] / 2)) / 2
        fields = starts.tolist(), ends.tolist(), entities[first:], chances, actors.tolist()
        return list(map(Link, *fields))

    def _bounded(self, memory: _Memory) -> _Memory:
        """Of the older candidates, each entity keeps its latest name and latest other mention."""
        entities, ranks = memory.entities.tolist(), memory.ranks.tolist()
        split = max(0, len(entities) - _LATEST)
        latest = {
            (entities[place], ranks[place] == 2): place
            for place in range(split)
            if ranks[place] == 2 or (ranks[place] and entities[place] in self._linked)
        }
        last_seen = {entity: place for place, entity in enumerate(entities)}
        older = sorted(latest.values(), key=lambda place: last_seen[entities[place]])[-_OLDER:]
        kept = [*sorted(older), *range(split, len(entities))]
        self._linked &= {entities[place] for place in kept}
        self._genders = {key: own for key, own in self._genders.items() if key in self._linked}
        return _Memory._make(column[kept] for column in memory)


def links_of(windows: Sequence[Window], scores: Iterable[Scores]) -> list[tuple[Candidate, Link]]:
    """Those of a whole document."""
    linker = Linker()
    links = [link for pair in zip(windows, scores, strict=True) for link in linker.links(*pair)]
    return list(zip(candidates_of(windows), links, strict=True))


def candidates_of(windows: Sequence[Window]) -> list[Candidate]:
    """With sentences counted from the first window's."""
    found: list[Candidate] = []
    sentences = 0
    for window in windows:
        found += (one._replace(sentence=one.sentence + sentences) for one in window.candidates)
        sentences += len(window.trees)
    return found


def _remembered(window: Window, scores: Scores) -> _Memory:
    """Its candidates, each still an entity of its own."""
    words = [(window.trees[sentence], word) for sentence, word, _ in window.candidates]
    ranks = [{"PRON": 0, "PROPN": 2}.get(tree.upos[word], 1) for tree, word in words]
    restrictions = [
        references.restrictions(*own) if rank == 1 else None
        for own, rank in zip(words, ranks, strict=True)
    ]
    return _Memory(
        window.keys,
        scores["keys"],
        scores["earlier_kinds"],
        window.keys[:, NUMBER],
        numpy.array(ranks),
        _voices(window),
        numpy.array(restrictions, object),
    )


def _voices(window: Window) -> NDArray[numpy.bool_]:
    words = (window.trees[sentence].words[word] for sentence, word, _ in window.candidates)
    is_personal = [word in references.FIRST_AND_SECOND_PERSON for word in words]
    return (window.keys[:, QUOTATION] < 0) & is_personal


def _ruled_out(memory: _Memory, place: int) -> Iterator[int]:
    """The earlier descriptions with this one's noun that cannot stand for the same."""
    if own := memory.restrictions[place]:
        heads = memory.keys[:, HEAD_WORD]
        for other in numpy.flatnonzero(heads[:place] == heads[place]).tolist():
            if references.rule_each_other_out(own, memory.restrictions[other] or {}):
                yield other


def _chances(
    keys: Indices, scores: Scores, memory: _Memory, is_barred: NDArray[numpy.bool_]
) -> tuple[Floats, Floats]:
    """(new,) of having no antecedent, and (new, memory) of each, by `CoreferenceModel.pairs`."""
    # BLAS would start threads of its own for this small product.
    pairs = numpy.einsum("ik,jk->ij", scores["queries"], memory.vectors)
    later = PAIR_KINDS * numpy.arange(len(keys))[:, None]
    earlier = PAIR_KINDS * numpy.arange(len(memory.keys))
    for kinds in pair_kinds(keys, memory.keys):
        pairs += scores["later_kinds"].take(kinds + later) + memory.kinds.take(kinds + earlier)
    pairs[is_barred | (keys[:, NUMBER, None] <= memory.keys[:, NUMBER])] = -numpy.inf
    largest = numpy.maximum(pairs.max(1), scores["alone"])
    alone, pairs = numpy.exp(scores["alone"] - largest), numpy.exp(pairs - largest[:, None])
    total = alone + pairs.sum(1)
    return alone / total, pairs / total[:, None]
