"""Where a table's header is, and what parts its cells. Two possible answers are refused."""

import csv
import logging
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.fields import listed, matching, no_such_field
from ips_allennlp.reading._settings import Reading

logger = logging.getLogger(__name__)

# The header is looked for in this many rows, as exports often put a title above it.
HEAD_ROWS = 20
# A table of one column has no separator, so its cells may hold any of the others unquoted.
NO_SEPARATOR = "\x1f"
_SEPARATORS = "\t,;|"
_EXCELS_HINT = re.compile(r'"?sep=(.)"?\s*')


class Header(NamedTuple):
    """It takes the lines from `line` to `end`. A table without one has numbers for names."""

    line: int
    end: int
    separator: str
    names: list[str]
    # Whether a space follows each separator, as in a table that was typed.
    is_spaced: bool = False


def find_header(lines: Sequence[str], reading: Reading, path: str) -> Header:
    field, separators = reading.text_field or "", reading.separator or _SEPARATORS
    if hint := _EXCELS_HINT.fullmatch(lines[0]):
        lines, separators = ["\n", *lines[1:]], reading.separator or hint[1]
    readings = [list(_rows(lines, separator, reading)) for separator in separators]
    is_by_number = field.isdecimal() and not reading.header_row
    if is_by_number and (numbered := _without_header(readings, int(field), reading, path)):
        return numbered._replace(end=bool(hint))
    rows = [row for own in readings for row in own if reading.header_row in (None, row.line)]
    if not rows:
        raise InputError("no row begins on this line", path, reading.header_row or 1)
    found = [row for row in rows if column_of(field, row.names)]
    if not found:
        widest = max(rows, key=lambda row: (sum(map(bool, row.names)), -row.line))
        advice = "; with no header, give a column's number"
        raise InputError(no_such_field(field, widest.names) + advice, path, widest.line)
    header = _first(found, path)
    if not reading.header_row:
        _refuse_rival(header, found, path)
        if any(line.strip(f' "\r\n{_SEPARATORS}') for line in lines[: header.line - 1]):
            logger.warning(
                "%s:%d: this is the header, so the lines above are left", path, header.line
            )
    return header if len(header.names) > 1 else header._replace(separator=NO_SEPARATOR)


def column_of(field: str, names: Sequence[str]) -> list[int]:
    """The columns with this name, or else the one with this number."""
    own = matching(field, names)
    found = [column for column, name in enumerate(names) if name in own]
    is_number = not found and field.isdecimal() and 0 < int(field) <= len(names)
    return [int(field) - 1] if is_number else found


def _rows(lines: Sequence[str], separator: str, reading: Reading) -> Iterator[Header]:
    """Each of the first rows that is not blank, as the header that it would be."""
    quoting = csv.QUOTE_NONE if reading.quoting == "none" else csv.QUOTE_MINIMAL
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, quoting=quoting)  # type: ignore[arg-type]
    start = 1
    for cells in reader:
        if start > max(HEAD_ROWS, reading.header_row or 0):
            return
        if any(names := [cell.strip() for cell in cells]):
            line = lines[start - 1]
            is_spaced = 0 < line.count(separator + " ") >= line.count(separator) - 1
            yield Header(start, reader.line_num, separator, names, is_spaced)
        start = reader.line_num + 1


def _first(found: list[Header], path: str) -> Header:
    line = min(row.line for row in found)
    own = [row for row in found if row.line == line]
    parted = [row for row in own if len(row.names) > 1]
    if len(parted) > 1:
        raise _which_separator(parted, path)
    return (parted or own)[0]


def _refuse_rival(header: Header, found: list[Header], path: str) -> None:
    """A title, or a row that groups the columns, may have the column's name too."""
    named = sum(map(bool, header.names))
    is_title = named == 1
    for row in found:
        is_next = row.line == header.end + 1 or (
            is_title and header.line < row.line <= header.end + 3
        )
        if is_next and sum(map(bool, row.names)) > named and not (is_title and row.is_spaced):
            raise InputError(
                f"this line or line {row.line} could be the header, as both have the column's "
                f"name; say which with --header-row",
                path,
                header.line,
            )


def _without_header(
    readings: list[list[Header]], column: int, reading: Reading, path: str
) -> Header | None:
    """None if no reading has such a column, so that the number may be a column's name."""
    fitting = [
        own[0]
        for own in readings
        if own and len(own[0].names) >= max(column, 2) and _is_even(own, reading)
    ]
    # Text seldom holds tabs.
    fitting = [row for row in fitting if row.separator == "\t"] or fitting
    could_be_prose = column == 1 and not reading.separator and any(row.is_spaced for row in fitting)
    if len(fitting) > 1 or could_be_prose:
        raise _which_separator(fitting, path)
    if not fitting and (column != 1 or not readings[0]):
        return None
    if not fitting:
        if parted := [own[0] for own in readings if len(own[0].names) > 1 and not own[0].is_spaced]:
            raise _which_separator(parted, path)
        return Header(1, 0, NO_SEPARATOR, ["1"])
    names = [str(number + 1) for number in range(len(fitting[0].names))]
    return Header(1, 0, fitting[0].separator, names, fitting[0].is_spaced)


def _is_even(rows: list[Header], reading: Reading) -> bool:
    """Whether most rows are as wide as the first. The others are reported when they are read."""
    same = sum(len(row.names) == len(rows[0].names) for row in rows)
    return bool(reading.separator) or 5 * same >= 3 * len(rows)


def _which_separator(rows: list[Header], path: str) -> InputError:
    marks = listed(row.separator for row in rows).replace(", '", " or '")
    or_whole = ", or the line could be one cell" * (len(rows) == 1)
    return InputError(
        f"cells could be parted by {marks}{or_whole}; say which with --separator, "
        "such as --separator tab for a file of whole lines",
        path,
        rows[0].line,
    )
