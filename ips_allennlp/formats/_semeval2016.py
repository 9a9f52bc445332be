"""SemEval 2016 Task 9: ten CoNLL columns, in which a word has a row for each of its heads."""

from ips_allennlp.core.graph import Edge, Sentence
from ips_allennlp.formats._blocks import Block
from ips_allennlp.formats._columns import blank, filled, graph_with_tops, is_blank
from ips_allennlp.formats._losses import Losses
from ips_allennlp.formats._sdp import SDP_GRAPH

NAME = "semeval2016"
_HEAD, _LABEL, _WIDTH = 6, 7, 10


def read(block: Block) -> Sentence:
    repeats = _take_repeats(block)
    cells = block.columns(_WIDTH, "SemEval 2016")
    edges: list[Edge] = []
    tops: dict[int, str] = {}
    for word, first in enumerate(block.rows):
        for row in (first, *repeats.get(word, ())):
            if row[_HEAD] == "_":
                if row[_LABEL] != "_":
                    raise block.error(word, f"the label is {row[_LABEL][:40]!r} but HEAD is _")
                continue
            if (source := block.position(word, row[_HEAD], "HEAD")) < 0:
                if tops.get(word, row[_LABEL]) != row[_LABEL]:
                    raise block.error(word, "the word has two rows from the root, with two labels")
                tops[word] = row[_LABEL]
            else:
                edges.append(Edge(source, word, row[_LABEL]))
        if not is_blank(first[_LABEL + 1 :]):
            raise block.error(word, "SemEval 2016 has only _ after the label; try --from conllu")
    columns = filled({"feats": cells[5]})
    if cells[3] != cells[4]:
        columns["coarse_pos"] = cells[3]
    graphs = {SDP_GRAPH: graph_with_tops(edges, tops)}
    return Sentence(
        cells[1], cells[2], cells[4], graphs, block.id, columns=columns, origin=block.origin(NAME)
    )


def _take_repeats(block: Block) -> dict[int, list[list[str]]]:
    """Leaves each word's first row in the block, and gives its others by the word's position."""
    repeats: dict[int, list[list[str]]] = {}
    rows: list[list[str]] = []
    lines = []
    for row, cells in enumerate(block.rows):
        if not rows or cells[0] != rows[-1][0]:
            rows.append(cells)
            lines.append(block.row_lines[row])
        elif len(cells) != _WIDTH or not all(cells):
            raise block.error(row, "a row that repeats an id needs ten columns")
        elif differing := [
            column
            for column, (own, first) in enumerate(zip(cells, rows[-1], strict=False))
            if own != first and column not in (_HEAD, _LABEL)
        ]:
            own, first = (one[differing[0]][:40] for one in (cells, rows[-1]))
            cause = (
                f"column {differing[0] + 1} is {own!r} here, but {first!r} in the word's first row"
            )
            raise block.error(row, f"{cause}; its rows may differ only in head and label")
        else:
            repeats.setdefault(len(rows) - 1, []).append(cells)
    block.rows, block.row_lines = rows, lines
    return repeats


def write(sentence: Sentence, task: str | None, losses: Losses) -> str:
    get, empty = sentence.columns.get, blank(sentence)
    name = sentence.graph_name(task)
    graph, tags = sentence.graph(name), sentence.pos or empty
    arcs: list[list[str]] = [[] for _ in empty]
    for edge in sorted(graph.rooted_edges(), key=lambda edge: edge.source):
        arcs[edge.target].append(f"{edge.source + 1}\t{losses.cell(edge.label)}")
    words = losses.table(
        [
            sentence.tokens,
            sentence.lemmas or empty,
            get("coarse_pos", tags),
            tags,
            get("feats", empty),
        ]
    )
    rows = [
        f"{word}\t{arc}\t_\t_"
        for word, own in zip(words, arcs, strict=True)
        for arc in own or ["_\t_"]
    ]
    comments = sentence.origin.comments if sentence.origin.format == NAME else ()
    losses.add("sentence ids", sentence.id is not None and not comments)
    losses.add("empty sentences (written as a blank line)", not rows)
    losses.add("frames", len(graph.frames))
    losses.add("predicates without arguments", len(graph.bare_predicates))
    losses.add_unwritten(sentence, [name], ("coarse_pos", "feats"), NAME)
    losses.add_scores(graph)
    losses.add_text(sentence)
    return "".join(f"{line}\n" for line in (*comments, *rows)) + "\n"
