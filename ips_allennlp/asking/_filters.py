"""Which of an answer's rows the user wants."""

import re
from calendar import monthrange
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from ips_allennlp.asking._rows import RowFields
from ips_allennlp.core.errors import InputError
from ips_allennlp.propositions.statuses import check_statuses

_PERIOD = re.compile(r"(\d{4})(?:-(?:Q([1-4])|W(\d\d)|(\d\d)(?:-(\d\d))?))?(?:[T ].*)?")


def days_of(period: str) -> tuple[date, date] | None:
    """The first and the last day of a year, quarter, month, week or day in ISO 8601."""
    if not (found := _PERIOD.fullmatch(period)):
        return None
    year, quarter, week, month, day = (int(one or 0) for one in found.groups())
    try:
        if found[3]:
            return date.fromisocalendar(year, week, 1), date.fromisocalendar(year, week, 7)
        if found[5]:
            return date(year, month, day), date(year, month, day)
        first, last = (3 * quarter - 2, 3 * quarter) if quarter else (1, 12)
        first, last = (month, month) if found[4] else (first, last)
        return date(year, first, 1), date(year, last, monthrange(year, last)[1])
    except ValueError:
        return None


@dataclass(frozen=True)
class Filters:
    statuses: Collection[str] = ()
    since: str | None = None
    until: str | None = None
    min_confidence: float = 0

    def __post_init__(self) -> None:
        check_statuses(self.statuses)
        for period in (self.since, self.until):
            if period is not None and days_of(period) is None:
                raise InputError(f"'{period[:50]}' is no date; write 2027, 2027-01 or 2027-01-31")
        if not 0 <= self.min_confidence <= 1:
            raise InputError(f"the least confidence must be from 0 to 1, not {self.min_confidence}")

    def why_not(self, row: RowFields) -> str | None:
        """A row without a date of its own has its document's."""
        if self.statuses and row.status not in self.statuses:
            return "another status"
        if row.confidence < self.min_confidence:
            return "a lower confidence"
        if not (self.since or self.until):
            return None
        periods = [row.date] if row.date else [one.document_date for one in row.evidence]
        if not (spans := [days for one in periods if one and (days := days_of(one))]):
            return "no date"
        first = days_of(self.since or "") or (date.min,)
        last = days_of(self.until or "") or (date.max,)
        is_within = any(start <= last[-1] and end >= first[0] for start, end in spans)
        return None if is_within else "another date"
