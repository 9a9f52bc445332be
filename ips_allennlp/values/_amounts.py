"""The ways of writing money, percentages, durations and quantities, and how each is read."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from ips_allennlp.core.values import DURATION, MONEY, PERCENT, QUANTITY
from ips_allennlp.propositions.features import PLURAL
from ips_allennlp.values._numbers import YEAR
from ips_allennlp.values._patterns import Found, Rule

# The words between a number and the noun that it counts, as in "300 more skilled jobs".
_MOST_MODIFIERS = 3
# As in "12,- Euro".
_NO_CENTS = "<:comma> <:hyphen>+"


class Amount(NamedTuple):
    kind: str
    unit: str | None
    value: Decimal | None
    upper: Decimal | None
    bound: str | None
    # The token of the noun that is counted, which lies past the match.
    noun: int | None = None


def _amount(found: Found, kind: str, unit: str | None, factor: Decimal = Decimal(1)) -> Amount:
    value, upper = _number(found, "low"), _number(found, "high")
    own, shared = (found.meaning(f"{end}_times", "multiplier") for end in ("low", "high"))
    if value is not None and upper is not None and own is None and shared and value < upper:
        # In "5 to 7 million" both are millions.
        own = shared
    if _is_unsure(found):
        value = upper = None
    if value is not None:
        value *= (
            Decimal(own or 1) * factor * (-1 if "negative" in found or is_negative(found) else 1)
        )
    if upper is not None:
        upper *= Decimal(shared or 1) * factor
    bound = found.meaning("bound")
    return Amount(
        kind, unit or None, None if "high" in found and upper is None else value, upper, bound
    )


def _is_unsure(found: Found) -> bool:
    """As in "several thousand", or where the number is the last part of a time or a fraction."""
    before, own = found.beside(-1), found["low"].classes
    if "multiplier" in own:
        # The number before it may be one that we cannot read.
        is_counted = bool(before.text) and found.tree.upos[before.last] == "NUM"
        return is_counted or "plural" in own or bool({"vague", "quarter"} & before.classes.keys())
    links = {"slash", "colon", *["of"] * ("one" in own and "low_times" in found)}
    return bool(links & before.classes.keys()) and found.beside(-2).number is not None


def _number(found: Found, end: str) -> Decimal | None:
    if end not in found:
        return None
    number = found.number(end) if found[end].number else Decimal(found.meaning(end, "one") or 1)
    if number is not None and f"{end}_over" in found:
        number += Decimal(found.whole(f"{end}_over")) / found.whole(f"{end}_under")
    is_last = end == "high" or "high" not in found
    has_a_half = f"{end}_half" in found or f"{end}_more" in found or (is_last and "half" in found)
    return number + Decimal("0.5") if number is not None and has_a_half else number


def is_negative(found: Found) -> bool:
    """A dash is a sign where it has a space before it and none after."""
    tree, sign, first = found.tree, found.beside(-1), found.atoms[0]
    if "minus" not in sign.classes or sign.text.isalpha():
        return "minus" in sign.classes
    is_on_the_number = sign.first == first.first or tree.is_glued(first.first)
    return is_on_the_number and not sign.start and not tree.is_glued(sign.first)


def _money(found: Found) -> Amount:
    codes = [found.meaning(name, "currency") for name in ("after", "currency") if name in found]
    if "fraction" in found:
        return _amount(found, MONEY, [*codes, found.meaning("fraction")][0], Decimal("0.01"))
    return _amount(found, MONEY, codes[0])


def _percent(found: Found) -> Amount:
    return _amount(found, PERCENT, "%")


def _duration(found: Found) -> Amount:
    return _amount(found, DURATION, found.meaning("period"))


def _measure(found: Found) -> Amount:
    return _amount(found, QUANTITY, found.meaning("measure"))


def _count(found: Found) -> Amount:
    noun = _counted_noun(found)
    return _amount(found, QUANTITY, found.tree.lemmas[noun or 0])._replace(noun=noun)


def _counted_noun(found: Found) -> int | None:
    """The noun after a number, which the number hangs from or, as in "millions de", over."""
    tree, first, last = found.tree, found.atoms[0].first, found.atoms[-1].last
    own = range(first, last + 1)
    for noun in range(last + 1, min(tree.size, last + 2 + _MOST_MODIFIERS)):
        is_counted = any(tree.heads[one] == noun and tree.relations[one] == "nummod" for one in own)
        # A multiplier may be parsed as a noun itself.
        is_linked = "low_times" in found and (tree.heads[noun] == last or tree.heads[last] == noun)
        if tree.upos[noun] == "NOUN" and (is_counted or is_linked):
            return noun
    return None


def _is_a_time_of_day(found: Found) -> bool:
    """Many languages tell the time in hours."""
    after = found["period"] if "period" in found else found.beside(1)
    is_in_hours = after.classes.get("period") == "hour" and (found.number("low") or 0) <= 24
    if "colon" in found.beside(-1).classes and found.beside(-2).number is not None:
        return found.tree.is_glued(found.atoms[0].first)
    return "clock" in after.classes or (is_in_hours and "at_the_hour" in found.beside(-1).classes)


def _is_a_count(found: Found) -> bool:
    number, noun = found["low"].number, _counted_noun(found)
    if noun is None or found.beside(1).first == found.atoms[-1].last or _is_a_time_of_day(found):
        return False
    if "low_times" in found:
        return True
    if any(one.first == noun and one.number for one in (found.beside(1), found.beside(2))):
        # "Two thirds" is a fraction.
        return False
    # "The 1998 elections" are no 1,998 elections, and "un" and "ein" are mostly articles.
    is_a_year = number is not None and number.shape == YEAR and "bound" not in found
    is_round = (
        is_a_year
        and int(found["low"].text) % 100 == 0
        and "article" not in found.beside(-1).classes
    )
    return "one" not in found["low"].classes and (not is_a_year or is_round)


def _is_a_range(found: Found) -> bool:
    """ "And" makes one only after "between", and "from 5 to 7" tells of a change."""
    if "link" not in found:
        return True
    before = found.beside(-1).classes
    if "one" in found["high"].classes and "high_times" not in found:
        # The "a" of "a $30-a-share bid" is no number.
        return False
    if "and" in found["link"].classes and "range" not in found["link"].classes:
        return "between" in before
    low, high = found.number("low"), found.number("high")
    is_a_year = found["low"].number is not None and found["low"].number.shape == YEAR
    tree, word = found.tree, found.atoms[0].first - 1
    is_moved = word >= 0 and tree.upos[word] == "VERB" and tree.lemmas[word] in tree.lexicon.moving
    # With its unit at both ends, each is an amount of its own.
    has_two_ends = "low_unit" in found and "hyphen" not in found["link"].classes
    is_a_change = has_two_ends and (is_moved or "from" in before or "change" in before)
    return not is_a_change and not is_a_year and (low or 0) != (high or 0)


def _is_money(found: Found) -> bool:
    """Capitals tell a currency's code from a word. Pounds may be a weight, unless in millions."""
    atom = found["currency" if "currency" in found else "fraction"]
    token = found.tree.sentence.tokens[atom.first]
    if "in_capitals" in atom.classes and not token[atom.start : atom.end].isupper():
        return False
    if "measure" in atom.classes and ("low_times" not in found or "of" in found.beside(1).classes):
        return False
    codes = {found.meaning(name, "currency") for name in ("currency", "first_code")} - {None}
    return _is_a_range(found) and _has_a_number(found) and len(codes) < 2


def _has_a_number(found: Found) -> bool:
    return found["low"].number is not None or "low_times" in found


def _is_counted_from(found: Found) -> bool:
    """As in "a week from Friday", but not in "twice a week from Friday"."""
    word = found.atoms[0].first - 1
    follows_an_amount = word >= 0 and found.tree.upos[word] in ("NUM", "NOUN", "ADV", "SYM")
    return "counting" in found.beside(1).classes and not follows_an_amount


def _is_a_duration(found: Found) -> bool:
    """ "Twice a year" and "$5 an hour" give rates."""
    if found["low"].number is None and "quarter" in found["period"].classes:
        return False
    is_a_rate = (
        found["low"].number is None
        and found.meaning("low", "one") == "1"
        and "half" not in found
        and not _is_counted_from(found)
        and "bound" not in found
        and "lasting" not in found.beside(-1).classes
    )
    return (
        _is_a_range(found)
        and not is_a_rate
        and not _is_a_time_of_day(found)
        and "age" not in found.beside(1).classes | found.beside(2).classes
    )


def _number_pattern(end: str) -> str:
    """A half may stand before the multiplier, or after it. A contract repeats it in digits."""
    fraction = f"<{end}_over:month_number> <:slash> <{end}_under:day> (?! <:joint> <:number> )"
    rest = f"<{end}_half:half> | {fraction} | <:opening> <:number> <:closing>"
    times = f"<:hyphen>? <{end}_times:multiplier> <{end}_more:half>?"
    return f"<{end}:number|one> (?: {rest} )? (?: {times} )?"


def _rules(
    before: str, after: str, read: Callable[[Found], Amount], holds: Callable[[Found], bool]
) -> list[Rule]:
    """For a range, whose unit may stand at both ends, and then for one number."""
    low, high = _number_pattern("low"), _number_pattern("high")
    first_after = _unnamed(after).replace("<:currency>", "<first_code:currency>")
    second_before = _unnamed(before)
    link = f"(?P<low_unit> {first_after} )? <link:range|and> (?: {second_before} )?"
    return [
        Rule(f"<bound>? {before} {low} {link} {high} {after}", read, holds),
        Rule(f"<bound>? {before} {low} {after}", read, holds),
    ]


def _unnamed(pattern: str) -> str:
    return re.sub(r"<(?:\w*:)?", "<:", pattern)


def _is_measured(found: Found) -> bool:
    return _is_a_range(found) and _has_a_number(found)


def _is_a_measure(found: Found) -> bool:
    """The letter in "5m users" stands for millions, but not in "two 5m poles"."""
    tree, after = found.tree, found["measure"].last + 1
    is_counted = after < tree.size and PLURAL in tree.features[after] and tree.upos[after] == "NOUN"
    is_a_size = "multiplier" not in found["measure"].classes or found.beside(-1).number is not None
    return _is_measured(found) and (is_a_size or not is_counted)


AMOUNTS = (
    *_rules("<currency:sign> <negative:hyphen>?", "<after:code>?", _money, _is_money),
    *_rules("", "<:hyphen>? <percent>", _percent, _is_measured),
    *_rules("", f"(?: <:of|hyphen> | {_NO_CENTS} )? <currency> <fraction>?", _money, _is_money),
    *_rules("", "<:hyphen>? <fraction>", _money, _is_money),
    *_rules("", "<:hyphen>? <period> <half>?", _duration, _is_a_duration),
    *_rules("", "<:of|hyphen>? <measure>", _measure, _is_a_measure),
    *_rules("", "", _count, lambda found: _is_a_range(found) and _is_a_count(found)),
)
