"""Text in pages, without the headers, footers and page numbers that would cut its sentences."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from ips_allennlp.reading.markup._shown import BREAK, Piece, Shown, Span, kept, lines_of, space
from ips_allennlp.text import ENGLISH, writing_of

_NUMBER = r"(?:\d{1,4}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))"
_PAGE = r"(?:page|p\.|seite|p[áa]gina)"
_PAGE_NUMBER = re.compile(
    rf"(?i)[-–—\[(| ]*(?:{_PAGE} ?)?{_NUMBER}(?: ?(?:of|/|von|de|sur|van) ?\d+)?[-–—\])| ]*"
)
_PAGE_END = re.compile(r"\f")
# Where a text has no form feeds, these lines end its pages.
_NUMBER_LINE = re.compile(r"\n[ \t]*(?:Page \d+(?: of \d+)?|- ?\d+ ?-)[ \t]*\r?\n")
_ENDED = re.compile(r"""[.!?:。][\"'”’»)\]]*(?:\[\d+\])?$""")
# So many lines at the top or the foot of a page may be running ones.
EDGE_LINES = 3
_LONGEST_HEADER, _FULL_LINE = 12, 50

_Paragraph = list[Span]


def is_page_number(line: str) -> bool:
    return _PAGE_NUMBER.fullmatch(line.strip()) is not None


def running_form(line: str) -> str:
    """What a header has in common with that of the next page."""
    form = "".join(line.lower().split())
    # A sentence's numbers are no page's.
    return form if ends_sentence(line) else re.sub(r"\d+", "#", form)


def ends_sentence(text: str) -> bool:
    return _ENDED.search(text.rstrip()[-12:]) is not None


def has_pages(text: str) -> bool:
    return "\f" in text or (_NUMBER_LINE.search(text) is not None)


def pages(given: str) -> Shown:
    return Shown(_pieces(given))


def _pieces(given: str) -> Iterator[Piece]:
    # A line with a page's number may stand at its top or its foot, so such pages are not counted.
    are_counted = "\f" in given
    ends = [one.end() for one in (_PAGE_END if are_counted else _NUMBER_LINE).finditer(given)]
    spans = zip([0, *ends], [*ends, len(given)], strict=True)
    bodies = _bodies(given, [_paragraphs(given, *span) for span in spans])
    last = ""
    for number, body in enumerate(bodies, 1):
        if not body:
            continue
        start, end = body[0][0][0], body[-1][-1][1]
        if last:
            # A short line would end its sentence, had it not been the page that ended there.
            joint = "\n" if len(last) > _FULL_LINE or last.endswith("-") else " "
            yield space(BREAK if ends_sentence(last) else joint, start)
        yield kept(given, start, end, {"page": number} if are_counted else {})
        last = given[slice(*body[-1][-1])]


def _paragraphs(given: str, start: int, end: int) -> list[_Paragraph]:
    """A page's lines without the space around them, grouped by its blank ones."""
    lines = []
    for first, last in lines_of(given[start:end]):
        line = given[start + first : start + last]
        lines.append((start + last - len(line.lstrip()), start + first + len(line.rstrip())))
    return [list(own) for is_text, own in groupby(lines, lambda one: one[0] < one[1]) if is_text]


def _bodies(given: str, pages: list[list[_Paragraph]]) -> list[list[_Paragraph]]:
    for side in (0, -1):
        edges = [_edge(given, page, side) for page in pages]
        counts = Counter(form for edge in edges for form in set(map(running_form, edge)))
        for page, edge in zip(pages, edges, strict=True):
            for line in edge:
                is_apart = len(page[side]) <= EDGE_LINES and len(page) > 1
                if not _is_running(line, counts[running_form(line)], len(pages), is_apart):
                    break
                del page[side][side]
                page[:] = filter(None, page)
    for before, page in pairwise(pages):
        if before and len(page) > 1 and _is_in_the_way(given, before[-1], *page[:2]):
            del page[0]
        if page and len(before) > 1 and _is_in_the_way(given, before[-2], before[-1], page[0]):
            del before[-1]
    return pages


def _edge(given: str, page: list[_Paragraph], side: int) -> list[str]:
    """The first lines of a page or its last, from the outside in."""
    lines = [given[slice(*line)] for paragraph in page for line in paragraph]
    return lines[:EDGE_LINES] if side == 0 else lines[: -EDGE_LINES - 1 : -1]


def _is_running(line: str, count: int, pages: int, is_apart: bool) -> bool:
    if is_page_number(line):
        return True
    # Two pages may begin or end with one sentence by chance.
    if ends_sentence(line):
        return is_apart and count > max(2, pages / 3)
    return count > 1 and (is_apart or not line[0].islower())


def _is_in_the_way(given: str, before: _Paragraph, first: _Paragraph, second: _Paragraph) -> bool:
    """A header or footer that no other page has shows by the sentence that goes on around it."""
    last, header = given[slice(*before[-1])], given[first[0][0] : first[-1][1]]
    if ends_sentence(last) or len(header.split()) > _LONGEST_HEADER or header[0].islower():
        return False
    leads_on = last.split()[-1] in writing_of(ENGLISH).leading_on
    return given[second[0][0]].islower() or (leads_on and not ends_sentence(header))
