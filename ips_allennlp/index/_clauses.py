"""The number of the clause that each sentence of a contract, a law or a list stands in."""

import re
from typing import NamedTuple

from ips_allennlp.core.blocks import HEADING
from ips_allennlp.core.graph import Sentence

_NUMBER = r"\d{1,3}(?:\.\d{1,3})*"
_LABEL = re.compile(
    rf"(?:(?:section|clause|article|artikel|art\.|§)\s*(?P<named>{_NUMBER})\s*(?:[.:–—-]|$)"
    rf"|(?P<number>{_NUMBER}(?=[.)]\s|[.)]$)|\d{{1,3}}(?:\.\d{{1,3}})+(?=\s+(?-i:[^\Wa-z\d])))"
    r"|\(?(?P<letter>[a-z]|[ivx]{2,5})\)\s|(?-i:(?P<dotted>[a-z]|[ivx]{2,5})\.\s))",
    re.IGNORECASE,
)
_BULLETS = "-*+•· "
_ROMAN = re.compile(r"[ivx]+")


class _Level(NamedTuple):
    indent: int
    # 0 for a number, 1 for a letter, and 2 for a Roman numeral under a letter.
    rank: int
    label: str


class Clauses:
    """Takes one document's sentences in order. A label opens a block, as in "4.2" or "(a)"."""

    def __init__(self) -> None:
        self._levels: list[_Level] = []
        self._block = -1

    def __call__(self, sentence: Sentence, before: str) -> str | None:
        """`before` is the end of the document's text up to the sentence."""
        block = sentence.block
        if block.start != self._block:
            self._block, margin = block.start, before.rpartition("\n")[2]
            if found := _LABEL.match((sentence.readable_text or "").lstrip(_BULLETS)):
                self._open(found, 0 if margin.strip() else len(margin.expandtabs(4)))
            elif block.kind == HEADING:
                self._levels.clear()
        return self._levels[-1].label if self._levels else None

    def _open(self, found: re.Match[str], indent: int) -> None:
        number, letter = found["named"] or found["number"], found["letter"] or found["dotted"]
        rank = 0 if number else 1 + self._is_roman(letter.lower())
        levels = self._levels = [one for one in self._levels if one[:2] < (indent, rank)]
        above = levels[-1].label if levels else ""
        if number:
            # Markdown numbers a nested list from 1, where print has "4.1".
            label = f"{above}.{number}" if above and "." not in number else number
        else:
            label = f"{above}({letter})"
        levels.append(_Level(indent, rank, label))

    def _is_roman(self, letter: str) -> bool:
        """The "(i)" after "(h)" is a letter."""
        letters = [one.label for one in self._levels if one.rank == 1]
        follows = bool(letters) and letters[-1].endswith(f"({chr(ord(letter[0]) - 1)})")
        return bool(letters and _ROMAN.fullmatch(letter)) and not (follows and len(letter) == 1)
