"""Puts a query to an index."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator

from ips_allennlp.asking._events import Event
from ips_allennlp.asking._filters import Filters, days_of
from ips_allennlp.asking._hints import hints
from ips_allennlp.asking._implied import completed
from ips_allennlp.asking._matching import Matcher
from ips_allennlp.asking._meanings import links_from
from ips_allennlp.asking._merging import Match, OpenSum, merged, name_counts
from ips_allennlp.asking._query import Alternative, Query
from ips_allennlp.asking._readings import Bound, Reading
from ips_allennlp.asking._rows import Answer, Cell, Evidence, Row, RowFields
from ips_allennlp.asking._search import (
    candidates,
    fixed_phrases,
    forms_near,
    names_for,
    types_of,
    with_recorded,
)
from ips_allennlp.asking._verdicts import says, verdict
from ips_allennlp.core.values import KINDS, MONEY
from ips_allennlp.entities.names import Aliases, Joined, Typed, joined_names
from ips_allennlp.index import Index, StoredSentence
from ips_allennlp.propositions.statuses import CLAIMED

_MOST_NAMES = 8


def answer(
    query: Query, index: Index, filters: Filters, is_exact: bool, aliases: Aliases
) -> Answer:
    with index.opened() as database:
        asked = [own for one in query.alternatives for own in one.wordings(is_exact)]
        phrases = [one for own in asked for one in own.pattern.phrases]
        names = {
            text: {
                name
                for form in {text, aliases.name_for(text) or text}
                for name in names_for(database, form)
            }
            for text in {one.text for one in fixed_phrases(phrases)}
        }
        matches = list(completed(database, _matches(database, asked, names, is_exact)))
        rows = merged(matches, query.columns.slots, _entities(database, matches, aliases))
        patterns = [one.pattern for one in query.alternatives if not (rows or query.table.name)]
        notes = list(
            dict.fromkeys(hint for one in patterns for hint in hints(database, one, names))
        )
    notes += (_taken_for(text, own) for text, own in sorted(names.items()) if rows and len(own) > 1)
    reasons = [filters.why_not(row) for row, _ in rows]
    for reason, count in Counter(filter(None, reasons)).items():
        notes.append(f"Left out {count:,} row{'s' * (count > 1)} with {reason}.")
    kept = [one for one, why in zip(rows, reasons, strict=True) if not why]
    understood = [one.described(is_exact) for one in query.alternatives]
    in_all = None if query.columns.slots else verdict(said for _, said in kept)
    if in_all == "yes" and all(row.status == CLAIMED for row, said in kept if said.answer):
        notes.append("It is only claimed.")
    ordered = (Row(one, query.columns) for one in _sorted([row for row, _ in kept], query))
    return Answer(ordered, query.columns, understood, notes, in_all)


def _entities(
    database: sqlite3.Connection, matches: list[Match], aliases: Aliases
) -> dict[Typed, Joined]:
    """A short name is another's only if no third entity of the index could have it."""
    counts = name_counts(matches)
    short = {name for name, _ in counts if " " not in name}
    rivals = {name for one in short for _, name in forms_near(database, one)}
    aliases = with_recorded(database, aliases, {name for name, _ in counts})
    return joined_names({**dict.fromkeys(types_of(database, rivals), 0), **counts}, aliases)


def _taken_for(text: str, names: set[str]) -> str:
    """A question's own name has no column, so nothing else would show who it was taken for."""
    more = f" and {len(names) - _MOST_NAMES} more" * (len(names) > _MOST_NAMES)
    return f"'{text}' stands for each of: {'; '.join(sorted(names)[:_MOST_NAMES])}{more}."


def _matches(
    database: sqlite3.Connection,
    asked: list[Alternative],
    names: dict[str, set[str]],
    is_exact: bool,
) -> Iterator[Match]:
    wanted: dict[int, list[Alternative]] = defaultdict(list)
    for one in asked:
        kinds = [kind for name, kind in one.slots if name in one.required and kind in KINDS]
        for sentence in candidates(database, one.pattern, names, is_exact, kinds):
            wanted[sentence].append(one)
    for sentence in sorted(wanted):
        matcher = Matcher(StoredSentence(database, sentence), names, is_exact)
        # Of questions with the same fixed cells, the one that fills most slots takes an event.
        events: dict[Hashable, list[list[Match]]] = defaultdict(list)
        for one in wanted[sentence]:
            for event, found in matcher.matches(one.pattern):
                if event.proposition.lemma not in one.group.unless:
                    key = (
                        event.head,
                        event.proposition.sense,
                        event.others,
                        *one.group.cells.items(),
                    )
                    events[key].append([_match(one, event, own, is_exact) for own in found])
        for choices in events.values():
            yield from max(choices, key=lambda own: (not own[0].unsaid, len(own[0].bound)))


def _match(asked: Alternative, event: Event, reading: Reading, is_exact: bool) -> Match:
    sentence, own = event.sentence, event.proposition
    status = asked.group.statuses.get(own.status, own.status)
    fixed = [Bound(name, Cell(text)) for name, text in asked.group.cells.items()]
    evidence = Evidence(
        *(sentence.document, sentence.number, own.start_char, own.end_char, status, sentence.text),
        *(own.source, sentence.page, sentence.clause, sentence.speaker, sentence.date, sentence.id),
    )
    return Match(
        *([*reading.bound, *fixed], asked.required, reading.confidence, sentence.document_id),
        *(own.condition, event.date, evidence, says(asked.pattern, event, status)),
        *(next(iter(reading.unsaid), None), _open_sum(asked, event, reading, is_exact)),
    )


def _open_sum(asked: Alternative, event: Event, reading: Reading, is_exact: bool) -> OpenSum | None:
    """With two slots for money, nothing would say which one a later sum is for."""
    slots, pattern = [one for one in asked.slots if one.type == MONEY], asked.pattern
    if len(slots) != 1 or any(one.slot == slots[0].name for one in reading.bound):
        return None
    return OpenSum(slots[0], event.proposition, links_from(pattern.sense, pattern.lemma, is_exact))


def _sorted(rows: list[RowFields], query: Query) -> list[RowFields]:
    """A row that fills no slot only says that the text is silent."""
    rows.sort(key=lambda one: (not any(one.slots.values()), -one.confidence))
    if query.table.sort == "text":
        rows.sort(key=lambda one: (one.evidence[0].sentence_id, one.evidence[0].start_char or 0))
    elif name := query.table.sort:
        rows.sort(key=lambda one: _order(one.slots[name]))
    return rows


def _order(cell: Cell | None) -> tuple[int, float, str]:
    if cell is None or cell.value is None:
        return 1 + (cell is None), 0, str(cell).casefold()
    if isinstance(cell.value, str):
        days = days_of(cell.value)
        return 0, days[0].toordinal() if days else 0, cell.value
    return 0, cell.value, ""
