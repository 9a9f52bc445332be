"""A whole page's article, title and date. trafilatura finds them.

It gives no offsets, so what it finds only chooses among the blocks that the page shows.
"""

import re
import warnings
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from itertools import groupby
from typing import Any

from ips_allennlp.reading.markup._shown import BREAK, Piece, Traits, space

_WORD = re.compile(r"\w+")
_LINK = re.compile(r"(?i)<a\s[^>]*href")
_SURROUNDINGS = re.compile(r"(?i)<(?:nav|aside|footer|header|article|main|form)\b")
_FEW_LINKS = 5
# A block is the article's if that has this share of its runs of so many words.
_RUN, _SHARE = 4, 0.6
# The page must state its date: none is guessed from its text, or judged by today's.
_DATES = {"original_date": True, "extensive_search": False, "max_date": "2200-01-01"}


def article(page: str, pieces: list[Piece]) -> Iterator[Piece]:
    """All of a page that has nothing around its text, or in which no article is found."""
    blocks = [
        list(own) for is_gap, own in groupby(pieces, lambda one: one.text == BREAK) if not is_gap
    ]
    about = _about(page)
    if _SURROUNDINGS.search(page) or len(_LINK.findall(page)) >= _FEW_LINKS:
        found = _trafilatura().extract(page, include_comments=False) or ""
        blocks = _within(found, blocks) or blocks
    for block in blocks:
        yield from (piece._replace(traits={**about, **piece.traits}) for piece in block)
        yield space(BREAK, block[-1].end)


@cache
def _trafilatura() -> Any:
    """It is slow to import, and warns then of a proxy library that only its downloads need."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return import_module("trafilatura")


def _about(page: str) -> Traits:
    found = _trafilatura().extract_metadata(page, date_config=dict(_DATES))
    return {"title": found.title, "date": found.date}


def _within(found: str, blocks: list[list[Piece]]) -> list[list[Piece]]:
    words = [_words("".join(piece.text for piece in block)) for block in blocks]
    runs = set(_runs(_words(found)))
    lines = {_words(line) for line in re.split(r"[\n|]", found)}
    is_long = [len(own) >= _RUN for own in words]
    is_found = [
        sum(run in runs for run in _runs(own)) >= _SHARE * (len(own) - _RUN + 1)
        if long
        else own in lines
        for own, long in zip(words, is_long, strict=True)
    ]
    # A few words may stand in a menu too, so they count only next to the article's other blocks.
    chosen: list[list[Piece]] = []
    for is_in, numbers in groupby(range(len(blocks)), is_found.__getitem__):
        own = list(numbers)
        if is_in and (len(own) > 2 or any(is_long[number] for number in own)):
            chosen += (blocks[number] for number in own)
    return chosen


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.lower()))


def _runs(words: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    return (words[start : start + _RUN] for start in range(len(words) - _RUN + 1))
