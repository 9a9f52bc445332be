"""Counts what a format or a model cannot hold."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from ips_allennlp.core.graph import Graph, Sentence

_BREAKS_A_ROW = re.compile(r"[\t\n\r]")


class Losses(Counter[str]):
    # Whether the sentences come straight from a parser, and not from a file.
    are_parses = False

    def add(self, what: str, count: int = 1) -> None:
        if count:
            self[what] += count

    def __str__(self) -> str:
        return "; ".join(f"{what}: {count:,}" for what, count in self.items())

    def add_unwritten(
        self,
        sentence: Sentence,
        graphs: Collection[str | None] = (),
        columns: Collection[str] = (),
        format_name: str | None = None,
        has_names: bool = False,
    ) -> None:
        """Counts all but the named graphs and columns, and what only another format writes."""
        for name, graph in sentence.graphs.items():
            if name not in graphs:
                self.add(f"arcs of the graph '{name}'", len(graph.edges) + len(graph.tops))
        for name, cells in sentence.columns.items():
            if name not in columns:
                self.add(f"values of the column '{name}'", len(cells) - cells.count("_"))
        if not (has_names or self.are_parses):
            self.add("names", len(sentence.names or ()))
        origin = sentence.origin
        if origin.format != format_name:
            own = (f"#{sentence.id}", f"# sent_id = {sentence.id}", f"# text = {sentence.text}")
            self.add("comment lines", sum(line not in own for line in origin.comments))
            self.add("ranges and empty nodes", len(origin.extra_rows))
        self.add("other JSON fields", len(origin.extra_keys))

    def add_scores(self, graph: Graph) -> None:
        """Nobody expects a treebank's format to hold the scores of a parse just made."""
        if not self.are_parses:
            scored = sum(edge[3:] != (None, None, None) for edge in graph.edges)
            self.add("arcs' probabilities and steps", scored)
            self.add("arguments' phrases", len(graph.phrases))

    def add_text(self, sentence: Sentence) -> None:
        self.add(
            "sentences' original spacing", sentence.text not in (None, " ".join(sentence.tokens))
        )

    def cell(self, value: str) -> str:
        """`value` as a table can hold it."""
        held = _BREAKS_A_ROW.sub(" ", value).strip(" ") or "_"
        self.add("values that are empty, or hold tabs, line breaks or outer spaces", held != value)
        return held

    def table(self, columns: Iterable[Sequence[str]]) -> list[str]:
        """The rows of `columns`, numbered from 1."""
        rows = []
        for number, cells in enumerate(zip(*columns, strict=True), 1):
            row = "\t".join(cells)
            if "" in cells or row.count("\t") >= len(cells) or re.search(r"[ \n\r]", row):
                row = "\t".join(map(self.cell, cells))
            rows.append(f"{number}\t{row}")
        return rows
