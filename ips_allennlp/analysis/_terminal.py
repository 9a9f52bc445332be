"""Reports as plain text."""

import textwrap
from collections.abc import Iterator, Mapping

from ips_allennlp import drawing
from ips_allennlp.analysis._curves import Curves
from ips_allennlp.analysis._errors import ErrorAnalysis
from ips_allennlp.analysis._tables import KEY, Cell, Table, caption, cell_text, tables
from ips_allennlp.drawing import display_width, printable


def to_text(analyses: Mapping[str, ErrorAnalysis], width: int = 100) -> Iterator[str]:
    """A report for each task. Drawings are cut into strips of `width` cells."""
    yield textwrap.fill(KEY, width) + "\n\n"
    for task, analysis in analyses.items():
        yield f"== {printable(task)} ==\n\n"
        for table in tables(analysis.summary()):
            yield f"{table.title}\n{_aligned(table)}\n"
        if worst := analysis.worst():
            yield "Worst sentences (✗ marks a wrong arc, and ? a missed one)\n\n"
        for sentence in worst:
            yield printable(f"{sentence.name}: {caption(sentence)}") + "\n"
            yield drawing.to_text(sentence.system, sentence.gold, width=width)


def curves_to_text(curves: Curves) -> str:
    others = {**curves.losses, "mean reward": curves.rewards}
    others = {name: values for name, values in others.items() if values}
    rows: list[tuple[Cell, ...]] = [
        (
            epoch,
            *(values.get(epoch) for values in curves.scores.values()),
            *(
                f"{values[epoch]:{len(name)}.4f}" if epoch in values else None
                for name, values in others.items()
            ),
            ", ".join(
                note
                for note, noted in (("policy gradient", curves.switch), ("best", curves.best))
                if epoch == noted
            ),
        )
        for epoch in curves.epochs
    ]
    return _aligned(Table("", ("epoch", *curves.scores, *others, ""), rows))


def _aligned(table: Table) -> str:
    """Text goes to the left of its column, and numbers to the right."""
    columns = []
    for number, name in enumerate(table.header):
        cells = [
            printable(cell_text(cell)) for cell in (name, *(row[number] for row in table.rows))
        ]
        width, is_text = max(map(display_width, cells)), table.is_text(number)
        padded = ((cell, " " * (width - display_width(cell))) for cell in cells)
        columns.append([cell + gap if is_text else gap + cell for cell, gap in padded])
    return "".join("  ".join(line).rstrip() + "\n" for line in zip(*columns, strict=True))
