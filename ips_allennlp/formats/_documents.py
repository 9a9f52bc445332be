"""Documents from tables and JSON: one text, with its name, for each row or record."""

import os
import re
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from typing import Any

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Origin, Place, Sentence
from ips_allennlp.core.limits import DEFAULT_LIMITS, Limits
from ips_allennlp.formats._fields import Fields, Record, matching, no_such_field
from ips_allennlp.formats._json import NOT_TEXT_CAUSE, kind_of, load_record
from ips_allennlp.formats._json_values import read_values
from ips_allennlp.formats._lines import (
    NOT_TEXT,
    EmptyFileError,
    display_name,
    numbered_lines,
    read_pieces,
)
from ips_allennlp.formats._reading import ErrorHandler
from ips_allennlp.formats._tables import columns_if_table, read_rows

_JSON_START = re.compile(r'\s*(\[\s*([{"\]]|null|$)|\{\s*(["}]|$))')
_JSON_EXTENSION = re.compile(r"\.(json|jsonl|ndjson)(\.gz)?$", re.IGNORECASE)
_USUAL_ID = "id"
_ABSENT = object()


def read_documents(
    path: str | os.PathLike[str],
    text_field: str,
    id_field: str | None = None,
    *,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
    on_error: ErrorHandler | None = None,
) -> Iterator[Sentence]:
    """Streams the texts of a CSV, TSV, JSON lines or JSON array file, each yet to be split.

    Each has its `text`, and its `document`: the value of `id_field`, by default the field `id`,
    or else `FILE#N` for the Nth record. `on_error` works as it does in `read`.
    """
    name, fields = display_name(os.fspath(path)), Fields(text_field, id_field)
    records = _records(read_pieces(os.fspath(path), limits, encoding), fields, name, limits)
    count = 0
    for count, (line, record) in enumerate(_unpacked(records, text_field), 1):
        document, origin = f"{name}#{count}", Origin(name, line, "documents")
        text = None
        try:
            if isinstance(record, InputError):
                raise record
            document = _name(record, id_field) or document
            limits.check(Sentence(text=(found := _text(record, text_field))))
            text = found
        except InputError as error:
            error = InputError(error.cause, name, line)
            if on_error is None:
                raise error from None
            on_error(error)
        yield Sentence(text=text, origin=origin, place=Place(document))
    if count == 0:
        raise EmptyFileError("the file is empty: it holds no record", name, 1)


def has_fields(path: str, limits: Limits = DEFAULT_LIMITS, encoding: str | None = None) -> bool:
    """Whether a file is a table or JSON, and not prose."""
    head = list(islice(read_pieces(path, limits, encoding), 20))
    return _is_json("".join(head), path) or columns_if_table(head, path) is not None


def _is_json(start: str, name: str) -> bool:
    return bool(_JSON_START.match(start.lstrip("\ufeff")) or _JSON_EXTENSION.search(name))


def _records(
    pieces: Iterator[str], fields: Fields, name: str, limits: Limits
) -> Iterator[tuple[int, Any]]:
    head = []
    for piece in pieces:
        head.append(piece)
        if piece.strip():
            break
    first = "".join(head).strip().lstrip("\ufeff")
    pieces = chain(head, pieces)
    if not _is_json(first, name):
        return read_rows(pieces, fields, name, limits)
    if first.startswith("{") and first.endswith("}"):
        return _json_lines(pieces, name, limits)
    return read_values(pieces, name, limits)


def _json_lines(pieces: Iterator[str], name: str, limits: Limits) -> Iterator[tuple[int, Any]]:
    """Unlike an array, these can be read on past a broken record."""
    for number, line in numbered_lines(pieces, name, limits):
        if isinstance(line, InputError):
            yield number, line
        elif line.strip():
            try:
                yield number, load_record(line)
            except InputError as error:
                yield number, error


def _unpacked(records: Iterator[tuple[int, Any]], field: str) -> Iterator[tuple[int, Any]]:
    """Where `a.b` leads through a list `a` of objects, each of them is a record."""
    outer, dot, _ = field.partition(".")
    for line, record in records:
        if (
            dot
            and isinstance(record, dict)
            and field not in record
            and _are_objects(record.get(outer))
        ):
            for item in record[outer]:
                yield line, {**record, outer: item, _USUAL_ID: item.get(_USUAL_ID)}
        else:
            yield line, record


def _are_objects(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _value(record: Any, field: str) -> Any:
    """A field's value. `a.b` looks inside the object `a`."""
    if not isinstance(record, Mapping):
        return _ABSENT
    if field in record:
        return record[field]
    if names := matching(field, record):
        return record[names[0]]
    outer, dot, inner = field.partition(".")
    return _value(record.get(outer), inner) if dot else _ABSENT


def _field_names(record: Record) -> Iterator[str]:
    for name, value in record.items():
        inner = value[0] if value and _are_objects(value) else value
        yield from (f"{name}.{key}" for key in inner) if isinstance(inner, dict) else [name]


def _text(record: Any, field: str) -> str:
    is_object = isinstance(record, Mapping)
    # An array may hold the texts themselves.
    text = _value(record, field) if is_object else record
    if text is _ABSENT:
        raise InputError(no_such_field(field, _field_names(record)))
    if text is not None and not isinstance(text, str):
        what = f"the field '{field}'" if is_object else "each item that is not an object"
        raise InputError(f"{what} must be a string, but is {kind_of(text)}")
    if text and NOT_TEXT.search(text):
        raise InputError(f"the text {NOT_TEXT_CAUSE}")
    return text or ""


def _name(record: Any, field: str | None) -> str | None:
    value = _value(record, field or _USUAL_ID)
    if value is None or type(value) in (str, int, float):
        return None if value is None else str(value).strip()
    if field is None:
        return None
    if value is _ABSENT:
        names = _field_names(record) if isinstance(record, Mapping) else ()
        raise InputError(no_such_field(field, names))
    raise InputError(f"the field '{field}' must be a string or a number, but is {kind_of(value)}")
