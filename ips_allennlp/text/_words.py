"""Splits text into words as UD English EWT does.

A word's last full stop is always split off here. `_abbreviations` gives it back where it belongs.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from ips_allennlp.text._english import FUSED, PREFIXES, UNITS
from ips_allennlp.text._spelling import Span

EMOTICON = r"(?:>?[:;=][-o']?(?:\)+|\(+|[DPp/|\]])|<3+|\^_*\^|-_-)"
_LETTER = r"[^\W\d_]"
# A full stop stays inside "U.S", "3.5" and "notes.txt", but not before a sentence: "end.The".
_INNER_STOP = r"\.(?![A-Z][a-z]|(?<=[a-z]{2}\.)[IA]\b)"

# Whatever can fail after reading on is bounded in length, which keeps splitting linear.
_WORD = re.compile(
    "|".join(
        (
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
            # A time or a number, which its unit may follow.
            r"(?:\d\d?(?::\d\d){1,2}|\d{1,3}(?:,\d{3})+(?:\.\d+)?)(?!\d)",
            rf"\d{{1,20}}(?:\.\d{{1,20}})?(?=(?i:{'|'.join(map(re.escape, sorted(UNITS)))})\b)",
            r"(?<![\w.])\.\d+|^\+\d+|^\.(?:NET|[a-z]{2,4})\b",
            r"\d{2,4}'s\b|(?<!\w)'(?:\d\ds?|em|til|[Tt]is|[Tt]was|cause|n'?)(?![\w'])|['`]s\b",
            r"[A-Z]{1,3}&[A-Z]{1,3}\b|(?i:\b(?:[wb]/[oc]|n/a|c/o|i/o)\b|\bw/)|\b[CF](?:\+\+|#)",
            r"\b(?:US|[ACR]|AU|NZ|HK)\$|(?i:\b(?:ph\.d|[bm]\.sc|d\.phil)\b)",
            rf"(?P<word>(?i:(?:{'|'.join(sorted(PREFIXES))})-)?\w+(?:(?:'|{_INNER_STOP})\w+)*)",
            r"(?<=[A-Za-z])\.(?=[?!])|(?<=\.[A-Za-z])\.(?=\.$)|[.!?]+|''|``",
            r"[\u2600-\u27bf\U0001f000-\U0001faff]+",
            r"[-=]{1,8}>|<[-=]+|[<>!]=",
            r"""(?P<symbol>[^"'()\[\]{},])(?P=symbol)*""",
            ".",
        )
    ),
    re.DOTALL,
)
_CLITIC = re.compile(r"(?i)(?<=\w)(?:n't|'(?:s|m|d|re|ve|ll))(?=(?:'ve)?$)")
_FUSED_AT = {word.replace("|", ""): word.index("|") for word in FUSED}
_CHUNK = re.compile(r"\S+")
# Longer stretches without a space are not remembered, which bounds the memory.
_LONGEST_CACHED = 40


def word_spans(text: str, start: int, end: int, enough: int | None = None) -> list[Span]:
    """The words in a part of a text that is in plain spelling. It stops soon after `enough`."""
    spans: list[Span] = []
    for match in _CHUNK.finditer(text, start, end):
        if enough and len(spans) > enough:
            break
        chunk = match[0]
        if chunk.isalpha() and chunk.lower() not in _FUSED_AT:
            spans.append(match.span())
            continue
        first = offset = match.start()
        for last in _cached_ends(chunk) if len(chunk) <= _LONGEST_CACHED else _ends(chunk):
            spans.append((first, offset + last))
            first = offset + last
    return spans


@lru_cache(1 << 14)
def _cached_ends(chunk: str) -> tuple[int, ...]:
    return tuple(_ends(chunk))


def _ends(chunk: str) -> Iterator[int]:
    """Where each word ends, in a stretch of text without spaces."""
    if chunk[-1] in ".," and chunk[:-1].isalpha() and chunk[:-1].lower() not in _FUSED_AT:
        yield from (len(chunk) - 1, len(chunk))
        return
    for match in _WORD.finditer(chunk):
        word = match["word"] or ""
        if word.lower() in _FUSED_AT and word != "IM":
            yield match.start() + _FUSED_AT[word.lower()]
        elif "'" in word:
            yield from (match.start() + clitic.start() for clitic in _CLITIC.finditer(word))
        yield match.end()
