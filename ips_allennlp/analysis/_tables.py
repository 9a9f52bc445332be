"""What the terminal and the page both show of an error analysis."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ips_allennlp.analysis._errors import BadSentence

# Text, a count, a score as a fraction, or nothing.
Cell = str | int | float | None

KEY = (
    "LP, LR and LF are labelled precision, recall and F1, and LM the share of sentences without "
    "a mistake, all in percent. An example shows the system's arc, as head → dependent, and "
    "then the gold arc that it stands for."
)
_MEANINGS = {
    "wrong label": "the right words, with another label",
    "reversed": "the right words, in the other direction",
    "wrong head": "the right dependent and label, from another word",
    "wrong dependent": "the right head and label, to another word",
    "missed": "any other arc that only gold has",
    "spurious": "any other arc that only the system has",
}
_SCORES = ("gold", "system", "correct", "LP", "LR", "LF")


class Table(NamedTuple):
    title: str
    header: tuple[str, ...]
    rows: list[tuple[Cell, ...]]

    def is_text(self, column: int) -> bool:
        return any(isinstance(row[column], str) for row in self.rows)


def tables(summary: Mapping[str, Any]) -> Iterator[Table]:
    totals = ("sentences", *_SCORES, "LM")
    yield Table("Totals", totals, [tuple(summary[name] for name in totals)])
    kinds = [(kind, count, _MEANINGS[kind]) for kind, count in summary["kinds"].items()]
    yield Table("Kinds of mistake", ("kind", "count", "meaning"), [*kinds])
    yield _breakdown("By label", "label", summary["by_label"], _SCORES)
    yield _breakdown("By arc length", "words apart", summary["by_length"], _SCORES)
    yield _breakdown("By sentence length", "words", summary["by_sentence_length"], totals[:-1])
    columns = ("kind", "gold", "system", "count", "example")
    for title, key, header in (
        ("Commonest confusions of labels", "confusions", columns[1:]),
        ("Commonest other mistakes", "other_mistakes", columns),
    ):
        if rows := [tuple(one[name] for name in header) for one in summary[key]]:
            yield Table(title, header, rows)


def _breakdown(
    title: str, group: str, groups: Mapping[str, Mapping[str, Cell]], columns: tuple[str, ...]
) -> Table:
    rows = [(name, *(own[column] for column in columns)) for name, own in groups.items()]
    return Table(title, (group, *columns), rows)


def cell_text(cell: Cell) -> str:
    if isinstance(cell, float):
        return f"{100 * cell:.2f}"
    return "" if cell is None else str(cell)


def caption(sentence: BadSentence) -> str:
    return "; ".join([f"{sentence.wrong} wrong, {sentence.missed} missed", *sentence.notes])
