"""Whether a file is a table, which must not be read as prose. Nothing is read by this guess."""

import csv
import re
from collections.abc import Sequence

_EXTENSION = re.compile(r"\.(csv|tsv)(\.gz)?$", re.IGNORECASE)
_PROSE_EXTENSION = re.compile(r"\.(md|markdown|x?html?)(\.gz)?$", re.IGNORECASE)
_ROWS, _TITLE_LINES, _LONGEST_LINE = 20, 3, 10_000
_COLUMN_NAME = re.compile(r"(\S+( \S+){0,3})?(?<![.!?])")
_IDENTIFIER = re.compile(r"[a-z_][a-z_0-9]*")
# A list item's mark, or a speaker's name, before a tab.
_LEAD = re.compile(r"\W*|\(?\w{1,3}[.)]|.*:")


def table_columns(lines: Sequence[str], path: str) -> list[str] | None:
    """The first row of a file that is a table, to judge by its name or its first lines."""
    lines = [line[:_LONGEST_LINE].replace("\0", "") for line in lines if line.strip()][:_ROWS]
    if _PROSE_EXTENSION.search(path):
        return None
    # Under a title, more rows are needed to tell a table.
    for start in range(max(1, min(_TITLE_LINES + 1, len(lines) - 2))):
        for separator in "\t;,|":
            own = [line.strip("\ufeff\r\n") for line in lines[start:]]
            rows = list(csv.reader(own, delimiter=separator, skipinitialspace=True))
            if rows and _is_table(rows, separator, own[0]):
                return [cell.strip() for cell in rows[0]]
    return [lines[0].strip("\ufeff\r\n")] if lines and _EXTENSION.search(path) else None


def _is_table(rows: list[list[str]], separator: str, first_line: str) -> bool:
    names = [cell.strip() for cell in rows[0]]
    width = sum(map(bool, names))
    if width < 2 or 5 * sum(len(row) == len(names) for row in rows) < 4 * len(rows):
        return False
    if separator == "\t":
        return len(rows) + width > 3 and not (width == 2 and _LEAD.fullmatch(names[0]))
    if separator + " " in first_line:
        # Prose has spaces after its commas too, so more is asked of such a header.
        return len(rows) > 1 and all(map(_IDENTIFIER.fullmatch, names))
    are_names = all(map(_COLUMN_NAME.fullmatch, names)) and not any(map(str.isdigit, names))
    return len(rows) > 1 and are_names
