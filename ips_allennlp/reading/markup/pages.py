"""Text in pages, without the headers, footers and page numbers that would cut its sentences."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from ips_allennlp.reading.markup._shown import BREAK, Piece, Shown, Span, kept, lines_of, space

_NUMBER = r"(?:\d{1,4}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))"
_PAGE = r"(?:page|p\.|seite|p[áa]gina)"
_PAGE_NUMBER = re.compile(
    rf"(?i)[-–—\[(| ]*(?:{_PAGE} ?)?{_NUMBER}(?: ?(?:of|/|von|de|sur|van) ?\d+)?[-–—\])| ]*"
)
_PAGE_END = re.compile(r"\f")
# Where a text has no form feeds, these lines end its pages.
_NUMBER_LINE = re.compile(r"(?mi)^[ \t]*(?:page \d+(?: of \d+)?|- ?\d+ ?-)[ \t]*\r?\n")
_ENDED = re.compile(r"""[.!?:。][\"'”’»)\]]*(?:\[\d+\])?$""")
# So many lines at the top or the foot of a page may be running ones.
EDGE_LINES = 3
_LONGEST_HEADER, _FULL_LINE = 12, 50

_Paragraph = list[Span]


def is_page_number(line: str) -> bool:
    return _PAGE_NUMBER.fullmatch(line.strip()) is not None


def running_form(line: str) -> str:
    """What a header has in common with that of the next page."""
    return re.sub(r"\d+", "#", "".join(line.lower().split()))


def ends_sentence(text: str) -> bool:
    return _ENDED.search(text.rstrip()[-12:]) is not None


def has_pages(text: str) -> bool:
    return "\f" in text or (_NUMBER_LINE.search(text) is not None)


def pages(given: str) -> Shown:
    return Shown(_pieces(given))


def _pieces(given: str) -> Iterator[Piece]:
    ends = [one.end() for one in (_PAGE_END if "\f" in given else _NUMBER_LINE).finditer(given)]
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
        yield kept(given, start, end, {"page": number})
        last = given[slice(*body[-1][-1])]


def _paragraphs(given: str, start: int, end: int) -> list[_Paragraph]:
    """A page's lines without the space around them, grouped by its blank ones."""
    lines = []
    for first, last in lines_of(given[start:end]):
        line = given[start + first : start + last]
        lines.append((start + last - len(line.lstrip()), start + first + len(line.rstrip())))
    return [list(own) for is_text, own in groupby(lines, lambda one: one[0] < one[1]) if is_text]


def _bodies(given: str, pages: list[list[_Paragraph]]) -> list[list[_Paragraph]]:
    def edge(page: Sequence[_Paragraph], side: int) -> list[str]:
        lines = [given[slice(*line)] for paragraph in page for line in paragraph]
        return lines[:EDGE_LINES] if side == 0 else lines[-EDGE_LINES:]

    for side in (0, -1):
        counts = Counter(one for page in pages for one in {*map(running_form, edge(page, side))})
        for page in pages:
            for _ in range(EDGE_LINES if page else 0):
                line = given[slice(*page[side][side])]
                is_apart = len(page[side]) <= EDGE_LINES and len(page) > 1
                is_running = counts[running_form(line)] > 1 and (
                    is_apart or not ends_sentence(line)
                )
                if not (is_page_number(line) or (is_running and not line[0].islower())):
                    break
                del page[side][side]
                page[:] = filter(None, page)
                if not page:
                    break
    for before, page in pairwise(pages):
        if before and len(page) > 1 and _is_in_the_way(given, before[-1], *page[:2]):
            del page[0]
    return pages


def _is_in_the_way(given: str, before: _Paragraph, first: _Paragraph, second: _Paragraph) -> bool:
    """A header that no other page has still shows by the sentence that goes on around it."""
    last, header = given[slice(*before[-1])], given[first[0][0] : first[-1][1]]
    is_header = len(header.split()) <= _LONGEST_HEADER and not header[0].islower()
    is_open = not ends_sentence(last) and (given[second[0][0]].islower() or last[-1].islower())
    return is_header and is_open and not ends_sentence(header)
