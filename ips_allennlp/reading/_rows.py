"""The rows of a table that is in memory."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ips_allennlp.reading._json_records import records_of
from ips_allennlp.reading._json_values import as_json_value
from ips_allennlp.reading._raw import RawDocument
from ips_allennlp.reading._record import documents_of
from ips_allennlp.reading._settings import Reading


def read_rows(
    rows: Iterable[Mapping[str, Any]], reading: Reading, name: str
) -> Iterator[RawDocument]:
    """They are read as JSON's records are, and the table's `name` stands for a file's."""
    values = enumerate((as_json_value(dict(row)) for row in rows), 1)
    return documents_of(records_of(values, reading), reading, name, None)
