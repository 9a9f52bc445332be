"""Takes the running headers, footers and page numbers from a PDF's pages."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ips_allennlp.reading.markup.pages import EDGE_LINES, is_page_number, running_form
from ips_allennlp.reading.pdf._columns import rows_of
from ips_allennlp.reading.pdf._lines import Line

# Two pages have a line at one height if these many points are between them at most.
_LEEWAY = 3.0


def without_running_lines(pages: list[list[Line]]) -> list[list[Line]]:
    """A line runs if another page has it at its height. It takes the rest of its row along."""
    rows = [rows_of(page) for page in pages]
    for side in (1, -1):
        edges = [list(_edge(own[::side])) for own in rows]
        heights: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for line in (line for edge in edges for row in edge for line in row):
            heights[running_form(line.text)].append((line.page, line.base))
        for own, edge in zip(rows, edges, strict=True):
            for row in edge:
                if any(_runs(line, heights[running_form(line.text)]) for line in row):
                    own.remove(row)
    return [[line for row in own for line in row] for own in rows]


def _edge(rows: list[list[Line]]) -> Iterator[list[Line]]:
    """The first few rows, as far as a gap or another size sets them apart from the rest."""
    count = 0
    for number, (row, inner) in enumerate(pairwise(rows[: EDGE_LINES + 1]), 1):
        size, other = row[0].size, inner[0].size
        is_apart = abs(row[0].base - inner[0].base) > 1.6 * size or abs(size - other) > 0.08 * size
        if number == 1 and size > 1.1 * other and row[0].base < inner[0].base and len(row) == 1:
            # It is a heading, such as "Article 2".
            return
        if is_apart or any(is_page_number(line.text) for line in row):
            count = number
    yield from rows[:count]


def _runs(line: Line, heights: list[tuple[int, float]]) -> bool:
    if is_page_number(line.text) and not line.is_cell:
        return True
    # Headers may alternate, or change with the chapter, so only near pages count.
    return any(
        0 < abs(page - line.page) <= 2 and abs(base - line.base) <= _LEEWAY
        for page, base in heights
    )
