"""The coreference model's inputs and training targets, for one document."""

from collections.abc import Sequence
from typing import Any

import numpy
import torch
from allennlp.data import Field
from overrides import overrides

from ips_allennlp import entities
from ips_allennlp.entities import ACTORS, CHAINS, PAIRS, MarkedDocument, Window, candidates_of
from ips_allennlp.formats import Mark
from ips_allennlp.plugin.readers.namespaces import IGNORED

RIGHT, WRONG, UNKNOWN = 1, 0, -1
_NO_ENTITY = -1


class WindowsField(Field[Any]):
    """A document's windows. A batch is a list with a dictionary for each document.

    That has the `windows`, and if there are answers, the `gold` document with
    `pairs`: (features, candidates, candidates), which is what `pair_kinds` gives;
    `verdicts`: (candidates, 1 + candidates) on having no antecedent, and on each one;
    `edges`: (candidates, 2), the slots of its phrase's start and end; and `actors`: (candidates,).
    """

    __slots__ = ("_gold", "_marks", "_windows")

    def __init__(self, windows: Sequence[Window], gold: MarkedDocument | None = None) -> None:
        self._windows, self._gold = windows, gold
        self._marks = {} if gold is None else _aligned(windows, gold)

    @overrides
    def get_padding_lengths(self) -> dict[str, int]:
        return {}

    @overrides
    def as_tensor(self, padding_lengths: dict[str, int]) -> dict[str, Any]:
        """The matrices are made for each batch, as a corpus of them would fill the memory."""
        if self._gold is None:
            return {"windows": Opaque(self._windows)}
        candidates = candidates_of(self._windows)
        keys = numpy.concatenate([window.keys for window in self._windows])
        owners = numpy.full(len(candidates), _NO_ENTITY)
        edges = numpy.full((len(candidates), 2), IGNORED)
        for mark, (place, entity) in self._marks.items():
            word, owners[place] = candidates[place].word, entity
            if word - mark.start < entities.STARTS and self._gold.scheme != PAIRS:
                edges[place, 0] = word - mark.start
            if mark.end - 1 - word <= entities.EDGE_OFFSETS[-1] and self._gold.scheme != PAIRS:
                edges[place, 1] = mark.end - 1 - word
        is_actor = owners != _NO_ENTITY
        arrays = {
            "pairs": entities.pair_kinds(keys, keys).astype(numpy.uint8),
            "verdicts": self._verdicts(self._gold, owners, keys),
            "edges": edges,
            "actors": is_actor + 0 if self._gold.scheme == ACTORS else numpy.full_like(owners, -1),
        }
        tensors = {name: torch.from_numpy(array) for name, array in arrays.items()}
        return {"windows": Opaque(self._windows), "gold": Opaque(self._gold), **tensors}

    def _verdicts(self, gold: MarkedDocument, owners: Any, keys: Any) -> Any:
        is_marked, is_earlier = owners != _NO_ENTITY, numpy.tri(len(owners), k=-1, dtype=bool)
        verdicts = numpy.full((len(owners), 1 + len(owners)), UNKNOWN, numpy.int8)
        pairs = verdicts[:, 1:]
        if gold.scheme == PAIRS:
            self._judge_pronoun(gold, verdicts, keys)
        else:
            pairs[:] = (owners[:, None] == owners) & is_marked
            if gold.scheme != CHAINS:
                pairs[~is_marked[:, None] & ~is_marked] = UNKNOWN
            verdicts[:, 0] = ~((pairs == RIGHT) & is_earlier).any(1)
        pairs[~is_earlier] = UNKNOWN
        return verdicts

    def _judge_pronoun(self, gold: MarkedDocument, verdicts: Any, keys: Any) -> None:
        """A name stands for all that share a word with it. Other pronouns may be anyone."""
        pronoun = entities.pronoun_of(gold)
        if pronoun not in self._marks:
            return
        row, entity = self._marks[pronoun]
        right, wrong = numpy.zeros((2, len(keys)), bool)
        exact = numpy.full(len(keys), UNKNOWN)
        for mark, (place, owner) in self._marks.items():
            if mark != pronoun:
                (right if owner == entity else wrong)[entities.share_a_name(keys, place)] = True
                exact[place] = owner == entity
        is_pronoun = numpy.array(
            [
                window.trees[one.sentence].upos[one.word] == "PRON"
                for window in self._windows
                for one in window.candidates
            ]
        )
        own = numpy.where(right & wrong | is_pronoun, UNKNOWN, right)
        own = numpy.where(exact == UNKNOWN, own, exact)
        if (own[:row] == RIGHT).any():
            verdicts[row] = WRONG, *own
        else:
            # It is none of the wrong names, and may be anything else.
            verdicts[row] = RIGHT, *numpy.where(wrong | (exact == WRONG), WRONG, RIGHT)
        for later in (row + 1 + numpy.flatnonzero(exact[row + 1 :] != UNKNOWN)).tolist():
            is_first = not entities.share_a_name(keys, later)[:later].any()
            if exact[later] == RIGHT and is_first:
                verdicts[later] = WRONG, *numpy.where(is_pronoun, UNKNOWN, WRONG)
                verdicts[later, 1 + row] = RIGHT
            elif exact[later] == WRONG:
                verdicts[later] = RIGHT
                verdicts[later, 1 + row] = WRONG

    @overrides
    def batch_tensors(self, tensor_list: list[dict[str, Any]]) -> Any:
        return tensor_list

    @overrides
    def empty_field(self) -> Field:
        return WindowsField(())

    @overrides
    def human_readable_repr(self) -> Any:
        return [window.tokens for window in self._windows]

    def __len__(self) -> int:
        return len(self._windows)


class Opaque:
    """AllenNLP would look through a list or a tuple for tensors to move."""

    def __init__(self, value: Any) -> None:
        self.value = value


def _aligned(windows: Sequence[Window], gold: MarkedDocument) -> dict[Mark, tuple[int, int]]:
    """Each marked mention's candidate and entity. One that holds no free candidate is left out."""
    candidates = candidates_of(windows)
    trees = [tree for window in windows for tree in window.trees]
    places = {one[:2]: place for place, one in enumerate(candidates)}
    owners = {mark: entity for entity, marks in enumerate(gold.entities) for mark in marks}
    found = {}
    # A short mention has few words to choose from, so it chooses first.
    for mark in sorted(owners, key=lambda mark: (mark.end - mark.start, mark)):
        words, heads = range(mark.start, mark.end), trees[mark.sentence].heads
        free = [places[key] for word in words if (key := (mark.sentence, word)) in places]
        options = [candidates[place] for place in free if candidates[place].head in words]
        if options:
            best = min(options, key=lambda one: (heads[one.head] in words, one.word == one.head))
            found[mark] = places.pop(best[:2]), owners[mark]
    return found
