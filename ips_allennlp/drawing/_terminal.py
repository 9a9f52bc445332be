"""Arcs in box-drawing characters."""

from collections.abc import Sequence
from itertools import pairwise

from ips_allennlp.core.graph import Sentence
from ips_allennlp.drawing._layout import (
    MARKS,
    Panel,
    display_width,
    panels,
    ports,
    printable,
)
from ips_allennlp.drawing._steps import StepTable, step_tables


def to_text(
    sentence: Sentence,
    gold: Sentence | None = None,
    *,
    steps: bool = False,
    width: int | None = None,
) -> str:
    """The sentence's graphs, stacked. With `gold`, ✗ marks a wrong arc and ? a missed one.

    A drawing wider than `width` cells is cut between words, into strips.
    """
    words = [printable(word) for word in sentence.tokens]
    drawings = [_panel(panel, words, width) for panel in panels(sentence, gold, steps)]
    return "".join([*drawings, *map(_table, step_tables(sentence, steps))])


def _table(table: StepTable) -> str:
    lines, widths = [f"[{table.name}]"], table.widths
    for row in table.rows:
        cells = zip(row, widths, strict=True)
        lines.append("  ".join(cell + " " * (width - display_width(cell)) for cell, width in cells))
    return "".join(f"{line.rstrip()}\n" for line in lines) + "\n"


def _panel(panel: Panel, words: Sequence[str], width: int | None) -> str:
    meeting = ports(panel)
    labels = [MARKS[arc.status] + arc.label for arc in panel.arcs]
    column_of: dict[tuple[int, int, int], int] = {}
    starts, right = [], 0
    for word, text in enumerate(words):
        column = right
        first = None
        for number, end in meeting.get(word, ()):
            if number >= 0:
                arc = panel.arcs[number]
                other = column_of.get((arc.target if end == 0 else arc.source, number, 1 - end))
                if other is not None:
                    column = max(column, other + display_width(labels[number]) + 1)
            column_of[word, number, end] = column
            first = column if first is None else first
            column += 1
        # A word begins under its first arc.
        starts.append(right if first is None else first)
        right = max(column, starts[-1] + display_width(text)) + 1

    height = max((arc.level for arc in panel.arcs), default=0) + bool(panel.tops)
    grid = [[" "] * (right + 4) for _ in range(height + 2)]
    ends = [
        (column_of[arc.source, number, 0], column_of[arc.target, number, 1])
        for number, arc in enumerate(panel.arcs)
    ]
    for arc, (source, target) in zip(panel.arcs, ends, strict=True):
        left, last = sorted((source, target))
        grid[height - arc.level][left : last + 1] = "╭" + "─" * (last - left - 1) + "╮"
    uprights = [
        (height - arc.level, *own)
        for arc, pair in zip(panel.arcs, ends, strict=True)
        for own in zip(pair, "│▼", strict=True)
    ]
    uprights += [(0, column_of[top, -1, 1], "▼") for top in panel.tops]
    for row, column, foot in uprights:
        for cells in grid[row + 1 : height]:
            cells[column] = "┼" if cells[column] == "─" else "│"
        grid[height][column] = foot
    cuts = [0]
    for start, end in zip(starts, [*starts[1:], right], strict=False):
        if width and end - cuts[-1] > width and start > cuts[-1]:
            cuts.append(start)
    for arc, label, pair in zip(panel.arcs, labels, ends, strict=True):
        start = _label_start(min(pair) + 1, max(pair), display_width(label), cuts)
        _write(grid[height - arc.level], start, label, cuts)
    for top, status in panel.tops.items():
        column = column_of[top, -1, 1]
        _write(grid[0], column - (column not in cuts), MARKS[status] + "top", cuts)
    for start, text in zip(starts, words, strict=True):
        _write(grid[-1], start, text, cuts)

    lines = [f"[{panel.name}]"] if panel.name else []
    for start, end in zip(cuts, [*cuts[1:], right + 4], strict=True):
        lines += filter(None, ("".join(cells[start:end]).rstrip() for cells in grid))
        lines.append("")
    return "\n".join(lines) + "\n"


def _label_start(left: int, right: int, size: int, cuts: Sequence[int]) -> int:
    """The middle of an arc's longest part that no cut divides, if the label fits there."""
    bounds = [left, *(cut for cut in cuts if left < cut < right), right]
    start, end = max(pairwise(bounds), key=lambda part: part[1] - part[0])
    return (start + end - size) // 2 if end - start >= size else (left + right - size) // 2


def _write(cells: list[str], start: int, text: str, cuts: Sequence[int]) -> None:
    """The text goes in its first cell and empties the others, whatever its characters' widths."""
    size = max(1, display_width(text))
    cut = next((cut for cut in cuts if start < cut < start + size), None)
    if cut is None:
        cells[start : start + size] = [text] + [""] * (size - 1)
        return
    # What does not fit before a cut goes on in the next strip.
    head = max(range(len(text)), key=lambda end: end * (display_width(text[:end]) <= cut - start))
    if head:
        _write(cells, cut - display_width(text[:head]), text[:head], cuts)
    _write(cells, cut, text[head:], cuts)
