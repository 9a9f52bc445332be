"""The words that values are written with, from each language's `values.tsv`."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from ips_allennlp import languages

# A word's classes, each with what the word stands for in it.
Classes = dict[str, str]

_FOLDER = Path(languages.__file__).parent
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
        own = _FOLDER / language / "values.tsv"
        self.has_words = own.is_file()
        for path in (_FOLDER / "universal" / "values.tsv", *[own] * self.has_words):
            for name, meaning, words in _rows(path):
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


def _rows(path: Path) -> Iterator[tuple[str, str, list[str]]]:
    """A line has classes, a tab, and entries such as `1=january,jan`. Meanings may be left out."""
    for line in path.read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            names, entries = line.split("\t")
            for entry in entries.split():
                meaning, _, words = entry.rpartition("=")
                # A comma that stands alone is a word.
                own = words.split(",") if names != "traits" and words != "," else [words]
                for name in names.split():
                    yield name, meaning.replace("_", " "), [word.replace("~", " ") for word in own]


@cache
def vocabulary_of(language: str) -> Vocabulary:
    return Vocabulary(language)
