"""What each kind of date stands for, given its document's calendar. None if that cannot say."""

from calendar import monthrange
from collections.abc import Callable
from datetime import date

from dateutil.easter import easter

from ips_allennlp.values._atoms import Atom
from ips_allennlp.values._calendar import (
    DAY,
    FUTURE,
    MONTH,
    PAST,
    QUARTER,
    UNKNOWN,
    YEAR,
    Calendar,
    Period,
)
from ips_allennlp.values._patterns import Found
from ips_allennlp.values._tense import tense_at

# A year in two digits is at most this far after its document's.
_YEARS_AHEAD = 15
_EASTER, _NEAR_DAYS = "easter", 45


def tense_of(found: Found) -> int:
    before = _before_its_hour(found)
    if "since" in before.classes:
        return PAST
    if "taking_effect" in before.classes:
        # An appointment that was made may still be to take effect.
        return UNKNOWN
    words = range(found.atoms[0].first, found.atoms[-1].last + 1)
    tense = tense_at(found.tree, words, found.plans)
    # "Put off until Friday" looks ahead, and "Until Friday, nobody knew" does not.
    is_a_limit = "until" in before.classes and "weekday" in found
    return FUTURE if is_a_limit and (found.start > 1 or tense > PAST) else tense


def _before_its_hour(found: Found) -> Atom:
    """The "until" of "until Friday" and of "until 9 a.m. on Friday"."""
    step = -1 - ("preposition" in found.beside(-1).classes)
    if "clock" not in found.beside(step).classes:
        return found.beside(-1)
    atoms = map(found.beside, range(step - 1, -found.start - 2, -1))
    return next(one for one in atoms if not (one.number or "colon" in one.classes))


def shift_of(found: Found) -> int:
    return int(found.meaning("shift", "from_today") or found.meaning("shift", "from_then") or 0)


def _origin(found: Found, calendar: Calendar) -> Period | None:
    """What a word such as "last" or "following" counts from."""
    classes = found["shift"].classes
    is_from_then = "from_then" in classes and ("from_today" not in classes or calendar.is_a_history)
    is_from_then |= calendar.is_a_history and calendar.today is not None and not shift_of(found)
    return calendar.just_named if is_from_then else calendar.today


def _with_year(found: Found, calendar: Calendar, within: Callable[[int], Period]) -> Period | None:
    for name in ("year", "dotted_year", "shared_year", "year_before"):
        if name in found:
            return within(found.whole(name))
    if "short_year" in found:
        if (reference := calendar.today or calendar.latest) is None:
            return None
        last = reference.day.year + _YEARS_AHEAD
        return within(last - (last - found.whole("short_year")) % 100)
    first = calendar.just_named
    if (
        first
        and "range" in found.beside(-1).classes
        and found.beside(-2).text == str(first.day.year)
    ):
        # The end of a range follows its beginning.
        same = within(first.day.year)
        return same if same.day >= first.day else within(first.day.year + 1)
    if "shift" not in found:
        return calendar.in_its_year(within, tense_of(found))
    if (origin := _origin(found, calendar)) is None:
        return None
    year, shift = origin.day.year, shift_of(found)
    if "period" in found or not shift:
        return within(year + shift)
    # "Last June" is the last one that is over.
    same = within(year)
    own, now = str(same), str(origin.widened(same.unit))
    return same if (own < now if shift < 0 else own > now) else within(year + shift)


def by_month(found: Found, calendar: Calendar) -> Period | None:
    month = int(found.meaning("month") or found.whole("month"))
    day, unit = found.whole("day") or 1, DAY if "day" in found else MONTH
    return _with_year(found, calendar, lambda year: Period(date(year, month, day), unit))


def counted_in_its_month(found: Found, calendar: Calendar) -> Period | None:
    """As in "the second Friday in May" and "the last day of June"."""
    month, wanted = int(found.meaning("month") or 0), found.meaning("weekday")
    wanted = wanted or found.meaning("last", "weekday")

    def within(year: int) -> Period:
        days = [date(year, month, day + 1) for day in range(monthrange(year, month)[1])]
        own = [day for day in days if wanted in (None, str(day.isoweekday()))]
        if found.whole("number") > len(own):
            raise ValueError("the month has no such day")
        return Period(own[found.whole("number") - 1])

    return _with_year(found, calendar, within)


def in_digits(found: Found, calendar: Calendar) -> Period | None:
    first, second = found.whole("first"), found.whole("second")
    orders = {True} if "day_first" in found.traits else calendar.day_comes_first
    if max(first, second) > 12 or first == second:
        orders = {first > 12}
    if len(orders) != 1:
        return None
    day, month = (first, second) if True in orders else (second, first)
    return _with_year(found, calendar, lambda year: Period(date(year, month, day)))


def whole_year(found: Found, calendar: Calendar) -> Period | None:
    return _with_year(found, calendar, lambda year: Period(date(year, 1, 1), YEAR))


def last_of_two_years(found: Found, calendar: Calendar) -> Period | None:
    first = int(found.beside(-2).text)
    return Period(date(first - first % 100 + found.whole("short"), 1, 1), YEAR)


def holiday(found: Found, calendar: Calendar) -> Period | None:
    meaning = found.meaning("holiday") or ""
    if meaning.startswith(_EASTER):
        days = int(meaning.removeprefix(_EASTER) or 0)
        return _with_year(found, calendar, lambda year: Period(easter(year)).moved(days, DAY))
    month, day = map(int, meaning.split("-"))
    return _with_year(found, calendar, lambda year: Period(date(year, month, day)))


def numbered_month(found: Found, calendar: Calendar) -> Period | None:
    month = found.whole("number")
    return _with_year(found, calendar, lambda year: Period(date(year, month, 1), MONTH))


def numbered_quarter(found: Found, calendar: Calendar) -> Period | None:
    def within(year: int) -> Period:
        return Period(date(year, 3 * found.whole("number") - 1, 15), QUARTER)

    # Games have quarters too.
    is_plain = (
        "year" in found or "year_before" in found or "shift" in found or calendar.speaks_of_money
    )
    quarter = _with_year(found, calendar, within) if is_plain else None
    return quarter and quarter.moved(-("before" in found), YEAR)


def named_day(found: Found, calendar: Calendar) -> Period | None:
    today = calendar.today
    return today and today.moved(int(found.meaning("named_day") or 0), DAY)


def weekday(found: Found, calendar: Calendar) -> Period | None:
    origin = _origin(found, calendar) if "shift" in found else calendar.reference
    if origin is None or origin.unit != DAY:
        return None
    ahead, shift = int(found.meaning("weekday") or 0) - origin.day.isoweekday(), shift_of(found)
    if "shift" in found and "upcoming" in found["shift"].classes and "period" not in found:
        return origin.moved(ahead % 7 or 7, DAY)
    if "period" in found or shift > 0 or ("shift" in found and not shift):
        return origin.moved(ahead + 7 * shift, DAY)
    if shift < 0:
        # Nobody calls yesterday "last Monday".
        return origin.moved(-((-ahead - 2) % 7 + 2), DAY)
    return origin.moved(ahead % 7 if tense_of(found) == FUTURE else -(-ahead % 7), DAY)


def weekday_of_a_counted_week(found: Found, calendar: Calendar) -> Period | None:
    """As in "on Monday two weeks from now"."""
    week, day = counted(found, calendar), int(found.meaning("weekday") or 0)
    return week and Period(week.day).moved(day - week.day.isoweekday(), DAY)


def weekday_with_its_number(found: Found, calendar: Calendar) -> Period | None:
    """ "Tuesday the 11th" is in the one month near the document's that has such a day."""
    if (origin := calendar.reference) is None or origin.unit != DAY:
        return None
    wanted = int(found.meaning("weekday") or 0), found.whole("day")
    days = (origin.moved(ahead, DAY) for ahead in range(-_NEAR_DAYS, _NEAR_DAYS))
    own = [one for one in days if (one.day.isoweekday(), one.day.day) == wanted]
    return own[0] if len(own) == 1 else None


def shifted_period(found: Found, calendar: Calendar) -> Period | None:
    unit, origin = found.meaning("period") or DAY, _origin(found, calendar)
    period = origin and origin.widened(unit)
    return period and period.moved(shift_of(found), unit)


def day_of_a_shifted_month(found: Found, calendar: Calendar) -> Period | None:
    month = shifted_period(found, calendar)
    return month and Period(month.day.replace(day=found.whole("day")))


def current_period(found: Found, calendar: Calendar) -> Period | None:
    unit = found.meaning("period") or DAY
    reference = calendar.reference
    if unit == QUARTER and not calendar.is_a_history:
        is_a_report = calendar.speaks_of_money
        reference = calendar.quarter or (
            reference.moved(-1, unit) if reference and is_a_report else None
        )
    return reference and reference.widened(unit)


def counted(found: Found, calendar: Calendar) -> Period | None:
    """As in "three years ago" and "two days later"."""
    count, unit = found.number("count") or 1, found.meaning("period") or DAY
    if "after" in found:
        sign, origin = int(found.meaning("after") or 0), calendar.just_named
    else:
        sign, origin = 1 if "within" in found else -1, calendar.today
    if (sign, count, unit) == (-1, 1, YEAR) and calendar.quarter and not calendar.is_a_history:
        # A report on a quarter compares it with the same one of the year before.
        return calendar.quarter.moved(-1, YEAR)
    if sign < 0 and "after" in found and not calendar.is_a_history and unit == YEAR:
        origin = calendar.today
    period = origin and origin.widened(unit)
    return period.moved(sign * int(count), unit) if period and count == int(count) else None
