"""An answer as JSON lines, as a table for a spreadsheet, and as one for a person."""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import zip_longest

import wcwidth

from ips_allennlp.asking._rows import Answer, Cell, Row
from ips_allennlp.documents import safe_cell
from ips_allennlp.drawing import display_width, printable
from ips_allennlp.formats import json_line
from ips_allennlp.propositions.statuses import CLAIMED, DENIED

_GAP, _NARROWEST = "  ", 12
_IMPLIED = "* No one sentence says this of the event; it is inferred from the document."


def as_json(answer: Answer) -> Iterator[str]:
    return (json_line(row.to_json()) for row in answer)


def as_csv(answer: Answer, separator: str = ",") -> Iterator[str]:
    buffer = io.StringIO()
    table = csv.writer(buffer, delimiter=separator)
    table.writerows(map(safe_cell, row) for row in (answer.columns, *map(dict.values, answer)))
    # Without a byte order mark, Excel reads a CSV file in a legacy encoding.
    yield "\ufeff" * (separator == ",") + buffer.getvalue()


def as_text(answer: Answer, width: int) -> Iterator[str]:
    """A column that is empty in every row is left out. Long cells are wrapped, and never cut."""
    if not answer:
        return
    shows_text = answer.verdict is not None
    rows = [_cells(row, shows_text) for row in answer]
    names = [*answer.slots, "status", "date", "condition", "confidence", "where", "text"]
    columns = [
        [name, *(printable(" ".join(row[at].split())) for row in rows)]
        for at, name in enumerate(names)
        if at < len(answer.slots) or any(row[at] for row in rows)
    ]
    widths = _fitted([max(map(display_width, column)) for column in columns], width)
    header, *body = zip(*columns, strict=True)
    for cells in (header, ["-" * own for own in widths], *body):
        yield from _lines(cells, widths)
    if any(row["implied" if "implied" not in answer.slots else "ips_implied"] for row in answer):
        yield f"{_IMPLIED}\n"


def _cells(row: Row, shows_text: bool) -> list[str]:
    first, others = row.evidence[0], len(row.evidence) - 1
    places = {"p. ": first.page, "§ ": first.clause, "sentence ": first.sentence}
    place = [f"{word}{own}" for word, own in places.items() if own][
        : 2 if first.page and first.clause else 1
    ]
    where = ", ".join(filter(None, [first.document, *place])) + f" (+{others})" * bool(others)
    is_said = bool(row.source) and row.status in (CLAIMED, DENIED)
    status = row.status + f" by {row.source}" * is_said + ", disputed" * row.disputed
    has_date = any(cell and cell.value == row.date for cell in row.slots.values())
    return [
        *map(_shown, row.slots.values()),
        *(status, "" if has_date else row.date or "", row.condition or ""),
        *(f"{row.confidence:.2f}", where, first.text * shows_text),
    ]


def _shown(cell: Cell | None) -> str:
    if cell is None:
        return ""
    return (cell.value if isinstance(cell.value, str) else str(cell)) + "*" * cell.implied


def _fitted(widths: list[int], width: int) -> list[int]:
    """The widest columns give way first."""
    room, most = width - len(_GAP) * (len(widths) - 1), min(max(widths), width)
    while most > _NARROWEST and sum(min(one, most) for one in widths) > room:
        most -= 1
    return [min(one, most) for one in widths]


def _lines(cells: Sequence[str], widths: list[int]) -> Iterator[str]:
    pairs = zip(cells, widths, strict=True)
    wrapped = [
        [cell] if display_width(cell) <= own else wcwidth.wrap(cell, own) for cell, own in pairs
    ]
    for line in zip_longest(*wrapped, fillvalue=""):
        padded = (
            one + " " * (own - display_width(one)) for one, own in zip(line, widths, strict=True)
        )
        yield _GAP.join(padded).rstrip() + "\n"
