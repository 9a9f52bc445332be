"""SVG, and a self-contained HTML page of it."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import accumulate

from ips_allennlp.core.graph import Sentence
from ips_allennlp.drawing._layout import (
    MARKS,
    MISSED,
    PLAIN,
    WRONG,
    Panel,
    display_width,
    panels,
    ports,
    printable,
)
from ips_allennlp.drawing._steps import StepTable, step_tables

# Text is monospaced, so that its width is known without a font.
_WORD_CELL, _LABEL_CELL = 8.5, 6.7
_LEVEL, _PORT, _MARGIN, _GAP, _ROW = 20, 7, 12, 12, 16
_NAME_STYLE = 'text-anchor="start" font-size="13" font-weight="bold" fill="#777"'
_COLOURS = {PLAIN: "#27496d", WRONG: "#c0261c", MISSED: "#9a6700"}
_CLOSING = "</svg>\n"
_CHUNK = 2**20
_LEGEND = (
    f'<p><b style="color:{_COLOURS[WRONG]}">✗ solid red</b>: not in gold. '
    f'<b style="color:{_COLOURS[MISSED]}">? dashed</b>: in gold, but missed.</p>'
)


def to_svg(sentence: Sentence, gold: Sentence | None = None, *, steps: bool = False) -> str:
    """The sentence's graphs, stacked. With `gold`, errors are marked."""
    parts, width, height = _stacked(sentence, gold, steps, 0.0)
    return _opening(width, height) + parts + _CLOSING


def svg_page(
    pairs: Iterable[tuple[Sentence, Sentence | None]], *, steps: bool = False
) -> Iterator[str]:
    """Streams one drawing of every (sentence, gold or None)."""
    from tempfile import SpooledTemporaryFile

    width = height = 0.0
    # The drawing's size comes first and is known last, so its parts wait on disk.
    with SpooledTemporaryFile(_CHUNK, "w+", encoding="utf-8", newline="") as waiting:
        for sentence, gold in pairs:
            parts, right, height = _stacked(sentence, gold, steps, height)
            width = max(width, right)
            waiting.write(parts)
        yield _opening(width, height)
        waiting.seek(0)
        yield from iter(lambda: waiting.read(_CHUNK), "")
    yield _CLOSING


def _stacked(
    sentence: Sentence, gold: Sentence | None, steps: bool, bottom: float
) -> tuple[str, float, float]:
    """The sentence's elements, drawn below `bottom`, with their right and lower edges."""
    words = [printable(word) for word in sentence.tokens]
    own = list(panels(sentence, gold, steps))
    centres, right = _centres(words, own)
    parts: list[str] = []
    for panel in own:
        levels = max((arc.level for arc in panel.arcs), default=0) + bool(panel.tops)
        top, bottom = bottom + _MARGIN, bottom + _MARGIN + _LEVEL * (levels + 1) + 10
        parts += _panel(panel, words, centres, top, bottom - 22)
    for table in step_tables(sentence, steps):
        lefts = [*accumulate((own * _LABEL_CELL + _GAP for own in table.widths), initial=_MARGIN)]
        parts += _table(table, lefts, bottom + _MARGIN)
        right, bottom = max(right, lefts[-1]), bottom + 2 * _MARGIN + _ROW * (len(table.rows) + 1)
    return "\n".join(parts) + "\n", right, bottom


def _table(table: StepTable, lefts: Sequence[float], top: float) -> Iterator[str]:
    yield _text(_MARGIN, top + _ROW, table.name, _NAME_STYLE)
    for number, row in enumerate(table.rows):
        style = 'text-anchor="start" fill="#111"' + ' font-weight="bold"' * (not number)
        y = top + _ROW * (number + 2)
        yield from (_text(x, y, cell, style) for x, cell in zip(lefts, row, strict=False) if cell)


def _opening(width: float, height: float) -> str:
    size = f'width="{width:.0f}" height="{height:.0f}" viewBox="0 0 {width:.0f} {height:.0f}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" text-anchor="middle" '
        'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="11">\n'
        '<rect width="100%" height="100%" fill="#fff"/>\n'
    )


def _centres(words: Sequence[str], own: Sequence[Panel]) -> tuple[list[float], float]:
    """Each word's x, spaced so that every label fits its arc; and the drawing's width."""
    meeting = [ports(panel) for panel in own]
    spreads = [max(len(one.get(word, ())) for one in meeting) * _PORT for word in range(len(words))]
    arcs_ending: dict[int, list[tuple[int, float]]] = {}
    for arc in (arc for panel in own for arc in panel.arcs):
        room = (display_width(arc.label) + len(MARKS[arc.status])) * _LABEL_CELL + 10
        arcs_ending.setdefault(arc.span[1], []).append((arc.span[0], room))
    centres: list[float] = []
    right = _MARGIN + max(display_width(panel.name) for panel in own) * _WORD_CELL
    for word, text in enumerate(words):
        rooms = arcs_ending.get(word, [])
        loops = (room for left, room in rooms if left == word)
        half = max(display_width(text) * _WORD_CELL, spreads[word], 14, *loops) / 2
        fitting = (
            centres[left] + room + (spreads[left] + spreads[word]) / 2
            for left, room in rooms
            if left < word
        )
        centres.append(max([right + _GAP + half, *fitting]))
        right = centres[-1] + half
    return centres, right + _MARGIN


def _panel(
    panel: Panel, words: Sequence[str], centres: Sequence[float], top: float, base: float
) -> Iterator[str]:
    yield _text(_MARGIN, base + 15, panel.name, _NAME_STYLE)
    for text, x in zip(words, centres, strict=True):
        yield _text(x, base + 15, text, 'font-size="14" fill="#111"')
    x_of = {
        (word, *port): centres[word] + (place - (len(own) - 1) / 2) * _PORT
        for word, own in ports(panel).items()
        for place, port in enumerate(own)
    }
    labels = []
    for number, arc in enumerate(panel.arcs):
        start, end, y = (
            x_of[arc.source, number, 0],
            x_of[arc.target, number, 1],
            base - arc.level * _LEVEL,
        )
        bend = min(6, abs(end - start) / 2) * (1 if end > start else -1)
        path = (
            f"M{start:.1f} {base}V{y + 6}Q{start:.1f} {y} {start + bend:.1f} {y}"
            f"H{end - bend:.1f}Q{end:.1f} {y} {end:.1f} {y + 6}"
        )
        yield _arrow(path, end, base, arc.status)
        labels.append(((start + end) / 2, y - 5, arc.label, arc.status))
    for word, status in panel.tops.items():
        x = x_of[word, -1, 1]
        yield _arrow(f"M{x:.1f} {top + 6}", x, base, status)
        labels.append((x, top + 2, "top", status))
    # Labels come last, with a halo, so that no line runs through one.
    for x, y, label, status in labels:
        style = f'fill="{_COLOURS[status]}" stroke="#fff" stroke-width="3" paint-order="stroke"'
        yield _text(x, y, MARKS[status] + label, style)


def _arrow(path: str, x: float, base: float, status: str) -> str:
    colour, dashes = _COLOURS[status], ' stroke-dasharray="4 3"' if status == MISSED else ""
    return (
        f'<g class="{status}"><path d="{path}V{base - 5}" fill="none" stroke="{colour}"{dashes}/>'
        f'<path d="M{x:.1f} {base}l-3 -7h6z" fill="{colour}"/></g>'
    )


def _text(x: float, y: float, text: str, style: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(text)}</text>'


def html_page(
    pairs: Iterable[tuple[Sentence, Sentence | None]], *, steps: bool = False
) -> Iterator[str]:
    """Streams a page of (sentence, gold or None). It has no scripts and fetches nothing."""
    yield (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8"><title>Graphs</title>\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        "<style>body{font:15px system-ui,sans-serif;margin:1.5em;color:#111;background:#fff}"
        "section{border-top:1px solid #ddd}div{overflow-x:auto}b{margin-right:.5em}"
        "</style></head><body>\n"
    )
    for number, (sentence, gold) in enumerate(pairs, 1):
        if gold is not None and number == 1:
            yield _LEGEND
        name, text = (
            escape(printable(part))
            for part in (sentence.id or str(number), " ".join(sentence.tokens))
        )
        drawing = to_svg(sentence, gold, steps=steps)
        yield f"<section><p><b>{name}</b> {text}</p><div>{drawing}</div></section>\n"
    yield "</body></html>\n"
