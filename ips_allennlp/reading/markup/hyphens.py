"""Words that a line's end has broken."""

import re
from collections.abc import Iterator
from functools import cached_property

from ips_allennlp.reading.markup._shown import Piece, Shown, edited
from ips_allennlp.text import ENGLISH, writing_of

SOFT_HYPHEN = "\xad"
_BROKEN = re.compile(r"[-\u2010\xad][ \t]*(?:\r\n?|\n)[ \t]*(\w+)(\S*)( ?)")
_FIRST_HALF = re.compile(r"\w+\Z")
_LONGEST_HALF = 40
# These make new words, most often with a hyphen.
_PREFIXES = frozenset("anti co mid multi non post pre re semi".split())
# After these the hyphen stands for a word that is still to come: "pre- and post-war".
_BETWEEN_HALVES = frozenset("and or to und oder bis en of et ou".split())


class Spelling:
    """Tells a word's own hyphen from a printer's, by the rest of `text` and by the lexicon."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _words(self) -> frozenset[str]:
        whole = _BROKEN.sub("_", self._text.lower())
        pairs = re.findall(r"\b(?=(\w+-\w+))", whole)
        return frozenset(re.findall(r"\w+", whole) + pairs)

    def between(self, before: str, hyphen: str, after: str) -> str | None:
        """What joins the text around a hyphen and its line end. None if they are two words."""
        ending, opening = _FIRST_HALF.search(before[-_LONGEST_HALF:]), re.match(r"\w+", after)
        if not (ending and opening):
            return None
        first, second, is_known = ending[0], opening[0], writing_of(ENGLISH).is_known
        whole = (first + second).lower()
        if hyphen == SOFT_HYPHEN:
            return ""
        is_one_case = second.islower() or (first + second).isupper()
        if not (whole.isalpha() and is_one_case) or f"{first}-{second}".lower() in self._words:
            return hyphen
        if whole in self._words:
            return ""
        if is_known(whole):
            # After a prefix, a hyphen keeps two like vowels apart: "re-elected".
            is_parting = len(first) < 4 and first[-1] == second[0] in "eo" and is_known(second)
            return hyphen * is_parting
        if second in _BETWEEN_HALVES:
            return None
        # A printer breaks no word that has a hyphen already.
        is_compound = before[: -len(first)].endswith("-") or after[len(second) :].startswith("-")
        # Many a name is two words in one, but none ends in a participle, as "Paris-based" does.
        is_name = first.istitle() and not (len(second) > 4 and second.endswith(("ed", "ing")))
        are_words = is_known(second) and (is_known(first) or first.istitle()) and not is_name
        is_prefixed = first.lower() in _PREFIXES and is_known(second)
        return hyphen if is_compound or are_words or is_prefixed else ""


def has_broken_words(text: str) -> bool:
    return _BROKEN.search(text) is not None


def whole_words(given: str) -> Shown:
    return Shown(edited(given, _edits(given)))


def _edits(given: str) -> Iterator[Piece]:
    spelling, done = Spelling(given), 0
    while found := _BROKEN.search(given, done):
        start, done = found.start(), found.end(1)
        before = given[max(0, start - _LONGEST_HALF) : start]
        between = spelling.between(before, found[0][0], found[1] + found[2])
        if between is not None:
            yield Piece("", start + len(between), found.start(1))
            # The line ends after the word instead, since its length tells where sentences end.
            if found[3]:
                yield Piece("\n", *found.span(3))
