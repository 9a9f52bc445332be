"""Splits text into words, by the patterns that all languages share and by a language's own.

A word's last full stop is always split off here. `_sentences` gives it back where it belongs.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from ips_allennlp.writing.spelling import Span

EMOTICON = r"(?:>?[:;=][-o']?(?:\)+|\(+|[DPp/|\]])|<3+|\^_*\^|-_-)"
_LETTER = r"[^\W\d_]"
# A full stop stays inside "U.S", "3.5" and "notes.txt", but not before a sentence: "end.The".
INNER_STOP = r"\.(?![A-Z][a-z]|(?<=[a-z]{2}\.)[IA]\b)"

# Whatever can fail after reading on is bounded in length, which keeps splitting linear.
_FIRST = (
    # A URL leaves its final punctuation, and any bracket that it did not open.
    r"""(?i:(?:https?|ftp|file)://|www\.|mailto:)"""
    r"""(?:[.,;:!?'*]{0,8}(?:[^.,;:!?'*<>"()\[\]—]|\([\w,.-]{1,64}\)))+""",
    r"\w[\w.+%'-]{0,63}@\w+(?:[.-]\w+)*",
    r"\w[\w.-]{0,63}\.(?:com|org|net|edu|gov|io|uk)\b(?:/[\w/.%=?&#~+-]{0,200}[\w/])?",
    r"\w[\w.-]{0,63}\.(?i:pdf|docx?|xlsx?|pptx?|txt|csv|html?|jpe?g|png|zip|py|json)\b",
    # A path, a handle, a hashtag or a command's option.
    r"(?<![\w/.])(?:~|\.\.?)?(?:/\.?\w[\w-]{0,63}(?:\.\w{1,16})?){2,}/?",
    r"\b[A-Z]:(?:\\\w+(?:[.-]\w+)*)+",
    rf"(?<!\w)[@#]{_LETTER}\w*",
    rf"{EMOTICON}(?=[.,!?]{{0,3}}$)(?<!\w:/)",
    # A telephone number, a postal code or a date.
    r"(?:(?:1-)?\d{3}[-/]\d{3}-\d{4}|\d{3}-(?!\d\d00)\d{4}|\d{5}-\d{4})\b",
    r"(?:\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{2,4}|\d{4}/\d\d/\d\d|\d\d?/\d\d?)\b(?!/)",
)
_LAST = (
    r"(?<=[A-Za-z])\.(?=[?!])|(?<=\.[A-Za-z])\.(?=\.$)|[.!?]+|''|``",
    r"[\u2600-\u27bf\U0001f000-\U0001faff]+",
    r"[-=]{1,8}>|<[-=]+|[<>!]=",
    r"""(?P<symbol>[^"'()\[\]{},])(?P=symbol)*""",
    ".",
)
_CHUNK = re.compile(r"\S+")
# Longer stretches without a space are not remembered, which bounds the memory.
_LONGEST_CACHED = 40


class WordSplitter:
    """`Writing` describes the arguments."""

    def __init__(
        self, patterns: Sequence[str], clitics: str | None, fused: Mapping[str, int]
    ) -> None:
        self._word = re.compile("|".join((*_FIRST, *patterns, *_LAST)), re.DOTALL)
        self._clitics = re.compile(clitics or "(?!)")
        self._fused = fused
        self._cached_ends = lru_cache(1 << 14)(lambda chunk: tuple(self._ends(chunk)))

    def spans(self, text: str, start: int, end: int, enough: int | None = None) -> list[Span]:
        """The words in a part of a text that is in plain spelling. It stops soon after `enough`."""
        spans: list[Span] = []
        fused = self._fused
        for match in _CHUNK.finditer(text, start, end):
            if enough and len(spans) > enough:
                break
            chunk = match[0]
            if chunk.isalpha() and chunk.lower() not in fused:
                spans.append(match.span())
                continue
            first = offset = match.start()
            for last in (self._cached_ends if len(chunk) <= _LONGEST_CACHED else self._ends)(chunk):
                spans.append((first, offset + last))
                first = offset + last
        return spans

    def _ends(self, chunk: str) -> Iterator[int]:
        """Where each word ends, in a stretch of text without spaces."""
        if chunk[-1] in ".," and chunk[:-1].isalpha() and chunk[:-1].lower() not in self._fused:
            yield from (len(chunk) - 1, len(chunk))
            return
        for match in self._word.finditer(chunk):
            word = match["word"] or ""
            # Two capitals are an acronym.
            if word.lower() in self._fused and not (word.isupper() and len(word) == 2):
                yield match.start() + self._fused[word.lower()]
            elif "'" in word or "-" in word:
                yield from (match.start() + one.start() for one in self._clitics.finditer(word))
            yield match.end()
