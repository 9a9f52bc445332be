"""HTML whose text says where it was given, since HTML5 parsers keep no positions.

Each run of text follows a marker with its offset. Markers are made of characters that Unicode
keeps for a program's own use, and stand only before text, so they leave the tree as it is.
"""

import re
from collections.abc import Iterator

_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
# These stand for characters that the parser must leave alone, so that a run keeps its length.
AMPERSAND, LESS_THAN = "\ufdd2", "\ufdd3"
_UNFIT = re.compile("[\0\ud800-\udfff\ufdd0-\ufddf]")
_MARKER = re.compile(rf"{_OPEN}(\d+)(?::(\d+))?{_CLOSE}")
_TEXT_OR_QUOTE = re.compile(
    r"(?i)(?:\A|(?<=>))[ \t\n\f]*(?=[^< \t\n\f]|<[^a-z/!?])|</?q(?:\s[^<>]*)?>"
)


def prepared(given: str) -> str:
    """A text of the same length, with nothing that a parser would drop or change."""
    return _UNFIT.sub("\ufffd", given).replace("\r\n", " \n").replace("\r", "\n")


def marked_text(text: str, start: int, end: int | None = None) -> str:
    """Words, which stand for the characters up to `end` if they are not those themselves."""
    place = start if end is None else f"{start}:{end}"
    return f"{_OPEN}{place}{_CLOSE}{text.replace('<', LESS_THAN)}"


def marked_html(html: str, start: int = 0) -> str:
    def mark(found: re.Match[str]) -> str:
        if not found[0].startswith("<"):
            return found[0] + marked_text("", start + found.end())
        # A browser shows quotation marks for `<q>`.
        quote = "”" if found[0].startswith("</") else "“"
        return marked_text(quote, start + found.start(), start + found.end())

    return _TEXT_OR_QUOTE.sub(mark, html)


def runs(text: str) -> Iterator[tuple[str, int | None, int | None]]:
    """The runs of a parsed text, with what their markers say. The first has no marker."""
    first, *rest = _MARKER.split(text.replace(AMPERSAND, "&").replace(LESS_THAN, "<"))
    yield first, None, None
    for start, end, run in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        yield run, int(start), int(end) if end else None


def unmarked(text: str) -> str:
    return "".join(run for run, _, _ in runs(text))
