"""The order in which a page's lines are read: down each column, and across a table's rows."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import median

from ips_allennlp.reading.pdf._lines import Line

# In sizes of the type: the least gap between columns, and the least width of one with prose.
_GUTTER, _NARROWEST = 0.6, 8
_MOST_DEPTH, _LONGEST_HEADING = 20, 3


def in_reading_order(lines: list[Line]) -> list[Line]:
    """Each line is given its `column` and that one's `margin`."""
    ordered: list[Line] = []
    for number, (own, margin) in enumerate(_columns(lines, 0) if lines else ()):
        for line in own:
            line.column, line.margin = number, margin
        ordered += own
    return ordered


def rows_of(lines: list[Line]) -> list[list[Line]]:
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.base):
        if rows and line.base - rows[-1][0].base < 0.5 * min(line.size, rows[-1][0].size):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.left) for row in rows]


def _columns(lines: list[Line], depth: int) -> Iterator[tuple[list[Line], float]]:
    """Cuts the lines into bands, and a band that has a gutter into its sides, again and again."""
    margin = max(line.right for line in lines)
    plain: list[Line] = []
    for band in (own for one in _bands(rows_of(lines)) for own in _table_apart(one)):
        sides = _sides(band)
        if len(sides) == 1 or depth > _MOST_DEPTH:
            plain += band
            continue
        if plain:
            yield plain, margin
            plain = []
        if all(map(_is_prose, sides)):
            for side in sides:
                yield from _prose(side, depth)
        else:
            yield from _cells(sides, depth)
    if plain:
        yield plain, margin


def _table_apart(band: list[Line]) -> list[list[Line]]:
    """Short lines above and under a table leave its gutter free too, and are no part of it."""
    if _is_one_line(band):
        text = " ".join(line.text for line in band)
        return [[replace(band[-1], text=text, left=band[0].left, lead=band[0].lead, is_cell=False)]]
    sides = _sides(band)
    if len(sides) == 1 or all(map(_is_prose, sides)):
        return [band]
    rows, edge = rows_of(band), max(line.right for line in sides[0])
    inner = [number for number, row in enumerate(rows) if row[-1].left > edge]
    start, end = inner[0], inner[-1] + 1
    while end < len(rows) and rows[end][0].text[0].islower():
        end += 1
    return [*rows[:start], [line for row in rows[start:end] for line in row], *rows[end:]]


def _is_one_line(band: list[Line]) -> bool:
    """A gap that no other row has, unless it is wide, is that of a formula or a note's number."""
    gaps = [(after.left - line.right) / after.size for line, after in pairwise(band)]
    return bool(gaps) and len(rows_of(band)) == 1 and max(gaps) < 2.5


def _prose(side: list[Line], depth: int) -> Iterator[tuple[list[Line], float]]:
    for line in side:
        line.is_cell = False
    return _columns(side, depth + 1)


def _bands(rows: list[list[Line]]) -> list[list[Line]]:
    """The longest runs of rows that a gutter passes through, and each other row alone."""
    runs: list[tuple[int, int]] = []
    for start in range(len(rows)):
        if runs and runs[-1][1] == len(rows):
            break
        runs.append((start, _gutter_end(rows, start)))
    bands, is_free = {}, [True] * len(rows)
    for start, end in sorted(runs, key=lambda run: run[0] - run[1]):
        if is_free[start]:
            end = next((one for one in range(start, end) if not is_free[one]), end)
            bands[start] = [line for row in rows[start:end] for line in row]
            is_free[start:end] = [False] * (end - start)
    bands.update((number, row) for number, row in enumerate(rows) if is_free[number])
    return [bands[start] for start in sorted(bands)]


def _gutter_end(rows: list[list[Line]], start: int) -> int:
    """Where the gutter ends that begins at a row, or just under it."""
    extents: list[tuple[float, float]] = []
    end = start + 1
    for number in range(start, len(rows)):
        row = rows[number]
        extents = _merged(extents + [(line.left, line.right) for line in row], row[0].size)
        if len(extents) == 1 and number > start:
            return end if number - end <= _LONGEST_HEADING else number
        # A heading under all the columns lies within the first, but further down than its lines.
        is_near = number == end and row[0].base - rows[number - 1][0].base < 1.8 * row[0].size
        if is_near or row[-1].left > extents[0][1]:
            end = number + 1
    return len(rows)


def _merged(extents: list[tuple[float, float]], size: float) -> list[tuple[float, float]]:
    merged: list[tuple[float, float]] = []
    for left, right in sorted(extents):
        if merged and left - merged[-1][1] < _GUTTER * size:
            merged[-1] = (merged[-1][0], max(merged[-1][1], right))
        else:
            merged.append((left, right))
    return merged


def _sides(lines: list[Line]) -> list[list[Line]]:
    size = median(line.size for line in lines)
    extents = _merged([(line.left, line.right) for line in lines], size)
    return [[line for line in lines if left <= line.left <= right] for left, right in extents]


def _is_prose(side: list[Line]) -> bool:
    return median((line.right - line.left) / line.size for line in side) >= _NARROWEST


def _cells(sides: list[list[Line]], depth: int) -> Iterator[tuple[list[Line], float]]:
    """A table's cells, each as a column. A line goes on in the cell above, or begins one."""
    cells: list[tuple[list[Line], float]] = []
    firsts = [row[0] for row in rows_of([line for side in sides for line in side])]
    row_starts = [one for one in firsts if not one.text[0].islower()]
    for side in sides:
        if len(_sides(side)) == 1 and _is_prose(side) and len(side) > 10:
            cells += _prose(side, depth)
            continue
        margin = max(line.right for line in side)
        for line in side:
            line.is_cell = True
            above = next((own for own, _ in cells[:-4:-1] if _is_under(line, own[-1])), None)
            begins_row = any(
                abs(one.base - line.base) < 1 and one.left < line.left for one in row_starts
            )
            if above and (line.text[0].islower() or (_is_prose(above) and not begins_row)):
                above.append(line)
            else:
                cells.append(([line], margin))
    return iter(sorted(cells, key=lambda cell: (round(cell[0][0].base / 3), cell[0][0].left)))


def _is_under(line: Line, above: Line) -> bool:
    overlaps = line.left < above.right and above.left < line.right
    return overlaps and 0 < line.base - above.base < 1.5 * line.size
