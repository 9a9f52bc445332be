"""Dates and amounts, in a form to compute with."""

import msgspec

DATE, DURATION, MONEY, PERCENT, QUANTITY = KINDS = (
    "date",
    "duration",
    "money",
    "percent",
    "quantity",
)


class Value(msgspec.Struct, frozen=True, gc=False):
    """What the tokens from `start` up to `end` stand for.

    A date's `value` is in ISO 8601, and any other is a number. It is None if the text is faulty
    or ambiguous. `upper` is the other end of a range, and `bound` says that a number is not
    exact: `about`, `over`, `under`, `at least` or `up to`.
    """

    kind: str
    value: str | int | float | None
    unit: str | None
    text: str
    start: int
    end: int
    start_char: int | None
    end_char: int | None
    upper: int | float | None = None
    bound: str | None = None
