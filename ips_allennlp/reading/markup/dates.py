"""The date that a document states for itself, in ISO 8601."""

import re
from datetime import datetime
from functools import cache

from ips_allennlp.languages.tables import FOLDER, rows_of

# Two defaults that differ in everything show whether the text gave the whole day.
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 3))
_IN_WORDS = (
    re.compile(r"(?i)\b(?P<day>\d\d?)\.?(?: de)? (?P<month>\w+)\.?,?(?: de)? (?P<year>\d{4})\b"),
    re.compile(r"\b(?P<month>\w+)\.? (?P<day>\d\d?),? (?P<year>\d{4})\b"),
)
_IN_DIGITS = re.compile(r"\b\d{1,4}[./-]\d\d?[./-]\d{2,4}\b")
_WITH_DOTS = re.compile(r"(\d\d?)\.(\d\d?)\.(\d{4})")


def stated_date(text: str) -> str | None:
    """None unless the text has a whole day that can be read in only one way."""
    from dateutil.parser import parse

    is_year_first = text.strip()[:4].isdecimal()
    try:
        first, second = (
            parse(
                text, default=default, dayfirst=is_day_first and not is_year_first, tzinfos=_no_zone
            )
            for default, is_day_first in zip(_DEFAULTS, (False, True), strict=True)
        )
    except (ValueError, OverflowError):
        return None
    if first != second:
        return None
    return first.isoformat(timespec="seconds") if ":" in text else first.date().isoformat()


def day_in(line: str) -> str | None:
    """That of a line which a mail program wrote, in any language that has words for values."""
    for found in (one for pattern in _IN_WORDS for one in pattern.finditer(line)):
        if month := _months().get(found["month"].lower()):
            return stated_date(f"{found['year']}-{month}-{found['day']}")
    digits = _IN_DIGITS.search(line)
    # Wherever a date has dots, its day comes first.
    return stated_date(_WITH_DOTS.sub(r"\3-\2-\1", digits[0])) if digits else None


@cache
def _months() -> dict[str, str]:
    rows = (row for path in FOLDER.glob("*/values.tsv") for row in rows_of(path))
    return {word: number for name, number, words in rows if name == "month" for word in words}


def _no_zone(name: str | None, offset: int | None) -> int | None:
    """A zone's name may mean several, and dateutil would take this computer's."""
    return offset
