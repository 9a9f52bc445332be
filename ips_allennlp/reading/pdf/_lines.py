"""A page's characters as lines, each within one column or one cell."""

import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from ctypes import c_double, create_string_buffer
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

# PDFium puts this for a hyphen at the end of a line, and leaves out the line end.
_LINE_HYPHEN = "\x02"
_WORD = re.compile(rf"[^\s\0{_LINE_HYPHEN}]+{_LINE_HYPHEN}?|{_LINE_HYPHEN}")
_UNPRINTABLE = re.compile("[\0-\x1f\ud800-\udfff\ufffe\uffff]")
# Fonts of symbols keep their bullets among the characters for private use.
ITEM_MARK = re.compile(
    r"[•◦▪▫‣⁃●○■□►▶➢✓✔☑·*–—\ue000-\uf8ff-]|\(?(?:\d{1,3}(?:\.\d\d?)*|[a-zA-Z]|[ivx]{2,4})[.)]"
    r"|\d\d?(?:\.\d\d?)+|\[\d+\]"
)
_NOTE_MARK = re.compile(
    r"(?<=[a-z]{3})[\d*†‡]{1,3}(?=\W*$)|(?<=[a-z][.,;:!?”’\")])[\d*†‡,]{1,7}$"
    r"|^[\d*∗†‡]{1,2}(?=[A-Z])"
)
_THICKEST_RULE = 2.5
_BOLD = re.compile(rb"Bold|Black|Heavy|-Medi\b|BX\d")


@dataclass
class Line:
    """Places are in points, from the left and from the top. `base` is where its letters stand."""

    text: str
    page: int
    left: float
    right: float
    base: float
    size: float
    is_bold: bool
    # The width of its first word, which may have been too much for the line before.
    lead: float
    # Whether a wide gap parts it from other text that was set as the same line.
    is_cell: bool = False
    # Its column's number on the page, and the place that the column's lines may reach.
    column: int = 0
    margin: float = 0.0


class _Rule(NamedTuple):
    height: float
    left: float
    right: float


class _Word(NamedTuple):
    text: str
    left: float
    right: float
    base: float
    size: float
    is_bold: bool
    turns: int


def lines_of(characters: pypdfium2.PdfTextPage, page: int) -> list[Line]:
    words, rules = list(_Characters(characters).words()), _rules(characters.page)
    # What runs another way than most of the page, as a stamp in its margin does, comes last.
    most = Counter(word.turns for word in words).most_common(1)
    rows: list[list[_Word]] = []
    for word in words:
        if word.turns != most[0][0]:
            word = word._replace(base=word.base + 10_000 * (1 + word.turns))
        if rows and _goes_on(rows[-1], word):
            rows[-1].append(word)
        else:
            rows.append([word])
    lines = []
    for row in rows:
        cells = list(_cells(row))
        lines += [_line(cell, page, len(cells) > 1, rules) for cell in cells]
    return [line for line in lines if line.text]


def _rules(page: pypdfium2.PdfPage) -> list[_Rule]:
    """The page's thin level strokes, from the top down."""
    bounds = (one.get_bounds() for one in page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1))
    return sorted(
        _Rule(-(top + bottom) / 2, left, right)
        for left, bottom, right, top in bounds
        if top - bottom < _THICKEST_RULE < right - left
    )


def _is_struck(word: _Word, rules: list[_Rule]) -> bool:
    if word.turns or not rules:
        return False
    first, last = (bisect_left(rules, (word.base - share * word.size,)) for share in (0.45, 0.15))
    covered = (min(one.right, word.right) - max(one.left, word.left) for one in rules[first:last])
    return sum(max(0, width) for width in covered) > 0.7 * (word.right - word.left)


def _goes_on(row: list[_Word], word: _Word) -> bool:
    """A subscript may stand under a superscript, so both are measured by the words before."""
    main = max(reversed(row[-4:]), key=lambda one: one.size)
    size = max(main.size, word.size)
    return abs(word.base - main.base) < 0.6 * size and word.right > row[-1].left - size


def _cells(row: list[_Word]) -> Iterator[list[_Word]]:
    """The spaces of a justified line may be wide too, but they are all alike."""
    gaps = [after.left - word.right for word, after in pairwise(row)]
    usual = min(gaps) if len(gaps) > 1 else 0
    start = 0
    for end, gap in enumerate(gaps, 1):
        size = row[end].size
        first = row[start]
        is_number = first.is_bold and first.text.isdecimal() and gap < 2 * size
        is_mark = end - start == 1 and (is_number or ITEM_MARK.fullmatch(first.text))
        if not is_mark and gap > 0.9 * size and (gap > 2.5 * usual or gap > 5 * size):
            yield row[start:end]
            start = end
    yield row[start:]


def _line(words: list[_Word], page: int, is_cell: bool, rules: list[_Rule]) -> Line:
    main = max(words, key=lambda word: len(word.text))
    own = [word for word in words if not _is_raised_number(word, main)] or words
    texts = [word.text for word in own if not _is_struck(word, rules)] or [""]
    if len(texts[0]) == 1 and "\ue000" <= texts[0] <= "\uf8ff":
        texts[0] = "•"
    text = _UNPRINTABLE.sub("", " ".join(texts).replace(_LINE_HYPHEN, "-")).strip()
    is_bold = all(word.is_bold for word in own)
    lead = words[0].right - words[0].left
    return Line(
        text, page, words[0].left, words[-1].right, main.base, main.size, is_bold, lead, is_cell
    )


def _is_raised_number(word: _Word, main: _Word) -> bool:
    is_raised = word.size < 0.85 * main.size and word.base < main.base - 0.15 * main.size
    return is_raised and word.text.strip("*†‡,").isdecimal()


class _Characters:
    """Only a word's ends and middle are measured, as each call costs time."""

    def __init__(self, characters: pypdfium2.PdfTextPage) -> None:
        self._page, self._count = characters.raw, characters.count_chars()
        self._box, self._matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self._x, self._y = c_double(), c_double()
        self._font = create_string_buffer(256)

    def words(self) -> Iterator[_Word]:
        codes = (raw.FPDFText_GetUnicode(self._page, place) for place in range(self._count))
        text = "".join(chr(min(code, 0x10FFFF)) for code in codes)
        for found in _WORD.finditer(text):
            first, last = found.start(), found.end() - 1
            word, middle = found[0], (first + last) // 2
            size, turns = self._size_and_turns(middle)
            if (mark := _NOTE_MARK.search(word)) and (
                self._size_and_turns(first + mark.start())[0] < 0.85 * size
            ):
                word = word[: mark.start()] + word[mark.end() :]
            left, height = self._origin(first, turns)[0], self._origin(middle, turns)[1]
            raw.FPDFText_GetLooseCharBox(self._page, last, self._box)
            corners = (self._box.left, self._box.bottom), (self._box.right, self._box.top)
            right = max(_upright(*corner, turns)[0] for corner in corners)
            is_bold = self._is_bold(middle)
            word = word.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
            yield _Word(word, min(left, right), max(left, right), -height, size, is_bold, turns)

    def _origin(self, place: int, turns: int) -> tuple[float, float]:
        raw.FPDFText_GetCharOrigin(self._page, place, self._x, self._y)
        return _upright(self._x.value, self._y.value, turns)

    def _is_bold(self, place: int) -> bool:
        """Few fonts state their weight, and most have it in their name."""
        raw.FPDFText_GetFontInfo(self._page, place, self._font, len(self._font), None)
        return _BOLD.search(self._font.value) is not None

    def _size_and_turns(self, place: int) -> tuple[float, int]:
        """A character's size on the page, and the quarter turns of its line."""
        matrix = self._matrix
        raw.FPDFText_GetMatrix(self._page, place, matrix)
        size = abs(raw.FPDFText_GetFontSize(self._page, place)) * math.hypot(matrix.c, matrix.d)
        return size or 1.0, round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4


def _upright(x: float, y: float, turns: int) -> tuple[float, float]:
    return ((x, y), (y, -x), (-x, -y), (-y, x))[turns]
