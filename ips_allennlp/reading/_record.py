"""A table's row or a JSON record, reduced to what is read of it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Origin
from ips_allennlp.core.lines import EmptyFileError
from ips_allennlp.reading._days import checked_date
from ips_allennlp.reading._raw import RawDocument
from ips_allennlp.reading._settings import Reading

# The field that names a record, unless the user chooses another.
USUAL_ID = "id"


class Record(NamedTuple):
    """`number` counts the file's records from 1. One with a `fault` could not be read."""

    line: int
    number: int
    text: str = ""
    name: str | None = None
    kept: Mapping[str, str] | None = None
    fault: str | None = None
    date: str = ""


def documents_of(
    records: Iterable[Record], reading: Reading, path: str, file: str | None
) -> Iterator[RawDocument]:
    record = None
    for record in records:
        try:
            date = checked_date(record.date)
        except InputError as error:
            date, record = None, record._replace(text="", fault=error.cause)
        yield RawDocument(
            record.text,
            date=date,
            name=record.name or f"{path}#{record.number}",
            file=file,
            fields=record.kept or dict.fromkeys(reading.keep_fields, ""),
            markup=reading.markup or "auto",
            by_lines=reading.lines,
            origin=Origin(path, record.line, "record"),
            error=InputError(record.fault, path, record.line) if record.fault else None,
        )
    if record is None:
        raise EmptyFileError("the file is empty: it holds no record", path, 1)
