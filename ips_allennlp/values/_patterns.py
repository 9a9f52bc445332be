"""Patterns over a sentence's atoms.

Each atom is two letters of a line, one for its classes and one for its shape as a number, so a
pattern is a regular expression. In it `<month>` is an atom of that class or shape, `<a:month|day>`
is one of either under the name `a`, and `<:month>` is one without a name.
"""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from ips_allennlp.propositions import Tree
from ips_allennlp.values import _numbers as numbers
from ips_allennlp.values._atoms import Atom
from ips_allennlp.values._vocabulary import Vocabulary, vocabulary_of

_SHORT = numbers.MONTH_SIZED + numbers.DAY_SIZED + numbers.TWO_DIGITS
_DIGITS = _SHORT + numbers.YEAR + numbers.DOTTED_YEAR + numbers.DIGITS
_SHAPES = {
    "month_number": numbers.MONTH_SIZED,
    "day": numbers.MONTH_SIZED + numbers.DAY_SIZED,
    "short": _SHORT,
    "two_digits": numbers.TWO_DIGITS,
    "year": numbers.YEAR,
    "dotted_year": numbers.DOTTED_YEAR,
    "ordinal": numbers.ORDINAL,
    "spelt_day": numbers.SPELT_DAY,
    "spelt_year": numbers.SPELT_YEAR,
    "number": _DIGITS + numbers.SPELT_DAY + numbers.SPELT_YEAR + numbers.SPELT,
}
_SLOT = re.compile(r"(?<![?P])<(?:(\w*):)?([\w|]+)>")
_FIRST_LETTER, _TAKEN = 0x100, "##"
_ANY_CLASSES = "[\u0100-\u0fff]"


class Told(NamedTuple):
    """A sentence's tree, and the verbs of what it says is planned or required."""

    tree: Tree
    plans: Container[int]


class Found:
    """A pattern's match. It is indexed by the names of its atoms."""

    def __init__(self, rule: "Rule", match: re.Match[str], atoms: list[Atom], told: Told) -> None:
        self.rule, self._match, self._atoms = rule, match, atoms
        self.tree, self.plans = told
        self.start, self.end = match.start() // 2, match.end() // 2

    def __contains__(self, name: str) -> bool:
        return name in self._match.re.groupindex and self._match.start(name) >= 0

    def __getitem__(self, name: str) -> Atom:
        return self._atoms[self._match.start(name) // 2]

    @property
    def atoms(self) -> list[Atom]:
        return self._atoms[self.start : self.end]

    @property
    def traits(self) -> set[str]:
        """Those of its language."""
        return vocabulary_of(self.tree.language).traits

    def beside(self, step: int) -> Atom:
        """The atom that far after it, or before it. Past the sentence's ends, an empty one."""
        place = self.end - 1 + step if step > 0 else self.start + step
        return self._atoms[place] if 0 <= place < len(self._atoms) else Atom("", {}, None, 0, 0)

    def meaning(self, name: str, of_class: str | None = None) -> str | None:
        return self[name].classes.get(of_class or name) if name in self else None

    def number(self, name: str) -> Decimal | None:
        number = self[name].number if name in self else None
        return None if number is None else number.value

    def whole(self, name: str) -> int:
        return int(self.number(name) or 0)


class Rule(NamedTuple):
    """`read` gives the value of a match, and `holds` says whether a match is one at all."""

    pattern: str
    read: Callable[..., Any]
    holds: Callable[[Found], bool] | None = None


class Matcher:
    """Tries the rules in their order, and gives no atom to two of them."""

    def __init__(self, rules: Sequence[Rule], vocabulary: Vocabulary) -> None:
        sets = dict.fromkeys([(), *map(tuple, vocabulary.phrases.values())])
        self._letters = {own: chr(_FIRST_LETTER + place) for place, own in enumerate(sets)}
        self._rules = [
            (rule, re.compile(_SLOT.sub(self._slot, rule.pattern), re.VERBOSE)) for rule in rules
        ]

    def _slot(self, slot: re.Match[str]) -> str:
        names = slot[2].split("|")
        letters = "".join(one for own, one in self._letters.items() if set(names) & set(own))
        shapes = "".join(_SHAPES.get(name, "") for name in names)
        ways = [f"[{letters}]."] * bool(letters) + [f"{_ANY_CLASSES}[{shapes}]"] * bool(shapes)
        body = f"{_ANY_CLASSES}." if names == ["any"] else "|".join(ways) or "(?!)"
        name = names[0] if slot[1] is None else slot[1]
        return f"(?P<{name}>{body})" if name else f"(?:{body})"

    def __call__(self, atoms: list[Atom], told: Told) -> list[Found]:
        return sorted(self._matches(atoms, told), key=lambda found: found.start)

    def _matches(self, atoms: list[Atom], told: Told) -> Iterator[Found]:
        letters = self._letters
        line = "".join(
            [
                letters[tuple(one.classes)]
                + (one.number.shape if one.number else numbers.NO_NUMBER)
                for one in atoms
            ]
        )
        for rule, pattern in self._rules:
            match = pattern.search(line)
            while match:
                found, (start, end) = Found(rule, match, atoms, told), match.span()
                if rule.holds is None or rule.holds(found):
                    line = line[:start] + _TAKEN * len(found.atoms) + line[end:]
                    yield found
                match = pattern.search(line, start + 2)
