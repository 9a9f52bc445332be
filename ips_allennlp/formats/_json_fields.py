"""Checked access to the fields of a JSON record."""

import json
from typing import Any, TypeVar

from ips_allennlp.errors import InputError
from ips_allennlp.formats._lines import NOT_TEXT

T = TypeVar("T")

_NAMES = {str: "a string", int: "a whole number", list: "a list", dict: "an object"}


def load_record(line: str) -> dict[str, Any]:
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg} at column {error.colno}") from None
    except (RecursionError, ValueError):
        raise InputError("not valid JSON: nested too deeply, or a number is too long") from None
    return checked(record, dict, "each line")


def checked(value: Any, kind: type[T], name: str) -> T:
    if not isinstance(value, kind) or isinstance(value, bool):
        found = "nothing" if value is None else repr(value)[:40]
        raise InputError(f"{name} must be {_NAMES[kind]}, but found {found}")
    if isinstance(value, str) and NOT_TEXT.search(value):
        raise InputError(f"{name} holds a null or a lone surrogate, which is not text")
    return value


def items(record: dict[str, Any], key: str, kind: type[T]) -> list[T]:
    """The list under `key`, which is empty if the key is absent."""
    values = [] if record.get(key) is None else checked(record[key], list, f'"{key}"')
    return [checked(value, kind, f'each item of "{key}"') for value in values]


def record_id(record: dict[str, Any]) -> str | None:
    value = record.get("id")
    if value is None:
        return None
    return str(value) if type(value) in (int, float) else checked(value, str, '"id"')
