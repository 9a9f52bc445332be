"""JSON records: read, checked against a schema with errors in plain words, and written."""

import json
import re
from typing import Annotated, Any, TypeVar

import msgspec

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.lines import without_surrogates

T = TypeVar("T")

Text = Annotated[str, msgspec.Meta(pattern=r"^[^\u0000\ud800-\udfff]*$")]
Id = Text | int | float | None
NOT_TEXT_CAUSE = "holds a null or a lone surrogate, which is not text"

# JSON and XML allow these as they are, but they steer a terminal, or end a line for some readers.
CONTROLS = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")

_KINDS = {
    "str": "a string",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list",
    "object": "an object",
    "null": "null",
}
_PYTHON_KINDS = {"list": "array", "dict": "object", "NoneType": "null"}
_WRONG_KIND = re.compile(r"Expected `(.+?)`, got `(\w+)`")
_WRONG_LENGTH = re.compile(r"Expected `array` of length (\d+)")
_UNKNOWN = re.compile(r"unknown field `(.{0,40})`")
_MISSING = re.compile(r"missing required field `(\w+)`")


def kind_of(value: Any) -> str:
    name = type(value).__name__
    return _KINDS.get(_PYTHON_KINDS.get(name, name), name)


def syntax_fault(error: json.JSONDecodeError) -> str:
    found = error.doc[error.pos : error.pos + 20].splitlines()
    where = repr(found[0]) if found and found[0] else "the end of the line"
    return f"not valid JSON: {error.msg.removesuffix(' at')} at {where}"


def load_record(line: str) -> dict[str, Any]:
    """One line's JSON object."""
    # Python writes NaN for a missing number, and only its own decoder reads that.
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        raise InputError(f"{syntax_fault(error)} in column {error.colno}") from None
    except (RecursionError, ValueError):
        raise InputError("not valid JSON: nested too deeply, or a number is too long") from None
    if not isinstance(record, dict):
        raise InputError(f"each line must be an object, but this is {kind_of(record)}")
    return record


def checked(record: Any, schema: type[T]) -> T:
    try:
        return msgspec.convert(record, schema)
    except msgspec.ValidationError as error:
        raise InputError(_in_plain_words(str(error))) from None
    except UnicodeEncodeError:
        raise InputError(f"a field's name {NOT_TEXT_CAUSE}") from None


def _in_plain_words(message: str) -> str:
    problem, _, path = message.partition("`$.")
    name = '"{}"'.format(path.rstrip("`").replace("[...]", ".*")) if path else "each input"
    if match := _WRONG_KIND.match(problem):
        kinds = [_KINDS.get(kind, kind) for kind in match[1].split(" | ") if kind != "null"]
        found = "a number with a point" if match[2] == "float" else _KINDS.get(match[2], match[2])
        return f"{name} must be {' or '.join(kinds)}, but is {found}"
    if match := _WRONG_LENGTH.match(problem):
        return f"{name} must have {match[1]} items"
    if match := _MISSING.search(problem):
        return f'{name} needs "{match[1]}"'
    if match := _UNKNOWN.search(problem):
        return f'{name} has no field "{match[1]}"'
    return f"{name} {NOT_TEXT_CAUSE}" if "ud800" in problem else message


class _Identified(msgspec.Struct):
    id: Id = None


def record_id(record: Any) -> str | None:
    value = checked(record, _Identified).id
    return None if value is None else str(value)


def json_line(record: Any) -> str:
    """`record` as one line of JSON, with its line end. A lone surrogate becomes U+FFFD."""
    try:
        line = msgspec.json.format(msgspec.json.encode(record), indent=0).decode()
    except (UnicodeEncodeError, TypeError):
        # msgspec also refuses subclasses of float and str, such as NumPy's.
        line = without_surrogates(json.dumps(record, ensure_ascii=False))
    return with_controls_escaped(line) + "\n"


def with_controls_escaped(encoded: str) -> str:
    """The same JSON, with an escape for each of `CONTROLS`."""
    if encoded.isascii() and "\x7f" not in encoded:
        return encoded
    return CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", encoded)
