"""A document's date as a user gives it."""

import re
from contextlib import suppress
from datetime import date

from ips_allennlp.core.errors import InputError

_TIME = r"(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?(?:Z|[-+]\d\d(?::?\d\d)?)?"
_ISO_8601 = rf"([0-9]{{4}}-\d\d-\d\d)(?:[T ]({_TIME}))?"


def checked_date(given: str | date) -> str | None:
    """A day, or a day and a time, in ISO 8601. An empty text is no date."""
    if not (text := str(given).strip()):
        return None
    if found := re.fullmatch(_ISO_8601, text, re.ASCII):
        with suppress(ValueError):
            date.fromisoformat(found[1])
            return "T".join(filter(None, found.groups()))
    raise InputError(
        f"'{text[:40]}' is no date in ISO 8601; write it as 2027-01-31, or as 2027-01-31T14:30"
    )
