"""The words that values are written with, from each language's `values.tsv`."""

import re
from collections.abc import Iterable
from functools import cache

from ips_allennlp.languages.tables import FOLDER, rows_of

# A word's classes, each with what the word stands for in it.
Classes = dict[str, str]

# A day, a month and a year with dots between them are five pieces, and any other number is one.
PIECE = re.compile(
    r"\d{1,2}(?=\.\d{1,2}\.(?:\d\d){1,2}(?!\d))|(?<=\d\.)\d{1,2}(?=\.(?:\d\d){1,2}(?!\d))"
    r"|(?:(?<![\w.])\.)?\d+(?:[.,'\xa0\u202f]\d+)*|[^\W\d_]+|\S"
)
# A sentence without a number has no value unless it has a word of one of these classes.
_ANCHORS = ("month", "weekday", "period", "named_day", "holiday", "multiplier")


class Vocabulary:
    """`phrases` has the classes of each word or phrase, by its pieces in lower case."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.phrases: dict[tuple[str, ...], Classes] = {}
        self.traits: set[str] = set()
        own = FOLDER / language / "values.tsv"
        self.has_words = own.is_file()
        for path in (FOLDER / "universal" / "values.tsv", *[own] * self.has_words):
            for name, meaning, words in rows_of(path):
                if name == "traits":
                    self.traits.update(words)
                    continue
                for word in words:
                    pieces = tuple(PIECE.findall(word))
                    self.phrases.setdefault(pieces, {})[name] = meaning
        # For the first piece of any phrase, the most pieces that one of those has.
        self.longest: dict[str, int] = {}
        for first, *rest in self.phrases:
            self.longest[first] = max(self.longest.get(first, 0), 1 + len(rest))
        self.anchors = {max(pieces, key=len) for pieces in self._of(*_ANCHORS)}
        self.near_days, self.money = (
            {pieces[0] for pieces in self._of(*own) - self._of("short_name") if len(pieces) == 1}
            for own in (("weekday", "named_day"), ("currency",))
        )

    def _of(self, *classes: str) -> set[tuple[str, ...]]:
        return {one for one, own in self.phrases.items() if not own.keys().isdisjoint(classes)}


@cache
def vocabulary_of(language: str) -> Vocabulary:
    return Vocabulary(language)


def is_in_the_calendar(words: Iterable[str], language: str) -> bool:
    """Whether words in lower case are only numbers, or a month or weekday as in "last July"."""
    text = " ".join(word for word in words if not word[0].isdigit()).replace("days", "day")
    phrases = vocabulary_of(language).phrases
    classes = [phrases.get((one,), {}) for one in PIECE.findall(text) if one.isalpha()]
    is_named = any("month" in own or "weekday" in own for own in classes)
    return all(classes) and (is_named or not classes)
