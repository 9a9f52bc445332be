"""Joins lines into paragraphs, also across columns and pages, and around notes and captions."""

import math
from collections import Counter
from itertools import pairwise

from ips_allennlp.core.blocks import CELL, HEADING, ITEM, PARAGRAPH
from ips_allennlp.reading.markup import BREAK, Mark
from ips_allennlp.reading.markup.hyphens import SOFT_HYPHEN, Spelling
from ips_allennlp.reading.markup.pages import ends_sentence
from ips_allennlp.reading.pdf._lines import ITEM_MARK, Line
from ips_allennlp.text import ENGLISH, writing_of

_Paragraph = list[Line]
# A paragraph that breaks off goes on within so many others, or not at all.
_REACH = 40
# A line is measured against those so near to it, as a quotation or an abstract is set narrower.
_NEIGHBOURS = 2
# On a page that wraps no sentence, lines of fewer ems than this are all short ones.
_USUAL_WIDTH = 28


def text_of(lines: list[Line]) -> tuple[str, list[Mark]]:
    """A paragraph is one line of the text. The marks say where pages and kinds of block begin."""
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.text)
    usual = max(sizes, key=sizes.__getitem__, default=0.0)
    spelling = Spelling("\n".join(line.text for line in lines))
    texts: list[str] = []
    marks: list[Mark] = []
    length = 0
    for paragraph in _resumed(_paragraphs(lines), usual):
        kind = _kind(paragraph, usual)
        for line, following in zip(paragraph, [*paragraph[1:], None], strict=True):
            traits = {"kind": kind, "page": line.page}
            if not marks or marks[-1][1] != traits:
                marks.append((length, traits))
            texts.append(_joining(line, following, spelling) if following else line.text + BREAK)
            length += len(texts[-1])
    return "".join(texts), marks


def _joining(line: Line, following: Line, spelling: Spelling) -> str:
    text = line.text
    if text[-1] in "-\u2010" + SOFT_HYPHEN:
        between = spelling.between(text[:-1], text[-1], following.text)
        if between is not None:
            return text[:-1] + between
    # A line may break after a dash or a slash that has no spaces around it.
    is_glued = text[-1] in "—–/" and not text[-2:-1].isspace()
    return text if is_glued else text + " "


def _paragraphs(lines: list[Line]) -> list[_Paragraph]:
    """Those within a column."""
    pitches = _pitches(lines)
    _narrow_margins(lines)
    paragraphs: list[_Paragraph] = []
    for line in lines:
        last = paragraphs[-1][-1] if paragraphs else None
        is_near = (
            last is not None
            and _are_in_one_column(last, line)
            and line.base - last.base <= 1.2 * pitches.get(round(line.size), 1.3 * line.size)
        )
        if is_near and _goes_on(paragraphs[-1], line):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return paragraphs


def _are_in_one_column(line: Line, other: Line) -> bool:
    return (line.page, line.column) == (other.page, other.column)


def _pitches(lines: list[Line]) -> dict[int, float]:
    """For each size of type, the usual distance between the lines of a sentence."""
    found: dict[int, Counter[float]] = {}
    for line, following in pairwise(lines):
        if _are_in_one_column(line, following) and following.text[0].islower():
            pitch = round(following.base - line.base, 0)
            found.setdefault(round(line.size), Counter())[pitch] += 1
    return {size: own.most_common(1)[0][0] for size, own in found.items()}


def _narrow_margins(lines: list[Line]) -> None:
    """Where a sentence goes on in the next line, its own line shows how far the lines reach."""
    reaches = [
        line.right + following.lead if _is_wrapped(line, following) else None
        for line, following in pairwise(lines)
    ]
    wrapped = {line.page for line, reach in zip(lines, reaches, strict=False) if reach}
    for number, line in enumerate(lines):
        is_narrow = line.margin - line.left < _USUAL_WIDTH * line.size
        if is_narrow and not (line.is_cell or line.page in wrapped):
            line.margin = math.inf
        near = range(max(0, number - _NEIGHBOURS), min(len(reaches), number + _NEIGHBOURS + 1))
        own = [reaches[one] for one in near if _are_in_one_column(line, lines[one])]
        line.margin = min([line.margin, *filter(None, own)])


def _is_wrapped(line: Line, following: Line) -> bool:
    return following.text[0].islower() and not (ends_sentence(line.text) or _is_item(following))


def _is_item(line: Line) -> bool:
    return ITEM_MARK.fullmatch(line.text.split()[0]) is not None


def _goes_on(paragraph: _Paragraph, line: Line) -> bool:
    last = paragraph[-1]
    first_word = line.text.split()[0]
    is_open = not ends_sentence(last.text)
    if _is_item(line) and " " in line.text:
        is_bullet = len(first_word) == 1 and first_word not in "-–—*"
        if is_bullet or not (is_open and _is_full(last, line)) or last.text[-1] == ";":
            return False
    if is_open and line.text[0].islower() and _is_one_size(last, line):
        return True
    if not _is_one_size(last, line) or (last.is_bold and not line.is_bold and len(paragraph) == 1):
        return False
    is_indented = line.left - last.left > 0.5 * line.size and _are_in_one_column(last, line)
    if is_indented and len(paragraph) > 1:
        return _leads_on(last)
    return _is_full(last, line) or _leads_on(last)


def _is_one_size(line: Line, other: Line) -> bool:
    return abs(line.size - other.size) <= 0.06 * line.size


def _is_full(line: Line, following: Line) -> bool:
    """Whether the next word would not have fitted on the line, or hardly."""
    return line.right + following.lead + 1.5 * line.size > line.margin


def _leads_on(line: Line) -> bool:
    return line.text[-1] in ",-(" or line.text.split()[-1] in writing_of(ENGLISH).leading_on


def _resumed(paragraphs: list[_Paragraph], usual_size: float) -> list[_Paragraph]:
    """Each that breaks off within a sentence takes in its rest, past what interrupts it."""
    for number, paragraph in enumerate(paragraphs):
        if paragraph and _kind(paragraph, usual_size) in (HEADING, CELL):
            continue
        at = number
        while paragraph and (rest := _rest(paragraph, paragraphs, at)) is not None:
            paragraph += paragraphs[rest]
            paragraphs[rest], at = [], rest
    return list(filter(None, paragraphs))


def _rest(paragraph: _Paragraph, paragraphs: list[_Paragraph], at: int) -> int | None:
    last = paragraph[-1]
    if ends_sentence(last.text):
        return None
    numbers = range(at + 1, min(at + 1 + _REACH, len(paragraphs)))
    alike = [
        number
        for number in numbers
        if (own := paragraphs[number]) and _is_one_size(last, own[0]) and not own[0].is_cell
    ]
    for count, number in enumerate(alike):
        first = paragraphs[number][0]
        is_cut = _is_full(last, first) or _leads_on(last)
        if _is_wrapped(last, first):
            return number if is_cut or not (count or _are_in_one_column(last, first)) else None
        if first.page > last.page + 1 or not is_cut:
            return None
        # Only notes and headings may lie between, unless a small letter shows that it goes on.
        between = (one for one in paragraphs[at + 1 : number] if len(one) > 3)
        if any(one[0].size > last.size for one in between):
            return None
        begins_column = first.page > last.page or first.base < last.base
        if begins_column and not _is_aside(paragraphs[number]):
            return number if _goes_on(paragraph, first) else None
        if not _is_aside(paragraphs[number]):
            return None
    return None


def _is_aside(paragraph: _Paragraph) -> bool:
    """A caption, or a short line such as a header that only one page has."""
    first, words = paragraph[0], paragraph[0].text.split()
    if words[0].lower() in ("figure", "fig.", "table") and words[1:] and words[1][-1] in ".:":
        return True
    is_short = first.right + 4 * first.size < first.margin or first.is_bold
    return len(paragraph) == 1 and is_short and not ends_sentence(first.text)


def _kind(paragraph: _Paragraph, usual_size: float) -> str:
    first = paragraph[0]
    stands_out = first.size > 1.1 * usual_size or all(line.is_bold for line in paragraph)
    if first.is_cell:
        return CELL
    if stands_out and len(paragraph) <= 3 and not ends_sentence(paragraph[-1].text):
        return HEADING
    return ITEM if _is_item(first) else PARAGRAPH
