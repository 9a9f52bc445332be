"""The date that a document states for itself, in ISO 8601."""

from datetime import datetime

# Two defaults that differ in everything show whether the text gave the whole day.
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 3))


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


def _no_zone(name: str | None, offset: int | None) -> int | None:
    """A zone's name may mean several, and dateutil would take this computer's."""
    return offset
