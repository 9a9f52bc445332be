"""Days, weeks, months, quarters and years, and what a document has said of its own time."""

from calendar import monthrange
from collections import Counter
from collections.abc import Callable
from datetime import date, timedelta
from typing import NamedTuple

DAY, WEEK, MONTH, QUARTER, YEAR = UNITS = ("day", "week", "month", "quarter", "year")
# A date is `OVER` if it says when a past event was, and `PAST` if it only stands under one.
OVER, PAST, UNKNOWN, FUTURE = -2, -1, 0, 1

_DAYS = {DAY: 1, WEEK: 7}
_MONTHS = {MONTH: 1, QUARTER: 3, YEAR: 12}
# A history that goes back this many months within a year has gone on into the next one.
_TURN_OF_THE_YEAR = 8
# A history names more than this many earlier years for each near day, and one more time as many.
_YEARS_FOR_A_DAY = 4
_MOST_SENTENCES_BACK = 4
_LONG_AGO = 3 * 365
# By tense, the days around its document within which a date without a year lies. A tense often
# belongs to a verb of saying, and then counts only against a date that is far off.
_WINDOWS = {OVER: (-360, 5), PAST: (-290, 75), UNKNOWN: (-230, 135), FUTURE: (-45, 320)}


class Period(NamedTuple):
    """The day, week, month, quarter or year that holds `day`."""

    day: date
    unit: str = DAY

    def moved(self, count: int, unit: str) -> "Period":
        if unit in _DAYS:
            return self._replace(day=self.day + timedelta(count * _DAYS[unit]))
        year, month = divmod(12 * self.day.year + self.day.month - 1 + count * _MONTHS[unit], 12)
        last = monthrange(year, month + 1)[1]
        return self._replace(day=date(year, month + 1, min(self.day.day, last)))

    def counted_on(self, count: int, unit: str | None) -> "Period | None":
        """Two days after June is no one day."""
        return self.moved(count, unit) if unit and self.widened(unit) else None

    def widened(self, unit: str) -> "Period | None":
        """None if it is less exact than that."""
        return self._replace(unit=unit) if UNITS.index(self.unit) <= UNITS.index(unit) else None

    def precedes(self, written: str, its_end: bool = False) -> bool:
        """Whether a period, as `str` writes it, begins after this day, or else ends after it."""
        by_length = {4: YEAR, 7: MONTH}.get(len(written), DAY)
        unit = {"W": WEEK, "Q": QUARTER}.get(written[5:6], by_length)
        own = str(self._replace(unit=unit))
        return own <= written if its_end else own < written

    def __str__(self) -> str:
        if self.unit == WEEK:
            return "{:04}-W{:02}".format(*self.day.isocalendar())
        if self.unit == QUARTER:
            return f"{self.day.year:04}-Q{(self.day.month + 2) // 3}"
        return self.day.isoformat()[: {DAY: 10, MONTH: 7, YEAR: 4}[self.unit]]


class Calendar:
    """`today` is the document's date, and `latest` the one that its story has come to.

    News counts from its own day, and a history from the last date that it told of. A text is taken
    for a history if it names many more earlier years than weekdays and words such as "yesterday".
    """

    def __init__(self) -> None:
        self.today: Period | None = None
        self.latest: Period | None = None
        # The one that it reports on.
        self.quarter: Period | None = None
        # Whether its dates in digits begin with the day. Both may have been seen.
        self.day_comes_first: set[bool] = set()
        self.speaks_of_money = False
        self.earlier_years: Counter[str] = Counter()
        self.near_days = 0
        # The number of the sentence that is being read, and the last date with that of its own.
        self.sentence = 0
        self._last_named: tuple[int, Period | None] = 0, None

    @property
    def is_a_history(self) -> bool:
        # News without a date names its own year often, and few others.
        years = self.earlier_years.total() if self.today else len(self.earlier_years)
        # A day of an earlier year is a story's, where no day is named as news names it.
        today, told = self.today, None if self.near_days else self.latest
        if today and told and told.unit == DAY and (today.day - told.day).days > _LONG_AGO:
            return True
        return years > _YEARS_FOR_A_DAY * (self.near_days + 1)

    @property
    def just_named(self) -> Period | None:
        """What "the following year" counts from. Later, it follows an undated event."""
        sentence, period = self._last_named
        return period if self.sentence - sentence <= _MOST_SENTENCES_BACK else None

    @property
    def reference(self) -> Period | None:
        return self.latest if self.is_a_history else self.today

    def note(self, period: Period, opens_its_sentence: bool) -> None:
        """A year that a history mentions in passing does not take it back to that year."""
        self._last_named = self.sentence, period
        is_in_passing = period.unit == YEAR and not opens_its_sentence and self.is_a_history
        if not (is_in_passing and self.latest and self.latest.unit != YEAR):
            self.latest = period
        is_recent = self.today is not None and abs(self.today.day - period.day).days < 200
        if period.unit == QUARTER and self.quarter is None and is_recent:
            self.quarter = period

    def in_its_year(self, within: Callable[[int], Period], tense: int) -> Period | None:
        """A date that lacks its year, which `within` takes."""
        if (reference := self.reference) is None:
            return None
        year, same = reference.day.year, within(reference.day.year)
        if self.is_a_history:
            return within(year + (reference.day.month - same.day.month >= _TURN_OF_THE_YEAR))
        # Results come after their quarter, whatever the tense.
        earliest, last = _WINDOWS[PAST if same.unit == QUARTER else tense]
        ahead = (same.day - reference.day).days
        return within(year - (ahead > last) + (ahead < earliest))
