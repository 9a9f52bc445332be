"""Takes typography out of words, and out of a text while keeping the way back to its offsets."""

import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache

Span = tuple[int, int]

_PUNCTUATION = {
    **dict.fromkeys("“”„‟«»", '"'),
    **dict.fromkeys("‘’‚‛ʼ", "'"),
    **dict.fromkeys("\u2010\u2011\u2212", "-"),
    "…": "...",
}
# Variation selectors and fillers are invisible too, though Unicode does not class them as formats.
_INVISIBLE = re.compile("[\u034f\u115f\u1160\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]")
# Latin ligatures, the long s, and the full-width and mathematical forms of ASCII.
_STYLED = re.compile("[\u0132\u0133\u017f\ufb00-\ufb06\uff01-\uff5e\U0001d400-\U0001d7ff]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_LINE_END = re.compile(r"\r(?!\n)|[\v\f\x85\u2028]")


def plain_spelling(word: str) -> str:
    """A word with straight quotes, no ligatures and no invisible characters.

    A word that has only invisible characters is returned as it is, so that no word is empty.
    """
    if not word.isascii():
        word = unicodedata.normalize("NFC", "".join(map(_plain_character, word))) or word
    return '"' if word in ("``", "''") else word


def is_invisible(text: str) -> bool:
    """Whether a text has nothing but whitespace and invisible characters, and so no words."""
    return all(character.isspace() or not _plain_character(character) for character in text)


@lru_cache(4096)
def _plain_character(character: str) -> str:
    if unicodedata.category(character) == "Cf" or _INVISIBLE.match(character):
        return ""
    if _STYLED.match(character):
        return unicodedata.normalize("NFKC", character)
    return _PUNCTUATION.get(character, character)


@lru_cache(4096)
def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


class PlainText:
    """A text in plain spelling, with `\\n` for every line end.

    Combining accents are left out as well, since a regular expression takes them for non-letters.
    """

    def __init__(self, given: str) -> None:
        self._given = given
        # From each of these places in the plain text, the given text is ahead by that shift.
        self._places = [0]
        self._shifts = [0]
        # The end of the last run of dropped characters, and whether a word came just before it.
        self._dropped_until, self._is_in_word = -1, False
        text = _LINE_END.sub("\n", given)
        self.text = text if text.isascii() else _NOT_ASCII.sub(self._replace, text)

    def _replace(self, match: re.Match[str]) -> str:
        plain = _plain_character(match[0])
        if match.start() != self._dropped_until:
            self._is_in_word = bool(self._given[match.start() - 1 : match.start()].strip())
        if self._is_in_word and _is_mark(match[0]):
            plain = ""
        if not plain:
            self._dropped_until = match.end()
        if len(plain) != 1:
            place = match.start() - self._shifts[-1]
            # Every character of a ligature leads back to the ligature's own place.
            for step in range(1, len(plain)) if plain else (0,):
                self._places.append(place + step)
                self._shifts.append(self._shifts[-1] + (-1 if plain else 1))
        return plain

    def given_spans(self, spans: list[Span]) -> list[Span]:
        """Where words of the plain text lie in the given one.

        A word takes the invisible characters that touch it, but for a byte order mark at the start.
        """
        if len(self._places) == 1:
            return spans
        given, found, last = self._given, [], -1
        for start, end in spans:
            first = self._given_place(start)
            if start != last:
                while first and not _plain_character(given[first - 1]):
                    first -= 1
                first += given.startswith("\ufeff") and not first
            found.append((first, self._given_place(end)))
            last = end
        return found

    def _given_place(self, place: int) -> int:
        return place + self._shifts[bisect_right(self._places, place) - 1]
