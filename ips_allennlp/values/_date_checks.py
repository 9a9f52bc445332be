"""Whether words that have a date's form are one, by the words around them and by the parse."""

from collections.abc import Callable

from ips_allennlp.values._calendar import DAY, FUTURE, MONTH, PAST, UNITS, YEAR
from ips_allennlp.values._date_readings import shift_of, tense_of
from ips_allennlp.values._numbers import YEAR as YEAR_SHAPE
from ips_allennlp.values._patterns import Found

_BEFORE_A_DATE = ("preposition", "part", "range", "and", "of", "limit")


def _is_glued(found: Found, step: int) -> bool:
    """Whether no space parts it from the atom just before it, or just after it."""
    one, other = (
        (found.beside(-1), found.atoms[0]) if step < 0 else (found.atoms[-1], found.beside(1))
    )
    has_both = bool(one.text and other.text)
    return has_both and (one.last == other.first or found.tree.is_glued(other.first))


def stands_alone(found: Found) -> bool:
    """A version, a telephone number or a code may hold what looks like a date."""
    return not any(
        _is_glued(found, step) and (near.number or ("joint" in near.classes and far.number))
        for step in (-1, 1)
        for near, far in [(found.beside(step), found.beside(2 * step))]
    )


def is_in_digits(found: Found) -> bool:
    """In English, 1.2.10 is a version."""
    has_short_dots = found["one"].text == "." and "year" not in found
    is_a_version = has_short_dots and "decimal_comma" not in found.traits
    return stands_alone(found) and found["one"].text == found["other"].text and not is_a_version


def is_a_month(found: Found) -> bool:
    """Beside a number it is one unless it is a verb, as "may" and "march" can be."""
    tree, word = found.tree, found["month"].first
    return tree.upos[word] not in ("VERB", "AUX") or tree.sentence.tokens[word][0].isupper()


def _is_repeated(found: Found) -> bool:
    """Neither "every Friday" nor "the first Friday of each month" is any one day."""
    is_of_each = "of" in found.beside(1).classes and "each" in found.beside(2).classes
    return is_of_each or "each" in found.beside(-1).classes


def _is_in_a_longer_name(found: Found, word: int) -> bool:
    """As in the name of a newspaper or a feast."""
    tree = found.tree
    if tree.heads[word] == word + 1 and tree.upos[word + 1] == "PROPN":
        return tree.relations[word] == "compound" and not found.beside(1).classes
    before = [one for one in tree.dependents(word, "amod", "compound") if one == word - 1]
    is_plain = "shift" in found or found.beside(-1).classes
    return bool(before) and not is_plain and tree.sentence.tokens[word - 1].istitle()


def is_a_lone_name(found: Found) -> bool:
    """Many months, and some weekdays, are also words or parts of names."""
    name = "month" if "month" in found else "weekday"
    tree, word = found.tree, found[name].first
    if "short_name" in found[name].classes or tree.upos[word] in ("VERB", "AUX", "NUM"):
        return False
    if _is_repeated(found) or (name == "weekday" and _is_in_a_longer_name(found, word)):
        return False
    if "also_a_word" not in found[name].classes:
        return True
    if "capital_months" in found.traits and tree.sentence.tokens[word].islower():
        return False
    if "shift" in found:
        return True
    is_in_a_name = tree.relations[word] == "flat" or tree.dependents(word, "flat")
    return not is_in_a_name and not found.beside(-1).classes.keys().isdisjoint(_BEFORE_A_DATE)


def is_a_year(found: Found) -> bool:
    tree, word, before = found.tree, found["year"].first, found.beside(-1)
    if any(_is_glued(found, step) and found.beside(step).text.isalnum() for step in (-1, 1)):
        return False
    if "era" in found.beside(1).classes or "label" in before.classes:
        return False
    # A telephone number has groups of digits.
    is_grouped = any(len(one.text) == 3 and one.text.isdigit() for one in (before, found.beside(1)))
    if is_grouped and not before.classes:
        return False
    is_in_a_code = _is_glued(found, -1) and "joint" in before.classes
    if is_in_a_code and (first := found.beside(-2).number) and first.shape != YEAR_SHAPE:
        return False
    # A number that hangs from the name before it says which one, as in "Room 1914".
    is_a_label = tree.heads[word] == word - 1 and tree.upos[word - 1] == "PROPN"
    return not (is_a_label and not before.classes and before.last < word)


def is_the_last_of_two_years(found: Found) -> bool:
    first = found.beside(-2)
    is_later = found.whole("short") > int(first.text) % 100 and len(found["short"].text) == 2
    return is_later and _is_glued(found, -1) and not found.beside(1).classes.get("joint")


def is_of(unit: str) -> Callable[[Found], bool]:
    return lambda found: found.meaning("period") == unit


def is_a_quarter(found: Found) -> bool:
    return found.whole("number") <= 4


def opens_a_range_of_days(found: Found) -> bool:
    return is_a_month(found) and "month" not in found.beside(-1).classes


def opens_a_range_of_months(found: Found) -> bool:
    has_a_day = any(one.number for one in (found.beside(-1), found.beside(-2)))
    return is_a_month(found) and not has_a_day


def ends_in_a_year(found: Found) -> bool:
    """In "in May 45 people died", the number is no year."""
    return is_a_month(found) and not found.beside(1).text.isalnum() and stands_alone(found)


def ends_in_a_day(found: Found) -> bool:
    """In "on Tuesday the first ship left", the number is no day."""
    tree, word = found.tree, found["day"].last
    is_a_day = found.whole("day") <= 31 and found.meaning("period") in (DAY, None)
    return is_a_day and not (
        tree.heads[word] > word and tree.relations[word] in ("amod", "nummod", "compound", "nsubj")
    )


def is_a_numbered_month(found: Found) -> bool:
    is_of_a_year = "period" not in found or found.meaning("period") == YEAR
    is_a_month = found.meaning("month_word", "period") == MONTH and found.whole("number") <= 12
    return is_of_a_year and is_a_month and "plural" not in found["month_word"].classes


def is_a_holiday(found: Found) -> bool:
    """Easter Island is none."""
    tree, word = found.tree, found["holiday"].last
    return not (tree.upos[word + 1 : word + 2] == ("PROPN",) and not found.beside(1).classes)


def has_no_article(found: Found) -> bool:
    """With one, the word for tomorrow is often that for the morning."""
    return "article" not in found.beside(-1).classes


def is_a_long_period(found: Found) -> bool:
    """ "At the end of the day" is an idiom."""
    return is_a_calendar_period(found) and found.meaning("period") != DAY


def is_a_calendar_period(found: Found) -> bool:
    """ "The last year of the war" and "in the past year" name no year of the calendar."""
    if found.meaning("period") not in UNITS or "plural" in found["period"].classes:
        return False
    is_past = "shift" in found and shift_of(found) < 0 and "from_then" not in found["shift"].classes
    has_article = "article" in found.beside(-1).classes and "bare_last" in found.traits
    is_of_something = "of" in found.beside(1).classes and "bare_last" in found.traits
    return not ((is_past and has_article) or is_of_something)


def is_counted(found: Found) -> bool:
    is_before_a_thing = "after" in found and found.tree.relations[found["after"].first] == "case"
    return found.meaning("period") in UNITS and not is_before_a_thing


def is_to_come(found: Found) -> bool:
    """Else "in two days" says how long something took."""
    if found.meaning("period") not in UNITS:
        return False
    tense = tense_of(found)
    return tense == FUTURE or (tense > PAST and "only_ahead" in found["within"].classes)
