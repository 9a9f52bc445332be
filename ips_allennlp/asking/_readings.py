"""The ways in which a text fits a question, each with its cells and how far it is trusted."""

from collections.abc import Iterable
from itertools import islice, product
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from ips_allennlp.asking import _slots
from ips_allennlp.asking._fillers import rate_of
from ips_allennlp.asking._naming import Named
from ips_allennlp.asking._rows import Cell
from ips_allennlp.asking._slots import Slot
from ips_allennlp.core.values import DATE, Value
from ips_allennlp.index import StoredSentence, words_of
from ips_allennlp.propositions import Tree

# Each member of a list has a row with each of another's, and three long lists would fill memory.
_MOST_ROWS = 10_000


class Bound(NamedTuple):
    """A cell with its `entity` in its document. Without a `slot`, it only tells events apart."""

    slot: str | None
    cell: Cell
    entity: int | None = None
    # Whether the cell's name is a proper one, which means the same in another document.
    is_named: bool = False

    def as_implied(self) -> "Bound":
        return self._replace(cell=replace(self.cell, implied=True))


class Unsaid(NamedTuple):
    """A slot that needs a name, of which the sentence says nothing, or only "it" or "the firm".

    If it `may_be_new`, it need not be that of another row. `has_a_post` says that the sentence
    speaks of a post, and so of an employer.
    """

    slot: str
    may_be_new: bool
    is_an_employer: bool
    has_a_post: bool


class Reading(NamedTuple):
    """One way in which a text fits."""

    bound: tuple[Bound, ...] = ()
    confidence: float = 1
    unsaid: tuple[Unsaid, ...] = ()

    def times(self, factor: float) -> "Reading":
        return Reading(self.bound, self.confidence * factor, self.unsaid)

    def described(self, tree: Tree) -> "Reading | None":
        """For "Keller is the chairman": naming both would say only that Keller is Keller.

        It is None if the question's own name has matched only the description.
        """
        names, own = [one.cell.name for one in self.bound if one.is_named], []
        for one in self.bound:
            if names.count(one.cell.name) > 1 and not _has_its_name(tree, one.cell):
                if one.slot is None:
                    return None
                one = Bound(one.slot, replace(one.cell, name=None, type=None))
            own.append(one)
        return self._replace(bound=tuple(own))


def _has_its_name(tree: Tree, cell: Cell) -> bool:
    """A pronoun counts as having it."""
    pronouns = (tree.text(at, at + 1) for at, upos in enumerate(tree.upos) if upos == "PRON")
    return cell.text in pronouns or bool({*words_of(cell.text)} & {*words_of(cell.name or "")})


def together(choices: Iterable[list[Reading]]) -> list[Reading]:
    """One of each, in every way."""
    return [
        Reading(
            sum((one.bound for one in own), ()),
            prod([one.confidence for one in own]),
            sum((one.unsaid for one in own), ()),
        )
        for own in islice(product(*choices), _MOST_ROWS)
    ]


def cell_at(sentence: StoredSentence, start: int, end: int, **more: object) -> Cell:
    first, last = sentence.tree.characters(start, end)
    place = {"document": sentence.document, "sentence_id": sentence.id}
    text = sentence.tree.text(start, end)
    return Cell(text, start_char=first, end_char=last, **place, **more)  # type: ignore[arg-type]


def of_a_name(sentence: StoredSentence, slot: Slot | None, one: Named) -> Reading:
    cell = cell_at(sentence, one.start, one.end, name=one.name, type=one.type)
    return Reading((Bound(slot and slot.name, cell, one.entity, True),), one.confidence)


def of_a_value(sentence: StoredSentence, slot: Slot, one: Value) -> Reading:
    own = {"value": one.value, "unit": one.unit, "upper": one.upper, "bound": one.bound}
    end = one.end
    if (noun := rate_of(sentence.tree, one)) is not None:
        own["unit"], end = f"{one.unit}/{sentence.tree.lemmas[noun]}", noun + 1
    return Reading((Bound(slot.name, cell_at(sentence, one.start, end, **own)),))


def is_of_kind(value: Value, wanted: str | None) -> bool:
    return value.kind == wanted or (wanted == _slots.AMOUNT and value.kind in _slots.AMOUNTS)


def is_same_value(found: Value, wanted: Value) -> bool:
    if wanted.kind == DATE:
        return found.kind == DATE and str(found.value).startswith(str(wanted.value))
    # What is under a sum, or over it, is not that sum.
    if found.bound in ("over", "under") and found.bound != wanted.bound:
        return False
    return (found.kind, found.value, found.unit) == (wanted.kind, wanted.value, wanted.unit)
