"""The glossary's table: for each scheme, its names and what they mean."""

import csv
from functools import cache
from pathlib import Path
from typing import NamedTuple

_TITLES = {
    "task": "task",
    "term": "term",
    "status": "status of a proposition",
    "srl": "PropBank role, in srl",
    "ud": "Universal Dependencies relation, in syntax and enhanced",
    "dm": "label in dm",
    "dm-frame": "frame in dm",
    "pas": "label in pas",
    "psd": "label in psd",
    "conll": "CoNLL 2008 and 2009 relation, in syntax",
    "upos": "universal part-of-speech tag",
    "sense": "PropBank sense",
}


class Entry(NamedTuple):
    """In `example`, asterisks enclose the words that would have the label.

    `parts` are a sense's roles or a task's labels, each with its meaning.
    """

    scheme: str
    name: str
    meaning: str
    example: str = ""
    parts: tuple[tuple[str, str], ...] = ()

    @property
    def title(self) -> str:
        return _TITLES[self.scheme]


@cache
def table() -> dict[str, dict[str, Entry]]:
    schemes: dict[str, dict[str, Entry]] = {}
    with open(Path(__file__).parent / "data" / "terms.tsv", encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, restval="", delimiter="\t", quoting=csv.QUOTE_NONE):
            entry = Entry(row["scheme"], row["name"], row["meaning"], row["example"])
            schemes.setdefault(entry.scheme, {})[entry.name] = entry
    return schemes
