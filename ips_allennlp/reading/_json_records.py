"""JSON lines, an array, or objects spread over several lines."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.fields import matching, no_such_field, several_fields
from ips_allennlp.core.lines import NOT_TEXT, numbered_lines
from ips_allennlp.reading._json_values import Number, Object, read_line, read_values
from ips_allennlp.reading._record import USUAL_ID, Record
from ips_allennlp.reading._settings import Reading

_ABSENT = object()
_KINDS = {Number: "a number", bool: "true or false", list: "a list", Object: "an object"}


def read_json(first: str, pieces: Iterator[str], reading: Reading, path: str) -> Iterator[Record]:
    """`first` is the first line that is not blank, and `pieces` are all the lines."""
    values: Iterator[tuple[int, Any]] = read_values(pieces, path, reading.limits)
    if first.startswith("{") and first.endswith("}"):
        # Unlike an array, lines can be read on past a broken one.
        lines = numbered_lines(pieces, path, reading.limits)
        values = ((number, read_line(line)) for number, line in lines if str(line).strip())
    return records_of(values, reading)


def records_of(values: Iterable[tuple[int, Any]], reading: Reading) -> Iterator[Record]:
    """Each value comes after its line, and may be the error that kept it from being read."""
    number = 0
    for line, value in values:
        try:
            if isinstance(value, InputError):
                raise value
            records = [_record(line, one, reading) for one in _unpacked(value, reading)]
        except InputError as error:
            records = [Record(line, 0, name=_name_if_any(value, reading), fault=error.cause)]
        for number, record in enumerate(records, number + 1):  # noqa: B020
            yield record._replace(number=number)


def _unpacked(value: Any, reading: Reading) -> Iterator[list[tuple[str, Any]]]:
    """The objects on the way to each text, outermost first, each after the path that leads there.

    Where `a.b` leads through a list `a`, each of its objects has a text.
    """

    def ways(holder: Any, path: str, field: str) -> Iterator[list[tuple[str, Any]]]:
        outer, dot, inner = field.partition(".")
        is_here = not dot or _own(holder, field) is not _ABSENT
        items = _ABSENT if is_here else _own(holder, outer)
        if items is _ABSENT or not isinstance(items, list | Object | None):
            yield [(path, holder)]
            return
        # A record with nothing there still gets its result.
        for item in (items if isinstance(items, list) else [items]) or [None]:
            for way in ways(item, f"{path}{outer}.", inner):
                yield [(path, holder), *way]

    return ways(value, "", reading.text_field or "")


def _own(holder: Any, field: str) -> Any:
    if not isinstance(holder, Object):
        return _ABSENT
    names = matching(field, holder)
    if len(names) > 1 or (names and names[0] in holder.repeated):
        raise InputError(several_fields(field, names))
    return holder[names[0]] if names else _ABSENT


def _value(way: list[tuple[str, Any]], field: str) -> Any:
    """A field's value. `a.b` looks inside the object `a`, or in the item of it that is on `way`."""
    path, holder = next(step for step in reversed(way) if field.startswith(step[0]))
    rest = field.removeprefix(path)
    while holder is not None and (value := _own(holder, rest)) is _ABSENT and "." in rest:
        outer, _, rest = rest.partition(".")
        holder = _own(holder, outer)
    return None if holder is None else value


def _record(line: int, way: list[tuple[str, Any]], reading: Reading) -> Record:
    record = way[0][1]
    # An array may hold the texts themselves.
    is_object = isinstance(record, Object)
    values = {field: _value(way, field) for field in reading.named_fields}
    text = values[reading.text_field or ""] if is_object else record
    for field in filter(None, (reading.text_field, reading.id_field, reading.date_field)):
        if values[field] is _ABSENT and (is_object or field != reading.text_field):
            raise InputError(no_such_field(field, _field_names(record)))
    if type(text) in _KINDS:
        what = f"the field '{reading.text_field}'" if is_object else "each item that is no object"
        raise InputError(f"{what} must be a string, but is {_KINDS[type(text)]}")
    if reading.id_field:
        name = values[reading.id_field]
    else:
        ids = (_own(holder, USUAL_ID) for _, holder in reversed(way))
        name = next((one for one in ids if one not in (None, _ABSENT)), None)
    kept = {field: _as_written(values[field]) for field in reading.keep_fields}
    if NOT_TEXT.search("".join([text or "", _as_written(name), *kept.values()])):
        raise InputError("the record holds a null or a lone surrogate, which is not text")
    date = _as_written(values.get(reading.date_field or ""))
    return Record(line, 0, text or "", _as_written(name).strip(), kept, date=date)


def _name_if_any(value: Any, reading: Reading) -> str | None:
    name = value.get(reading.id_field or USUAL_ID) if isinstance(value, Object) else None
    return name if isinstance(name, str) and not NOT_TEXT.search(name) else None


def _as_written(value: Any) -> str:
    if value is None or value is _ABSENT:
        return ""
    return str(value) if isinstance(value, str) else _json_text(value)


def _json_text(value: Any) -> str:
    if isinstance(value, Object):
        pairs = (f"{_json_text(key)}:{_json_text(own)}" for key, own in value.items())
        return f"{{{','.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{','.join(map(_json_text, value))}]"
    return str(value) if isinstance(value, Number) else json.dumps(value, ensure_ascii=False)


def _field_names(record: Any) -> Iterator[str]:
    for name, value in record.items() if isinstance(record, Object) else ():
        inner = value[0] if value and isinstance(value, list) else value
        yield from (f"{name}.{key}" for key in inner) if isinstance(inner, Object) else [name]
