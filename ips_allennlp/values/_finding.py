"""Finds the values of a document's sentences, and reads each in the light of those before it."""

import re
from collections.abc import Container, Iterable
from datetime import date
from decimal import Decimal
from functools import cache

from ips_allennlp.core.graph import Sentence
from ips_allennlp.core.values import DATE, DURATION, Value
from ips_allennlp.propositions import Tree
from ips_allennlp.values._amounts import AMOUNTS, Amount, is_negative
from ips_allennlp.values._atoms import Atom, atoms_of, may_hold_a_value
from ips_allennlp.values._calendar import UNITS, Calendar, Period
from ips_allennlp.values._dates import OTHER_DATES, PLAIN_DATES
from ips_allennlp.values._patterns import Found, Matcher, Told
from ips_allennlp.values._vocabulary import vocabulary_of

_IN_DIGITS = re.compile(r"(?<![\d./-])(\d\d?)([./-])(\d\d?)\2(?:\d\d){1,2}(?![./-]?\d)")
_YEAR = re.compile(r"(?<![\w.,$])(?:1\d|20)\d\d(?![\w%]|[.,]\d)")
_AMOUNTS = frozenset(AMOUNTS)
# The words that may stand before a date which opens its sentence, as in "In early 1952".
_OPENING = 2


@cache
def _matcher(language: str) -> Matcher:
    return Matcher((*PLAIN_DATES, *AMOUNTS, *OTHER_DATES), vocabulary_of(language))


class ValueFinder:
    """Takes one document's sentences in order. Its date is that of each sentence's block."""

    def __init__(self) -> None:
        self._calendar = Calendar()

    def foresee(self, sentences: Iterable[Sentence], language: str) -> None:
        """What comes later bears on a date too: 25/12/2024 settles an earlier 03/04/2025."""
        calendar, vocabulary = self._calendar, vocabulary_of(language)
        for sentence in sentences:
            text = sentence.readable_text or " ".join(sentence.tokens)
            for match in _IN_DIGITS.finditer(text):
                first, second = int(match[1]), int(match[3])
                if min(first, second) <= 12 < max(first, second) <= 31:
                    calendar.day_comes_first.add(first > 12)
            this_year = (sentence.block.date or "9999")[:4]
            calendar.earlier_years.update(one for one in _YEAR.findall(text) if one < this_year)
            words = [token.lower() for token in sentence.tokens]
            calendar.near_days += len(vocabulary.near_days.intersection(words))
            calendar.speaks_of_money |= not vocabulary.money.isdisjoint(words)

    def __call__(self, tree: Tree, plans: Container[int] = ()) -> tuple[Value, ...]:
        """`plans` are the verbs of what is planned or required, whose dates lie ahead."""
        language = tree.language
        self._calendar.sentence += 1
        if "NUM" not in tree.upos and not any(
            may_hold_a_value(one, language) for one in tree.words
        ):
            return ()
        written = tree.sentence.block.date
        self._calendar.today = Period(date.fromisoformat(written[:10])) if written else None
        matches = _matcher(language)(atoms_of(tree, vocabulary_of(language)), Told(tree, plans))
        values: list[Value] = []
        for before, found in zip([None, *matches], matches, strict=False):
            if found.rule in _AMOUNTS:
                values.append(_amount(found, found.rule.read(found)))
            elif before is not None and (link := _link(before, values[-1], found)):
                values[-1] = self._date(found, [*before.atoms, *found.atoms], values[-1], link)
            else:
                values.append(self._date(found, found.atoms))
        return tuple(values)

    def _date(
        self, found: Found, atoms: list[Atom], duration: Value | None = None, direction: int = 0
    ) -> Value:
        try:
            period = found.rule.read(found, self._calendar)
            if period is not None and duration is not None:
                period = period.counted_on(direction * int(duration.value or 0), duration.unit)
        except (ValueError, OverflowError):
            # The calendar has no such day.
            period = None
        if period is not None:
            self._calendar.note(period, opens_its_sentence=atoms[0].first <= _OPENING)
        return _value(found.tree, atoms, DATE, period and str(period))


def _link(before: Found, value: Value, found: Found) -> int:
    """The direction in which a duration counts from a date, as in "two days after Friday"."""
    is_exact = isinstance(value.value, int) and not (value.upper or value.bound)
    if value.kind != DURATION or value.unit not in UNITS or not is_exact:
        return 0
    is_next = found.start - before.end == 1 + ("article" in found.beside(-1).classes)
    # "For three days from Monday" says how long, and when that begins.
    is_next = is_next and "lasting" not in before.beside(-1).classes
    is_next = is_next and not {"range", "until"} & found.beside(1).classes.keys()
    return int(before.beside(1).classes.get("counting", 0)) if is_next else 0


def _amount(found: Found, amount: Amount) -> Value:
    atoms, noun = found.atoms, amount.noun
    if noun is not None:
        atoms.append(Atom("", {}, None, 0, len(found.tree.words[noun]), noun, noun))
    if is_negative(found):
        atoms.insert(0, found.beside(-1))
    numbers = _plain(amount.value), amount.unit, _plain(amount.upper), amount.bound
    return _value(found.tree, atoms, amount.kind, *numbers)


def _plain(number: Decimal | None) -> int | float | None:
    if number is None:
        return None
    return int(number) if number == int(number) else float(number)


def _value(
    tree: Tree,
    atoms: list[Atom],
    kind: str,
    value: str | int | float | None,
    unit: str | None = None,
    upper: int | float | None = None,
    bound: str | None = None,
) -> Value:
    first, last = atoms[0], atoms[-1]
    start, end = first.first, last.last + 1
    text, (start_char, end_char) = tree.text(start, end), tree.characters(start, end)
    # Its own part of a token such as "1914–1918", where the document has just those letters.
    before, after = first.start, len(tree.words[last.last]) - last.end
    if (before or after) and start_char is not None and end_char == start_char + len(text):
        text = text[before : len(text) - after]
        start_char, end_char = start_char + before, start_char + before + len(text)
    return Value(kind, value, unit, text, start, end, start_char, end_char, upper, bound)
