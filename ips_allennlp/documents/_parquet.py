"""Rows of results as a Parquet file. Only such a file imports pyarrow."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, BinaryIO

from ips_allennlp.core.installing import is_installed, require
from ips_allennlp.documents._columns import typed_cells
from ips_allennlp.formats import open_output

_ARROW_TYPES = {str: "string", bool: "bool", int: "int64", float: "float64"}
# The key under which a file lists the columns that we wrote.
_MARK = b"ips_allennlp.columns"
_GROUP_ROWS = 10_000
_GROUP_CHARACTERS = 2**25


def write_parquet(columns: Mapping[str, Any], rows: Iterable[Sequence[Any]], path: str) -> None:
    """The file appears only when it is whole, and only one row group is held at a time.

    A column's type is Python's, or else Arrow's, to which its cells are converted from text.
    """
    require("pyarrow")
    import pyarrow
    from pyarrow import parquet

    def array(cells: Sequence[Any], kind: Any) -> Any:
        own = kind if kind in _ARROW_TYPES else str
        return pyarrow.array(typed_cells(cells, own), _ARROW_TYPES[own])

    fields = [(name, _ARROW_TYPES.get(kind, kind)) for name, kind in columns.items()]
    schema = pyarrow.schema(fields, {_MARK: json.dumps(list(columns))})
    with open_output(path) as stream, parquet.ParquetWriter(stream, schema) as file:
        for group in _groups(rows):
            arrays = list(map(array, zip(*group, strict=True), columns.values()))
            file.write_table(pyarrow.table(arrays, list(columns)).cast(schema))


def _groups(rows: Iterable[Sequence[Any]]) -> Iterator[list[Sequence[Any]]]:
    group, size = [], 0
    for row in rows:
        group.append(row)
        size += sum(len(cell) for cell in row if type(cell) is str)
        if len(group) == _GROUP_ROWS or size >= _GROUP_CHARACTERS:
            yield group
            group, size = [], 0
    if group:
        yield group


def is_ours(stream: BinaryIO) -> bool:
    """Whether we wrote it. A column that was added since is the user's work."""
    if not is_installed("pyarrow"):
        return False
    from pyarrow import ArrowException, parquet

    try:
        schema = parquet.read_schema(stream)
    except (ArrowException, OSError, ValueError):
        return False
    return (schema.metadata or {}).get(_MARK) == json.dumps(schema.names).encode()
