"""CSV and TSV, as spreadsheets and databases save them. Python's `csv` reads the cells."""

import csv
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.fields import listed, no_such_field
from ips_allennlp.core.lines import EmptyFileError, byte_length, text_fault
from ips_allennlp.reading._header import HEAD_ROWS, NO_SEPARATOR, Header, column_of, find_header
from ips_allennlp.reading._record import USUAL_ID, Record
from ips_allennlp.reading._settings import Quoting, Reading

_HEAD_LINES = 5 * HEAD_ROWS
# Python 3.10's `csv` stops at a null. This stands for one until the row is refused for it.
_NULL = "\ud800"
_BAD_QUOTE = 'a quoted cell is not closed, or holds a quote that is not doubled as ""'


class _Row(NamedTuple):
    line: int
    # None where the quotes make no sense.
    cells: list[str] | None


def read_table(pieces: Iterator[str], reading: Reading, path: str) -> Iterator[Record]:
    """A record for each row under the header that is not blank, numbered as all its rows are."""
    limit = reading.limits.max_line_bytes
    csv.field_size_limit(max(csv.field_size_limit(), min(16 * limit, 2**31 - 1)))
    lines = _checked_lines(pieces, reading, path)
    head = list(islice(lines, _HEAD_LINES + (reading.header_row or 0)))
    if not any(map(str.strip, head)):
        raise EmptyFileError("the file is empty", path, 1)
    try:
        header = find_header(head, reading, path)
    except InputError:
        for number, line in enumerate(head, 1):
            if cause := text_fault(line.replace(_NULL, "\0")):
                raise InputError(cause, path, number) from None
        raise
    columns = _columns(header, reading, path)
    body: Iterable[str] = islice(chain(head, lines), header.end, None)
    with tempfile.SpooledTemporaryFile(
        2**20, "w+", encoding="utf-8", errors="surrogatepass", newline=""
    ) as copy:
        quoting = reading.quoting or "double"
        # Only these two kinds of table are often written with no quoting at all.
        if not reading.quoting and header.separator in ("\t", NO_SEPARATOR):
            for line in body:
                copy.write(line)
            quoting, body = _quoting_of(copy, header, path), _from_start(copy)
        for number, row in enumerate(_rows(body, header, quoting), 1):
            if not _is_left_out(row, header):
                yield _record(row, number, header, columns, reading)


def _checked_lines(pieces: Iterator[str], reading: Reading, path: str) -> Iterator[str]:
    for number, piece in enumerate(pieces, 1):
        if byte_length(piece.rstrip("\r\n")) > reading.limits.max_line_bytes:
            raise InputError(reading.limits.line_too_long(), path, number)
        # Files joined with `cat` have byte-order marks in the middle too.
        yield piece.lstrip("\ufeff").replace("\0", _NULL)


def _from_start(file: "tempfile.SpooledTemporaryFile[str]") -> Iterator[str]:
    file.seek(0)
    yield from file


def _columns(header: Header, reading: Reading, path: str) -> dict[str, int]:
    """The column of each field that is read."""
    columns = {}
    for field in (*reading.named_fields, *[USUAL_ID] * (not reading.id_field)):
        found = column_of(field, header.names)
        if len(found) > 1:
            numbers = " and ".join(str(column + 1) for column in found)
            cause = (
                f"columns {numbers} are each called '{field}'; rename all but one, or give the "
                f"column's number, with --header-row {header.line}"
            )
            raise InputError(cause, path, header.line)
        if found:
            columns[field] = found[0]
        elif field in reading.named_fields:
            raise InputError(no_such_field(field, header.names), path, header.line)
    return columns


def _quoting_of(file: "tempfile.SpooledTemporaryFile[str]", header: Header, path: str) -> Quoting:
    """The reading under which the whole file makes sense."""
    broken, first_long, last_line = 0, 0, header.end
    for row in _rows(_from_start(file), header, "double"):
        broken += not _fits(row, header)
        first_long = first_long or (last_line if row.line > last_line + 1 else 0)
        last_line = row.line
    uneven, lines, has_bare_quote = 0, 0, False
    for lines, row in enumerate(_rows(_from_start(file), header, "none"), header.end + 1):  # noqa: B007
        uneven += not _fits(row, header)
        # Whatever quotes its cells would have quoted this one.
        has_bare_quote |= any('"' in cell and cell.lstrip()[0] != '"' for cell in row.cells or ())
    first_long = first_long or (last_line if lines > last_line else 0)
    if first_long and not broken and not uneven and header.separator != NO_SEPARATOR:
        raise InputError(
            "the quoting is ambiguous: a quote here may open a cell of several lines, or be part "
            "of the text; add --quoting double for the first, or --quoting none for the second",
            path,
            first_long,
        )
    is_unquoted = has_bare_quote and not uneven and not first_long
    return "none" if is_unquoted or uneven < broken else "double"


def _fits(row: _Row, header: Header) -> bool:
    if row.cells is None:
        return False
    return not any(map(str.strip, row.cells)) or _width_fault(row.cells, header) is None


def _rows(lines: Iterable[str], header: Header, quoting: Quoting) -> Iterator[_Row]:
    rest, taken = iter(lines), list[str]()
    put_back: deque[str] = deque()

    def feed() -> Iterator[str]:
        while (line := put_back.popleft() if put_back else next(rest, None)) is not None:
            taken.append(line)
            yield line

    number = header.end + 1
    while True:
        reader = csv.reader(
            feed(),
            delimiter=header.separator,
            skipinitialspace=header.is_spaced,
            quoting=csv.QUOTE_NONE if quoting == "none" else csv.QUOTE_MINIMAL,
            strict=True,
        )
        try:
            for cells in reader:
                yield _Row(number, cells)
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            # A stray quote must not swallow the rows that follow it.
            yield _Row(number, None)
            put_back.extendleft(reversed(taken[1:]))
            number += 1
            taken.clear()


def _is_left_out(row: _Row, header: Header) -> bool:
    """A blank row is no record, nor is the header that files joined with `cat` repeat."""
    if row.cells is None:
        return False
    cells = [cell.strip() for cell in row.cells]
    if len(header.names) == 1:
        return not row.cells
    return not any(cells) or (bool(header.end) and cells == header.names)


def _record(
    row: _Row, number: int, header: Header, columns: dict[str, int], reading: Reading
) -> Record:
    if row.cells is None:
        return Record(row.line, number, fault=_BAD_QUOTE)
    cells, text_column = row.cells, columns[reading.text_field or ""]
    fault = (
        text_fault("".join(cells).replace(_NULL, "\0"))
        or _width_fault(cells, header)
        or _stray_fault(cells, header, text_column)
    )
    if fault:
        return Record(row.line, number, fault=fault)
    values = {field: "".join(cells[column : column + 1]) for field, column in columns.items()}
    kept = {field: values[field] for field in reading.keep_fields}
    name = values.get(reading.id_field or USUAL_ID, "").strip()
    date = values.get(reading.date_field or "", "")
    return Record(row.line, number, cells[text_column], name, kept, date=date)


def _width_fault(cells: list[str], header: Header) -> str | None:
    needed = max(column for column, name in enumerate(header.names, 1) if name)
    if len(cells) >= needed and not any(map(str.strip, cells[len(header.names) :])):
        return None
    return (
        f"wrong cell count: found {len(cells)}, but the columns are {listed(header.names)}; "
        "a cell that holds a separator or a line break must be in double quotes"
    )


def _stray_fault(cells: list[str], header: Header, text_column: int) -> str | None:
    """A row of the right width may still be another table's header, or have a text cut in two."""
    names = {name.casefold() for name in header.names if name}
    if header.end and len(names & {cell.strip().casefold() for cell in cells}) > 1:
        return (
            f"this row looks like another header, but the columns are {listed(header.names)}; "
            "read each table from a file of its own"
        )
    after = text_column + 1
    if header.names[after : after + 1] == [""] and "".join(cells[after : after + 1]).strip():
        return (
            f"column {after + 1} has text under no name; name that column in the header, or put "
            "the text before it in double quotes if it goes on there"
        )
    return None
