"""An answer's rows, as users get them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec

from ips_allennlp.documents import further_names

# The columns after a row's slots.
COLUMNS = ("status", "source", "condition", "date", "confidence", "disputed", "implied", "mentions")
EVIDENCE_COLUMNS = ("document", "page", "clause", "sentence", "text")
# The others hold text.
_TYPES = {"confidence": float, "disputed": bool, "mentions": int, "page": int, "sentence": int}


class Cell(msgspec.Struct, frozen=True, omit_defaults=True):
    """Words of a text, with the `name` of their entity, or the `value` that they stand for.

    It is `implied` if its row's sentences leave it unsaid, and it is from elsewhere in their text.
    """

    text: str
    name: str | None = None
    type: str | None = None
    value: str | int | float | None = None
    unit: str | None = None
    upper: int | float | None = None
    bound: str | None = None
    start_char: int | None = None
    end_char: int | None = None
    document: str | None = None
    sentence_id: int | None = None
    implied: bool = False

    def __str__(self) -> str:
        return self.name or self.text


class Evidence(msgspec.Struct, frozen=True):
    """A sentence that tells of a row's event. The characters are its predicate's."""

    document: str | None
    sentence: int
    start_char: int | None
    end_char: int | None
    status: str
    text: str
    source: str | None
    page: int | None
    clause: str | None
    speaker: str | None
    document_date: str | None
    sentence_id: int


class RowFields(msgspec.Struct):
    """A row in JSON. It is `disputed` if one text asserts its event and another denies it."""

    slots: dict[str, Cell | None]
    status: str
    source: str | None
    condition: str | None
    date: str | None
    confidence: float
    disputed: bool
    evidence: list[Evidence]


class Row(dict[str, Any]):
    """One event. Its keys are the CSV's columns, and its attributes are the JSON's fields."""

    slots: dict[str, Cell | None]
    status: str
    source: str | None
    condition: str | None
    date: str | None
    confidence: float
    disputed: bool
    evidence: list[Evidence]

    def __init__(self, fields: RowFields, columns: "Columns") -> None:
        vars(self).update(msgspec.structs.asdict(fields))
        super().__init__(zip(columns.names, columns.cells(fields), strict=True))

    def to_json(self) -> dict[str, Any]:
        return msgspec.to_builtins(vars(self))


class Columns:
    """`units` says for each slot whether it holds amounts."""

    def __init__(self, units: Mapping[str, bool]) -> None:
        self._units = units
        self.slots = list(units)
        own = [name + end for name, has in units.items() for end in ("", "_unit")[: 1 + has]]
        self.names = further_names((), (), (*own, *COLUMNS, *EVIDENCE_COLUMNS))
        kinds: list[type]
        kinds = [one for has in units.values() for one in ((float, str) if has else (str,))]
        kinds += [_TYPES.get(name, str) for name in (*COLUMNS, *EVIDENCE_COLUMNS)]
        # A column of numbers cannot hold a range, so each has a last one with its words.
        words = [f"{name}_text" for name, has in units.items() if has]
        kinds += [str] * len(words)
        self.types = dict(zip(further_names((), (), (*self.names, *words)), kinds, strict=True))

    def typed_cells(self, row: "Row") -> Iterable[Any]:
        """Those of `types`."""
        for cell, kind in zip(row.values(), self.types.values(), strict=False):
            yield None if kind is float and isinstance(cell, str) else cell
        amounts = (row.slots[name] for name, has_unit in self._units.items() if has_unit)
        yield from (cell and cell.text for cell in amounts)

    def cells(self, row: RowFields) -> Iterable[Any]:
        for name, has_unit in self._units.items():
            cell = row.slots[name]
            # A number says nothing without its unit, so a column that has none keeps the words.
            is_shown = cell and (has_unit or isinstance(cell.value, str))
            is_exact = cell and is_shown and cell.value is not None and cell.upper is None
            yield cell and (cell.value if is_exact else str(cell))
            if has_unit:
                yield cell and (cell.unit if is_exact else None)
        yield from (row.status, row.source, row.condition, row.date, row.confidence, row.disputed)
        yield " ".join(name for name, cell in row.slots.items() if cell and cell.implied) or None
        yield len(row.evidence)
        yield from (getattr(row.evidence[0], name) for name in EVIDENCE_COLUMNS)


class Answer(list[Row]):
    """Rows, the likeliest first. `understood` has each question as it was read.

    `notes` say what was left out, or why there are no rows. The `verdict` on a question without
    slots is `yes`, `no`, `disputed` or `unsettled`.
    """

    def __init__(
        self,
        rows: Iterable[Row],
        columns: Columns,
        understood: Sequence[str],
        notes: Sequence[str],
        verdict: str | None,
    ) -> None:
        super().__init__(rows)
        self.slots, self.columns = columns.slots, columns.names
        self.understood, self.notes, self.verdict = list(understood), list(notes), verdict
        self._columns = columns

    def typed(self) -> tuple[dict[str, type], list[list[Any]]]:
        """Each column's type, and the rows, for a table whose columns have one type each."""
        return self._columns.types, [list(self._columns.typed_cells(row)) for row in self]
