"""An error analysis as one HTML page, which has no scripts and fetches nothing."""

from collections.abc import Iterator, Mapping
from html import escape

from ips_allennlp.analysis._errors import ErrorAnalysis
from ips_allennlp.analysis._tables import KEY, Cell, Table, caption, cell_text, tables
from ips_allennlp.drawing import printable, to_svg

_HEAD = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>Error analysis</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.4 system-ui, sans-serif; margin: 1.5em; color: #111; background: #fff }
h2 { border-bottom: 2px solid #27496d; margin-top: 1.5em }
p { max-width: 60em; overflow-wrap: anywhere }
nav a { margin-right: 1em }
section, figure { overflow-x: auto; margin: 0 }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .15em .7em; text-align: right; border-bottom: 1px solid #e4e4e4 }
.text { text-align: left; unicode-bidi: isolate }
.bar { display: inline-block; width: 8em; height: .7em; margin-left: .6em; background: #e4e9ef }
.bar span { display: block; height: 100%; background: #27496d }
</style></head><body>
<h1>Error analysis</h1>
"""


def to_html(analyses: Mapping[str, ErrorAnalysis], subtitle: str = "") -> Iterator[str]:
    yield f"{_HEAD}<p><b>{_safe(subtitle)}</b></p>\n<p>{_safe(KEY)}</p>\n"
    if len(analyses) > 1:
        links = (f'<a href="#task{at}">{_safe(task)}</a>' for at, task in enumerate(analyses))
        yield f"<nav>{''.join(links)}</nav>\n"
    for number, (task, analysis) in enumerate(analyses.items()):
        yield f'<h2 id="task{number}">{_safe(task)}</h2>\n'
        yield from map(_table, tables(analysis.summary()))
        if worst := analysis.worst():
            yield "<h3>Worst sentences</h3>\n"
            yield "<p>A red arc marked ✗ is wrong, and a dashed one marked ? was missed.</p>\n"
        for sentence in worst:
            yield (
                f"<p><b>{_safe(sentence.name)}</b> ({_safe(caption(sentence))})<br>"
                f"<bdi>{_safe(' '.join(sentence.gold.tokens))}</bdi></p>\n"
                f'<figure tabindex="0">{to_svg(sentence.system, sentence.gold)}</figure>\n'
            )
    yield "</body></html>\n"


def _table(table: Table) -> str:
    styles = [' class="text"' if table.is_text(at) else "" for at in range(len(table.header))]
    header = "".join(
        f"<th{style}>{name}</th>" + ("<th></th>" if name == "LF" else "")
        for style, name in zip(styles, table.header, strict=True)
    )
    rows = "".join(
        f"<tr>{''.join(map(_cell, row, styles, table.header))}</tr>\n" for row in table.rows
    )
    return f"<section><h3>{table.title}</h3><table>\n<tr>{header}</tr>\n{rows}</table></section>\n"


def _cell(cell: Cell, style: str, column: str) -> str:
    text = _safe(cell_text(cell))
    bar = f'<td><span class="bar"><span style="width:{text}%"></span></span></td>'
    return f"<td{style}>{text}</td>" + (bar if column == "LF" else "")


def _safe(text: str) -> str:
    return escape(printable(text))
