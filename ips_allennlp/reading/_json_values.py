"""JSON values as they were written, each with its line, from a file of any length.

The streaming libraries give no line numbers, and refuse the NaN that pandas writes.
"""

import json
import numbers
import re
from collections import Counter
from collections.abc import Iterator
from datetime import date
from typing import Any

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.limits import Limits
from ips_allennlp.core.lines import text_fault
from ips_allennlp.formats import syntax_fault

_SPACE = re.compile(r"[ \t\r\n\ufeff]*")


class Number(str):
    """A number as it was written. As floats, the ids 1.10 and 1.1 would be one."""


class Object(dict[str, Any]):
    """It knows which of its names were `repeated`, of which a dictionary keeps only the last."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        counts = Counter(name for name, _ in pairs) if len(self) < len(pairs) else {}
        self.repeated = [name for name, count in counts.items() if count > 1]


_DECODER = json.JSONDecoder(
    object_pairs_hook=Object,
    parse_float=Number,
    parse_int=Number,
    # pandas and Python write NaN for a missing value.
    parse_constant=lambda name: None if name == "NaN" else Number(name),
)


def as_json_value(value: Any) -> Any:
    """A typed table's cell or row, as it would be read from JSON."""
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, numbers.Number):
        return Number(value) if value == value else None
    if isinstance(value, dict):
        return Object([(str(name), as_json_value(own)) for name, own in value.items()])
    if isinstance(value, list | tuple):
        return list(map(as_json_value, value))
    if isinstance(value, bytes):
        # Some writers do not mark their text as such. A record with other bytes is refused.
        return value.decode("utf-8", "surrogateescape")
    return value.isoformat() if isinstance(value, date) else str(value)


def read_line(line: str | InputError) -> Any:
    """A line's value, or the error that keeps it from having one."""
    try:
        return line if isinstance(line, InputError) else _DECODER.decode(line)
    except json.JSONDecodeError as error:
        return InputError(f"{syntax_fault(error)} in column {error.colno}")
    except RecursionError:
        return InputError("not valid JSON: nested too deeply")


class _Scanner:
    """A window on the text, which holds little more than the value that is being read."""

    def __init__(self, pieces: Iterator[str], name: str, limits: Limits) -> None:
        self._pieces, self._name, self._limits = pieces, name, limits
        self._text, self._position = "", 0
        self.line = 1

    def peek(self) -> str:
        """The next character that is not a space, or nothing at the end."""
        while True:
            self._move_to(_SPACE.match(self._text, self._position).end())  # type: ignore[union-attr]
            if self._position < len(self._text) or not self._grow():
                return self._text[self._position : self._position + 1]

    def take(self, character: str) -> bool:
        found = self.peek() == character
        self._position += found
        return found

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._position)
            except json.JSONDecodeError as error:
                # A value that is only cut short fails in a string, or at the window's end.
                is_cut = error.msg.startswith("Unterminated") or len(error.doc) - error.pos < 8
                if is_cut and len(self._text) - self._position > self._limits.max_line_bytes:
                    cause = self._limits.line_too_long().replace("the line", "this JSON value")
                    raise self.error(cause) from None
                if not (is_cut and self._grow()):
                    self._move_to(error.pos)
                    raise self.error(syntax_fault(error)) from None
            except RecursionError:
                raise self.error("not valid JSON: nested too deeply") from None
            else:
                if fault := text_fault(self._text[self._position : end]):
                    raise self.error(fault)
                self._move_to(end)
                return value

    def error(self, cause: str) -> InputError:
        return InputError(cause, self._name, self.line)

    def _move_to(self, position: int) -> None:
        passed = self._text[self._position : position]
        self.line += passed.count("\n") + passed.count("\r") - passed.count("\r\n")
        self._position = position

    def _grow(self) -> bool:
        """Doubles what lies ahead, so that a long value is decoded only a few times."""
        rest = self._text[self._position :]
        more, size = [], 0
        for piece in self._pieces:
            more.append(piece)
            if (size := size + len(piece)) > len(rest):
                break
        if more:
            self._text, self._position = rest + "".join(more), 0
        return bool(more)


def read_values(pieces: Iterator[str], name: str, limits: Limits) -> Iterator[tuple[int, Any]]:
    """Each value with its first line. An array at the top level gives its items."""
    scanner = _Scanner(pieces, name, limits)
    while scanner.peek():
        if not scanner.take("["):
            yield scanner.line, scanner.value()
            continue
        while not scanner.take("]"):
            yield scanner.line, scanner.value()
            if not scanner.take(",") and scanner.peek() != "]":
                raise scanner.error("not valid JSON: expected , or ] after an item of the array")
