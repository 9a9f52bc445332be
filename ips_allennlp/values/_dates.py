"""The ways of writing a date, in the order that they are tried."""

from ips_allennlp.values import _date_checks as check
from ips_allennlp.values import _date_readings as read
from ips_allennlp.values._calendar import MONTH, WEEK, YEAR
from ips_allennlp.values._patterns import Rule

_DAY = "<day:day|ordinal|spelt_day> <:ordinal_ending>?"
_ANY_DAY = "<:day|ordinal|spelt_day> <:ordinal_ending>?"
# A dot after a month's whole name is the sentence's, unless the date goes on.
_MONTH = "<month> (?: (?<= <:short_name> ) <:dot> | <:dot> (?= <:number> ) )?"
_WEEKDAY = "(?: <:weekday> <:dot>? <:comma>? <:article>? )?"
_SHIFT = "<shift:from_today|from_then>"
_SHIFT_AFTER = f"(?= <:follows> ) {_SHIFT}"
# "Of next year", with its last two words in either order.
_OF_A_PERIOD = (
    f"<:of|comma|range>? <:article>? (?= <:any>? {_SHIFT}) (?= <:any>? <period>) <:any> <:any>"
)
_YEAR = "<:comma|of|preposition>? <:article|fiscal>? (?: <:period> <:of>? )? <year:year|spelt_year>"
_DIGIT_YEAR = "(?: <year> | <short_year:short> )"
# In "June and July 1944" the first date has its year from the second.
_SHARED_YEAR = f"""
    (?= <:range|and|slash> (?: {_ANY_DAY} <:of>? )? (?: <:month> <:dot>? )? (?: {_ANY_DAY} )?
    <:comma|of>? <shared_year:year> )"""
_NO_AMOUNT = "(?! <:multiplier|percent|period|currency> )"
_ITS_YEAR = f"(?: {_YEAR} | <:of> <dotted_year> {_NO_AMOUNT} | {_SHARED_YEAR} | {_OF_A_PERIOD} )?"
_COUNT = "<count:number|one> <:hyphen>? <period>"

# These cannot be anything else, so they are tried before the amounts.
PLAIN_DATES = (
    Rule(
        f"{_WEEKDAY} <year> <one:joint> <month:month|month_number> <other:joint> <day>",
        read.by_month,
        check.is_in_digits,
    ),
    Rule(
        f"{_WEEKDAY} <first:day> <one:joint> <second:day> <other:joint> {_DIGIT_YEAR}",
        read.in_digits,
        check.is_in_digits,
    ),
    Rule(f"{_WEEKDAY} <day> <:joint> <month> <:joint> {_DIGIT_YEAR}", read.by_month),
    Rule("<year> <:joint> <day> <:joint> <month>", read.by_month),
    Rule("<month> <:joint> <day> <:joint> <year>", read.by_month),
    Rule("<month> <:hyphen|slash> <year>", read.by_month, check.is_a_month),
    Rule(f"<month> {_SHARED_YEAR}", read.by_month, check.opens_a_range_of_months),
    Rule(
        f"{_DAY} (?= <:range|and> <:article>? {_ANY_DAY} <:of>? {_MONTH} (?: {_YEAR} )? )",
        read.by_month,
        check.opens_a_range_of_days,
    ),
    Rule(
        f"""(?: {_DAY} <:of>? )? {_MONTH} (?: <:of> <:article>? )?
        <short_year:two_digits>""",
        read.by_month,
        check.ends_in_a_year,
    ),
    Rule(
        f"(?: {_DAY} <:of>? )? {_MONTH} <:apostrophe> <short_year:short>",
        read.by_month,
        check.is_a_month,
    ),
    Rule(
        f"""{_WEEKDAY} {_DAY} (?: <:day_word>? <:of> )? {_MONTH}
        (?! {_ANY_DAY} <:comma> <:year> ) {_ITS_YEAR}""",
        read.by_month,
        check.is_a_month,
    ),
    Rule(
        f"{_WEEKDAY} {_MONTH} <:article>? {_DAY} {_NO_AMOUNT} {_ITS_YEAR}",
        read.by_month,
        check.is_a_month,
    ),
    Rule(
        f"""(?: <number:ordinal|month_number> <:ordinal_ending>? <weekday>
        | <:final> <last:weekday|day_word> ) <:of|preposition> {_MONTH} {_ITS_YEAR}""",
        read.counted_in_its_month,
        check.is_a_month,
    ),
    Rule(f"{_MONTH} {_YEAR}", read.by_month, check.is_a_month),
    Rule(
        f"<:quarter_mark> <number:month_number> {_ITS_YEAR}",
        read.numbered_quarter,
        check.is_a_quarter,
    ),
    Rule(
        f"{_SHIFT} <period> <:possessive> <number:ordinal> <:hyphen>? <:fiscal>? <:quarter>",
        read.numbered_quarter,
        lambda found: check.is_a_quarter(found) and check.is_of(YEAR)(found),
    ),
    Rule(
        f"""(?: <year_before:year> | <:period> <:hyphen> <before:ago|after> )?
        (?= <:ordinal> | <:month_number> <:ordinal_ending> ) <number:any> <:ordinal_ending>?
        <:hyphen>? <:fiscal>? <:quarter> (?! <:of> <:one> ) {_ITS_YEAR}""",
        read.numbered_quarter,
        check.is_a_quarter,
    ),
    Rule(
        f"<weekday> <:comma>? {_COUNT} <within:from_now>",
        read.weekday_of_a_counted_week,
        check.is_of(WEEK),
    ),
    Rule(f"{_COUNT} <:hyphen>? (?: <:ago> | <after> )", read.counted, check.is_counted),
    Rule(f"<:ago_before> {_COUNT}", read.counted, check.is_counted),
    Rule(f"<within> {_COUNT} (?! <:counting> )", read.counted, check.is_to_come),
    Rule(f"{_COUNT} <within:from_now>", read.counted, check.is_counted),
    Rule("<period> <:hyphen> (?: <:ago> | <after> )", read.counted, check.is_counted),
)
OTHER_DATES = (
    Rule(
        f"<day:day|ordinal> <:ordinal_ending>? <:period>? {_OF_A_PERIOD}",
        read.day_of_a_shifted_month,
        check.is_of(MONTH),
    ),
    Rule(f"<month> {_OF_A_PERIOD}", read.by_month, check.is_of(YEAR)),
    Rule(f"<weekday> {_OF_A_PERIOD}", read.weekday, check.is_of(WEEK)),
    Rule(f"{_SHIFT} <period> <:comma|range>? <weekday>", read.weekday, check.is_of(WEEK)),
    Rule(
        """<weekday> <:comma>? (?= <:article|period> ) <:article>? <period>?
        <day:ordinal|day> <:ordinal_ending>?""",
        read.weekday_with_its_number,
        check.ends_in_a_day,
    ),
    Rule(
        f"<number:ordinal> <:ordinal_ending>? <month_word:period> (?: {_YEAR} | {_OF_A_PERIOD} )",
        read.numbered_month,
        check.is_a_numbered_month,
    ),
    Rule(f"{_SHIFT} <holiday>", read.holiday, check.is_a_holiday),
    Rule(f"<holiday> (?: {_YEAR} | {_OF_A_PERIOD} )?", read.holiday, check.is_a_holiday),
    Rule(f"{_SHIFT} <month>", read.by_month, check.is_a_lone_name),
    Rule(f"<month> {_SHIFT_AFTER}", read.by_month, check.is_a_lone_name),
    Rule("<month>", read.by_month, check.is_a_lone_name),
    Rule(f"{_SHIFT} <weekday>", read.weekday, check.is_a_lone_name),
    Rule(f"<weekday> {_SHIFT_AFTER}", read.weekday, check.is_a_lone_name),
    Rule("<weekday>", read.weekday, check.is_a_lone_name),
    Rule("<named_day>", read.named_day, check.has_no_article),
    Rule(f"{_SHIFT} <:fiscal>? <period>", read.shifted_period, check.is_a_calendar_period),
    Rule(f"<period> {_SHIFT_AFTER}", read.shifted_period, check.is_a_calendar_period),
    Rule(
        "<:part> <:of|preposition>? <:article>? <period>",
        read.current_period,
        check.is_a_long_period,
    ),
    Rule("<period> <:hyphen|possessive>? <:end>", read.current_period, check.is_a_long_period),
    Rule("<:article> <:fiscal|whole> <period>", read.current_period, check.is_a_long_period),
    Rule("<:article> <:latest>? <period:quarter>", read.current_period, check.is_a_calendar_period),
    Rule(
        "(?<= <:year> <:hyphen> ) <short>", read.last_of_two_years, check.is_the_last_of_two_years
    ),
    Rule("<year> <:hyphen> <month:month_number>", read.by_month, check.stands_alone),
    Rule("<month:month_number> <:slash> <year>", read.by_month, check.stands_alone),
    Rule("<year:year|spelt_year>", read.whole_year, check.is_a_year),
)
