"""One row for one event, however often it is told."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from ips_allennlp.asking._readings import Bound, Unsaid
from ips_allennlp.asking._rows import Cell, Evidence, RowFields
from ips_allennlp.asking._slots import Slot
from ips_allennlp.asking._verdicts import ASSERTING, DENYING, Said
from ips_allennlp.entities.names import Joined, Typed
from ips_allennlp.index import StoredProposition, words_of
from ips_allennlp.propositions import statuses

# A completed event outranks its plan, and a plan that is denied has failed.
_RANKS = (
    *(statuses.FACT, statuses.CLAIMED, statuses.FORBIDDEN, statuses.DENIED, statuses.REQUIRED),
    *(statuses.PLANNED, statuses.CONDITIONAL, statuses.POSSIBLE, statuses.ASKED),
)
# Tellings of one event are far from independent, so a further one counts for this share.
_FURTHER = 0.4
# They come strongest first, so the first few tellings have an event's status.
_MOST_COMPARED = 5
_DONE, _NOT_DONE = "the date of the event", "the date of its plan or denial"


class OpenSum(NamedTuple):
    """A slot for money that a telling leaves empty. `senses` are all that its question matches."""

    slot: Slot
    proposition: StoredProposition
    senses: Collection[str]


class Match(NamedTuple):
    """One telling of an event. `required` are the slots without which it would be no row."""

    bound: Sequence[Bound]
    required: frozenset[str]
    confidence: float
    document: int
    condition: str | None
    date: str | None
    evidence: Evidence
    says: Said
    unsaid: Unsaid | None = None
    open_sum: OpenSum | None = None


def name_counts(matches: Iterable[Match]) -> Counter[Typed]:
    cells = (one.cell for match in matches for one in match.bound if one.is_named)
    return Counter((cell.name or "", cell.type) for cell in cells)


class _Event:
    def __init__(self) -> None:
        self.matches: list[Match] = []
        # What is known of each slot that may be empty, by the kind of thing that can conflict.
        self.known: dict[Hashable, Hashable] = {}

    @property
    def says(self) -> Said:
        return next((one.says for one in self.matches if one.says.answer is not None), Said(None))

    def admits(self, match: Match, own: Mapping[Hashable, Hashable]) -> bool:
        if not all(_agree(key, self.known.get(key, value), value) for key, value in own.items()):
            return False
        done, planned = str(self.known.get(_DONE, "")), str(own.get(_NOT_DONE, ""))
        if done and planned[: len(done)] > done:
            return False
        return not any(_contradict(match, one) for one in self.matches[:_MOST_COMPARED])

    def add(self, match: Match, own: Mapping[Hashable, Hashable]) -> None:
        self.matches.append(match)
        for key, value in own.items():
            self.known[key] = max(self.known.get(key, value), value, key=lambda one: len(str(one)))


def merged(
    matches: Iterable[Match], slots: Sequence[str], entities: Mapping[Typed, Joined]
) -> list[tuple[RowFields, Said]]:
    """Each row, with what its strongest telling says to the question."""
    groups: dict[Hashable, list[_Event]] = defaultdict(list)
    for match in sorted(matches, key=_merit):
        named = [
            entities[one.cell.name or "", one.cell.type] for one in match.bound if one.is_named
        ]
        if len(named) > len(set(named)):
            # A firm that buys itself is a fault of coreference, and no answer.
            continue
        key, own = _identity(match, entities)
        event = next((one for one in groups[key] if one.admits(match, own)), None)
        if event is None:
            groups[key].append(event := _Event())
        event.add(match, own)
    rows = []
    for events in groups.values():
        said = {event.says for event in events}
        for event in events:
            is_disputed = any(map(event.says.disputes, said))
            rows.append((_row(event.matches, slots, entities, is_disputed), event.says))
    return rows


def _merit(match: Match) -> tuple[bool, int, bool, float]:
    """What only implies a party does not decide whether the event happened."""
    return (
        any(one.cell.implied and one.is_named for one in match.bound),
        _RANKS.index(match.evidence.status),
        not any(one.slot for one in match.bound),
        -match.confidence,
    )


def _identity(
    match: Match, entities: Mapping[Typed, Joined]
) -> tuple[Hashable, dict[Hashable, Hashable]]:
    """What another telling must have, and what it must not contradict."""
    key, unasked, own = set[Hashable](), set[Hashable](), dict[Hashable, Hashable]()
    # A plan's date is that of the planning, and so need not be the event's.
    when = _DONE if match.evidence.status in ASSERTING else _NOT_DONE
    for bound in match.bound:
        cell, is_required = bound.cell, bound.slot is None or bound.slot in match.required
        if bound.is_named:
            who: Hashable = entities[cell.name or "", cell.type].id
        elif cell.value is not None:
            is_a_date = isinstance(cell.value, str)
            own[when if is_a_date else (bound.slot, _dimension(cell))] = cell.value
            continue
        elif cell.start_char is None and cell.sentence_id is None:
            who = cell.text
        elif is_required:
            # A description means something only in its own document.
            who = match.document, bound.entity or words_of(cell.text), match.condition
        elif not match.required:
            # It is all that was asked for, as in "Where did Kim work?", so no answer may be lost.
            who = words_of(cell.text)
        else:
            continue
        if is_required:
            (key if bound.slot else unasked).add((bound.slot, who))
        else:
            own[bound.slot] = who
    if match.date:
        own[when] = match.date
    if unasked and key:
        # Another wording may have no "someone", and still tell of this event.
        own[None] = frozenset(unasked)
    else:
        key |= unasked
    return frozenset(key or [match.document]), own


def _dimension(cell: Cell) -> str | None:
    """Sums in two currencies cannot be compared, but 500 jobs and 300 posts can."""
    return cell.unit if cell.unit and not cell.unit.islower() else None


def _agree(key: Hashable, one: Hashable, other: Hashable) -> bool:
    if key in (_DONE, _NOT_DONE):
        return str(one).startswith(str(other)) or str(other).startswith(str(one))
    return one == other


def _contradict(one: Match, other: Match) -> bool:
    """A denial stands beside what it denies. Only a plan ends in it, in the same document."""
    told = [one.evidence.status, other.evidence.status]
    if {one.says.answer, other.says.answer} == {True, False} and statuses.PLANNED not in told:
        return True
    is_one_denied = sum(status in DENYING for status in told) == 1
    is_asserted = any(status in (*ASSERTING, statuses.REQUIRED) for status in told)
    return is_one_denied and (is_asserted or one.document != other.document)


def _row(
    matches: list[Match], slots: Sequence[str], entities: Mapping[Typed, Joined], is_disputed: bool
) -> RowFields:
    cells: dict[str, Cell | None] = dict.fromkeys(slots)
    for bound in (one for match in matches for one in match.bound if one.slot):
        cell, held = bound.cell, cells[bound.slot or ""]
        if bound.is_named:
            _, name, kind = entities[cell.name or "", cell.type]
            cell = replace(cell, name=name, type=kind)
        if held is None or _worth(cell) > _worth(held):
            cells[bound.slot or ""] = cell
    first = matches[0]
    evidence = {(one.evidence.sentence_id, one.evidence.status): one for one in reversed(matches)}
    told = sorted(evidence.values(), key=_merit)
    best, *others = sorted((one.confidence for one in told), reverse=True)
    # Tellings that all imply a party share one guess, and so do not confirm one another.
    doubt = (1 - best) * prod([1 - _FURTHER * one for one in others if not _merit(first)[0]])
    is_done = first.evidence.status in ASSERTING
    dates = (one.date for one in matches if (one.evidence.status in ASSERTING) == is_done)
    date = max(filter(None, dates), key=len, default=None)
    status, source = first.evidence.status, first.evidence.source
    return RowFields(
        *(cells, status, source, first.condition, date, round(1 - doubt, 3)),
        *(is_disputed, [one.evidence for one in told]),
    )


def _worth(cell: Cell) -> tuple[bool, ...]:
    """A value is better than mere words, a total than a rate, and what is said than the implied."""
    return cell.value is not None, "/" not in (cell.unit or ""), not cell.implied
