"""A table's row or a JSON record, reduced to what is read of it."""

from collections.abc import Mapping
from typing import NamedTuple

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
