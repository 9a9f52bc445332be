"""Parquet, whose rows are read as JSON's records are. Only a Parquet file imports pyarrow."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.fields import listed, matching, only_match
from ips_allennlp.core.installing import require
from ips_allennlp.core.lines import byte_length
from ips_allennlp.reading._json_records import records_of
from ips_allennlp.reading._json_values import as_json_value
from ips_allennlp.reading._record import USUAL_ID, Record
from ips_allennlp.reading._settings import Reading

_BATCH_ROWS = 64
# Without a buffer, a row group's column is read whole.
_BUFFER_BYTES = 2**20
_NO_FRACTION = re.compile(r"\.0+(?!\d)")


def read_parquet(
    stream: BinaryIO, reading: Reading, path: str, is_streamed: bool
) -> Iterator[Record]:
    """A record's line is its row, from 1. Only the columns that are named are read."""
    limits = reading.limits
    with _opened(stream, path) as file:
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        if (
            not is_streamed
            and sum(one.total_byte_size for one in groups) > limits.max_unpacked_bytes
        ):
            raise InputError(limits.too_large())
        # An upload may repeat one huge cell in every row, at no cost to its own size.
        size = _BATCH_ROWS if is_streamed else 1
        columns = _columns(file.schema_arrow, reading)
        batches = file.iter_batches(size, columns=columns, use_threads=False)
        rows = (row for batch in batches for row in _rows(batch))
        for record in records_of(enumerate(rows, 1), reading):
            if byte_length(record.text) > limits.max_line_bytes:
                fault = limits.line_too_long().replace("the line", "the text")
                record = record._replace(text="", fault=fault)
            yield record


def shared_types(paths: Sequence[str], fields: Sequence[str]) -> dict[str, Any]:
    """Arrow's type for each field that is a number, a truth value or a time in all these files."""
    from pyarrow import types

    schemas = [_schema(path) for path in paths] if fields else []
    kinds = [types.is_boolean, types.is_integer, types.is_float32, types.is_float64]
    kinds += [types.is_decimal, types.is_date32, types.is_timestamp]
    shared = {}
    for field in fields:
        own, *others = {_type_of(field, schema) for schema in schemas}
        if own is not None and not others and any(is_kind(own) for is_kind in kinds):
            shared[field] = own
    return shared


def _schema(path: str) -> Sequence[Any]:
    """A file that is not Parquet has no columns here. A pipe cannot be read twice."""
    if path != "-" and os.path.isfile(path):
        with (
            suppress(InputError, OSError),
            open(path, "rb") as stream,
            _opened(stream, path) as file,
        ):
            return file.schema_arrow
    return ()


def _type_of(field: str, schema: Sequence[Any]) -> Any:
    names = matching(field, (column.name for column in schema))
    return next((column.type for column in schema if column.name in names), None)


@contextmanager
def _opened(stream: BinaryIO, path: str) -> Iterator[Any]:
    try:
        require("pyarrow")
    except ModuleNotFoundError as error:
        # As a fault of this file, it can be skipped, and it does not stop a mailbox.
        raise InputError(str(error), path) from None
    from pyarrow import ArrowException, parquet

    try:
        yield parquet.ParquetFile(stream, buffer_size=_BUFFER_BYTES, pre_buffer=False)
    except InputError as error:
        raise InputError(error.cause, path) from None
    except (ArrowException, OSError, ValueError, OverflowError) as error:
        raise InputError(f"cannot be read as Parquet: {error}", path) from None


def _columns(schema: Any, reading: Reading) -> list[str]:
    """Those that hold the fields which are read."""
    paths = [(path, column.name) for column in schema for path in _paths(column.name, column.type)]
    names = [path for path, _ in paths]
    if not reading.text_field:
        raise InputError(
            f"this is a table, with the columns {listed(names)}; name the one that holds the text "
            "with --text-field"
        )
    has_usual_id = not reading.id_field and bool(matching(USUAL_ID, names))
    wanted = [only_match(one, names) for one in (*reading.named_fields, *[USUAL_ID] * has_usual_id)]
    return list(dict.fromkeys(column for path, column in paths if path in wanted))


def _paths(name: str, kind: Any) -> Iterator[str]:
    """A column's name, and `name.inner` for each field of its objects."""
    from pyarrow import types

    yield name
    is_list = types.is_list(kind) or types.is_large_list(kind)
    kind = kind.value_type if is_list else kind
    for inner in kind if types.is_struct(kind) else ():
        yield from _paths(f"{name}.{inner.name}", inner.type)


def _rows(batch: Any) -> Iterator[Any]:
    for cells in zip(*map(_cells, batch.columns), strict=True):
        yield as_json_value(dict(zip(batch.schema.names, cells, strict=True)))


def _cells(column: Any) -> list[Any]:
    from pyarrow import types

    if types.is_timestamp(column.type):
        # Python's own times have no nanoseconds.
        times = column.cast("string").to_pylist()
        return [one and _NO_FRACTION.sub("", one).replace(" ", "T") for one in times]
    if types.is_float32(column.type):
        # Widened directly, 4.1 would become 4.099999904632568.
        column = column.cast("string").cast("float64")
    return column.to_pylist()
