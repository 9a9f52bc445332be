"""Numbers, as each language writes them in digits and in words."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

# Each is one letter in the line that patterns are matched on.
MONTH_SIZED, DAY_SIZED, TWO_DIGITS, YEAR, DOTTED_YEAR, DIGITS = "abcydn"
ORDINAL, SPELT_DAY, SPELT_YEAR, SPELT, NO_NUMBER = "ostu_"

_SPACING = re.compile(r"'(?=\d{3})|\s")
_DOTTED_YEAR = re.compile(r"(?:1\.\d|2\.0)\d\d")
_SPELT_NUMBER = re.compile(r"(\d+(?:[.,]\d+)?)(\D{0,4})")
_SPELT_YEAR = re.compile(r"(1[5-9]|20) (\d\d)")
# No text means a longer one as an amount, and floats could not hold it.
_MOST_DIGITS = 18


class Number(NamedTuple):
    """`value` is None for digits that are no number of the language, such as a version's."""

    value: Decimal | None
    shape: str


def from_digits(text: str, has_decimal_comma: bool) -> Number:
    if len(text) > _MOST_DIGITS + 6:
        return Number(None, DIGITS)
    if not text.isdigit():
        # An apostrophe that parts no thousands is a raised comma, or a sign for feet.
        plain = _SPACING.sub("", text).replace("'", "," if has_decimal_comma else "'")
        shape = DOTTED_YEAR if has_decimal_comma and _DOTTED_YEAR.fullmatch(text) else DIGITS
        return Number(_with_marks(plain, has_decimal_comma), shape)
    value = int(text)
    if len(text) <= 2:
        shape = MONTH_SIZED if 0 < value <= 12 else DAY_SIZED if 0 < value <= 31 else TWO_DIGITS
    else:
        shape = YEAR if len(text) == 4 and 1000 <= value < 2200 else DIGITS
    return Number(Decimal(value), shape)


def _with_marks(text: str, has_decimal_comma: bool) -> Decimal | None:
    """The language's own marks come first. The other way is taken where only it can be meant."""
    for point, group in (",.", ".,") if has_decimal_comma else (".,",):
        groups = rf"[1-9]\d{{0,2}}(?:[{group}]\d\d\d?)*[{group}]\d{{3}}"
        if re.fullmatch(rf"(?:{groups}|\d*)(?:[{point}]\d+)?", text):
            return Decimal(text.replace(group, "").replace(point, "."))
    return None


@lru_cache(maxsize=2**15)
def from_words(words: str, language: str) -> Number | None:
    # Text without values does not pay for this import.
    from text_to_num import alpha2digit

    digits = alpha2digit(words, language, 0)
    if year := _SPELT_YEAR.fullmatch(digits):
        return Number(Decimal("".join(year.groups())), SPELT_YEAR)
    if not (match := _SPELT_NUMBER.fullmatch(digits)) or " " in digits:
        return None
    value = Decimal(match[1].replace(",", "."))
    if match[2]:
        return Number(value, ORDINAL) if 0 < value <= 31 else None
    is_day = value in range(1, 32)
    return Number(value, SPELT_DAY if is_day else SPELT_YEAR if 1901 <= value < 2200 else SPELT)
