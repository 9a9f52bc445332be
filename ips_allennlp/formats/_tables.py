"""CSV and TSV: rows of cells under a header, as spreadsheets and databases save them."""

import csv
import logging
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.limits import Limits
from ips_allennlp.formats._fields import Fields, Record, listed, matching, no_such_field
from ips_allennlp.formats._lines import EmptyFileError, byte_length, text_fault

logger = logging.getLogger(__name__)

_SEPARATORS = "\t;,|"
# A table of one column has no separator, so its cells may hold any of the others unquoted.
_NO_SEPARATOR = "\x1f"
_EXTENSION = re.compile(r"\.(csv|tsv)(\.gz)?$", re.IGNORECASE)
# A header is looked for in this many lines, as exports often put a title above it.
_HEAD_LINES = 20
_TITLE_LINES = 3
_COLUMN_NAME = re.compile(r"(\S+( \S+){0,3})?(?<![.!?])")
_IDENTIFIER = re.compile(r"[a-z_][a-z_0-9]*")
_LIST_ITEM = re.compile(r"(\W|\(?\w{1,3}[.)])\t[^\t]*")


class _Header(NamedTuple):
    line: int
    separator: str
    is_spaced: bool
    names: list[str]


def _header(lines: Sequence[str], number: int, separator: str) -> _Header:
    """The line `number`, read as names of columns."""
    line = lines[number - 1].strip("\ufeff\r\n")[: csv.field_size_limit()]
    is_spaced = 0 < line.count(separator + " ") >= line.count(separator) - 1
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    names = [cell.strip() for cell in cells]
    return _Header(number, separator if len(names) > 1 else _NO_SEPARATOR, is_spaced, names)


def _headers(lines: Sequence[str]) -> Iterator[list[_Header]]:
    """For each line that is not blank, its reading under each separator."""
    for number, line in enumerate(lines[:_HEAD_LINES], 1):
        if line.strip():
            yield [_header(lines, number, separator) for separator in _SEPARATORS]


def _width(header: _Header) -> int:
    return sum(map(bool, header.names))


def _likeliest_header(lines: Sequence[str]) -> _Header | None:
    """The first line that has several names, or else the first line."""
    widest = [max(own, key=_width) for own in _headers(lines)]
    named = (own for own in widest if _width(own) > 1 and _are_names(own.names))
    return next(named, widest[0] if widest else None)


def _are_names(cells: Sequence[str]) -> bool:
    return all(map(_COLUMN_NAME.fullmatch, cells)) and not any(map(str.isdigit, cells))


def columns_if_table(lines: Sequence[str], path: str) -> list[str] | None:
    """The first row of a file that is a table, to judge by its name or its first lines."""
    lines = [line for line in lines if line.strip()][:_HEAD_LINES]
    if _EXTENSION.search(path) and (header := _likeliest_header(lines)):
        return header.names
    # Under a title, more rows are needed to tell a table.
    starts = [start for start in range(_TITLE_LINES + 1) if not start or len(lines) - start > 2]
    is_cut = len(lines) == _HEAD_LINES
    return next(filter(None, (_columns_if_rows(lines[start:], is_cut) for start in starts)), None)


def _columns_if_rows(lines: Sequence[str], is_cut: bool) -> list[str] | None:
    for header in next(_headers(lines), []):
        if _width(header) < 2:
            continue
        clipped = (line[: csv.field_size_limit()] for line in lines)
        try:
            rows = list(csv.reader(clipped, delimiter=header.separator, skipinitialspace=True))
        except csv.Error:
            continue
        # The last row may have been cut short.
        rows = rows[:-1] if is_cut and len(rows) > 2 else rows
        if 5 * sum(len(row) == len(header.names) for row in rows) < 4 * len(rows):
            continue
        if header.separator == "\t":
            is_table = len(rows) + _width(header) > 3 and not _LIST_ITEM.fullmatch(lines[0].strip())
        elif header.separator + " " in lines[0]:
            # Prose has spaces after its commas too, so more is asked of such a header.
            is_table = len(rows) > 1 and all(map(_IDENTIFIER.fullmatch, header.names))
        else:
            is_table = len(rows) > 1 and _are_names(header.names)
        if is_table:
            return header.names
    return None


def _find_header(lines: Sequence[str], fields: Fields, name: str) -> _Header:
    """The first line that has the text's column."""
    likeliest = _likeliest_header(lines)
    if likeliest is None:
        raise EmptyFileError("the file is empty", name, 1)
    if fields.text.isdecimal():
        # Columns are chosen by number, so there is no header, and the first row gives the width.
        first = next(_headers(lines))
        width = max(first, key=lambda own: (own.separator == "\t", _fitting_rows(lines, own)))
        if 0 < int(fields.text) <= len(width.names):
            numbers = [str(number + 1) for number in range(len(width.names))]
            return width._replace(line=0, is_spaced=False, names=numbers)
    found = [
        max(own, key=_width)
        for readings in _headers(lines)
        if (own := [header for header in readings if matching(fields.text, header.names)])
    ]
    if not found:
        for number, line in enumerate(lines, 1):
            if cause := text_fault(line):
                raise InputError(cause, name, number)
        advice = "" if _are_names(likeliest.names) else "; with no header, give a column's number"
        raise InputError(no_such_field(fields.text, likeliest.names) + advice, name, likeliest.line)
    # A title may be the column's name by chance.
    header = likeliest if _width(found[0]) == 1 and likeliest in found else found[0]
    if any(line.strip(f" \r\n{_SEPARATORS}") for line in lines[: header.line - 1]):
        logger.warning("%s:%d: this is the header, so the lines above are left", name, header.line)
    return header


def _fitting_rows(lines: Sequence[str], first: _Header) -> int:
    if len(first.names) == 1:
        return 0
    others = (_header(lines, number, first.separator) for number in range(1, len(lines) + 1))
    return sum(len(other.names) == len(first.names) for other in others)


def read_rows(
    pieces: Iterator[str], fields: Fields, name: str, limits: Limits
) -> Iterator[tuple[int, Record | InputError]]:
    """Each row that is not empty, by the names of its columns, with the line where it begins."""
    head = list(islice(pieces, _HEAD_LINES))
    header = _find_header(head, fields, name)
    for field in filter(None, (fields.text, fields.id)):
        if (count := len(matching(field, header.names))) != 1:
            several = f"{count} columns are called '{field}'; rename all but one"
            cause = several if count else no_such_field(field, header.names)
            raise InputError(cause, name, header.line or 1)
    csv.field_size_limit(max(csv.field_size_limit(), min(limits.max_line_bytes, 2**31 - 1)))
    lines = islice(enumerate(chain(head, pieces), 1), header.line, None)
    needed = max(column for column, own in enumerate(header.names, 1) if own)
    for number, cells in _rows(lines, header, name, limits):
        if isinstance(cells, InputError):
            yield number, cells
        elif not any(map(str.strip, cells)) or list(map(str.strip, cells)) == header.names:
            # Files joined with `cat` repeat their header.
            continue
        elif fault := text_fault("".join(cells)):
            yield number, InputError(fault, name, number)
        elif len(cells) < needed or any(map(str.strip, cells[len(header.names) :])):
            cause = (
                f"wrong cell count: found {len(cells)}, but the columns are "
                f"{listed(header.names)}; "
                "a cell that holds a separator or a line break must be in double quotes"
            )
            yield number, InputError(cause, name, number)
        else:
            yield number, dict(zip(header.names, cells, strict=False))


def _rows(
    lines: Iterator[tuple[int, str]], header: _Header, name: str, limits: Limits
) -> Iterator[tuple[int, list[str] | InputError]]:
    taken: list[tuple[int, str]] = []
    put_back: deque[tuple[int, str]] = deque()

    def feed() -> Iterable[str]:
        while numbered := (put_back.popleft() if put_back else next(lines, None)):
            number, line = numbered
            if byte_length(line.rstrip("\r\n")) > limits.max_line_bytes:
                raise InputError(limits.line_too_long(), name, number)
            taken.append(numbered)
            yield line if len(taken) > 1 else line.lstrip("\ufeff")

    while True:
        taken.clear()
        reader = csv.reader(
            feed(), delimiter=header.separator, skipinitialspace=header.is_spaced, strict=True
        )
        try:
            cells = next(reader, None)
        except csv.Error:
            # A stray quote must not swallow the rows that follow it.
            put_back.extendleft(reversed(taken[1:]))
            number, line = taken[0]
            cells = line.rstrip("\r\n").split(header.separator)
            # Tab-separated files are often written with no quoting at all.
            if header.separator not in ("\t", _NO_SEPARATOR) or len(cells) != len(header.names):
                cause = 'a quoted cell is not closed, or holds a quote that is not doubled as ""'
                yield number, InputError(cause, name, number)
                continue
        if cells is None:
            return
        yield taken[0][0], cells
