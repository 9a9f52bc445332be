"""SDP 2015, SDP 2014 and the four-column input of both."""

from collections.abc import Sequence
from dataclasses import replace

from ips_allennlp.core.graph import SYNTAX, Graph, Sentence
from ips_allennlp.formats._blocks import Block
from ips_allennlp.formats._columns import (
    Column,
    bare,
    blank,
    read_arguments,
    read_tree,
    write_arguments,
    write_tree,
)
from ips_allennlp.formats._losses import Losses

HEADER_LINE = "#SDP 2015\n"
# An SDP file does not name its graph, so a sentence read from one holds it under this name.
SDP_GRAPH = "sdp"


def read_2015(block: Block) -> Sentence:
    columns = block.columns(7, "SDP 2015")
    return _sentence(block, "sdp", columns, _graph(block, columns, columns[6], columns[7:]))


def read_2014(block: Block) -> Sentence:
    columns = block.columns(6, "SDP 2014")
    return _sentence(block, "sdp2014", columns, _graph(block, columns, (), columns[6:]))


def read_with_syntax(block: Block) -> Sentence:
    """The layout that allennlp-models reads, with HEAD and DEPREL before TOP."""
    columns = block.columns(9, "SDP with syntax")
    tree, columns = read_tree(block, *columns[4:6]), columns[:4] + columns[6:]
    graphs = {SDP_GRAPH: _graph(block, columns, columns[6], columns[7:]), SYNTAX: tree}
    return replace(_sentence(block, "sdp_syntax", columns, None), graphs=graphs)


def read_tt(block: Block) -> Sentence:
    columns = block.columns(4, "SDP input")
    if len(columns) != 4:
        raise block.error(0, f"wrong column count: found {len(columns)}, but SDP input has 4")
    return _sentence(block, "tt", columns, None)


def _sentence(block: Block, name: str, columns: list[Column], graph: Graph | None) -> Sentence:
    graphs = {} if graph is None else {SDP_GRAPH: graph}
    return Sentence(columns[1], columns[2], columns[3], graphs, block.id, origin=block.origin(name))


def _graph(block: Block, columns: list[Column], frames: Column, arguments: list[Column]) -> Graph:
    tops = _marked(block, columns[4], "TOP")
    predicates = _marked(block, columns[5], "PRED")
    edges = read_arguments(block, predicates, arguments)
    named = {word: frame for word, frame in enumerate(frames) if frame != "_"}
    return Graph(tuple(edges), tuple(tops), named, bare(predicates, edges))


def _marked(block: Block, column: Column, name: str) -> list[int]:
    marked = [word for word, cell in enumerate(column) if cell != "-"]
    for word in marked:
        if column[word] != "+":
            raise block.error(word, f"{name} must be + or -, not {column[word][:40]!r}")
    return marked


def write_2015(sentence: Sentence, task: str | None, losses: Losses) -> str:
    return _write(sentence, task, losses, "sdp")


def write_2014(sentence: Sentence, task: str | None, losses: Losses) -> str:
    return _write(sentence, task, losses, "sdp2014")


def write_with_syntax(sentence: Sentence, task: str | None, losses: Losses) -> str:
    return _write(sentence, task, losses, "sdp_syntax")


def write_tt(sentence: Sentence, task: str | None, losses: Losses) -> str:
    return _write(sentence, task, losses, "tt")


def _write(sentence: Sentence, task: str | None, losses: Losses, format_name: str) -> str:
    empty = blank(sentence)
    columns: list[Sequence[str]] = [
        sentence.tokens,
        sentence.lemmas or empty,
        sentence.pos or empty,
    ]
    name = None
    has_tree = format_name == "sdp_syntax"
    if has_tree:
        columns += write_tree(sentence, losses)
    if format_name != "tt":
        name = sentence.graph_name(task)
        graph = sentence.graph(name)
        words, predicates = range(len(empty)), graph.predicates
        for marked in (set(graph.tops), set(predicates)):
            columns.append(["+" if word in marked else "-" for word in words])
        if format_name != "sdp2014":
            columns.append([graph.frames.get(word, "_") for word in words])
        else:
            losses.add("frames", len(graph.frames))
        columns += write_arguments(sentence, graph, predicates, losses)
        losses.add("labels of tops", len(graph.top_labels))
    losses.add_unwritten(sentence, [name, *[SYNTAX] * has_tree], format_name=format_name)
    losses.add_text(sentence)

    comments = list(sentence.origin.comments) if sentence.origin.format == format_name else []
    id_line = f"#{losses.cell(sentence.id or '')}"
    if id_line not in comments:
        comments.append(id_line)
    return "\n".join([*comments, *losses.table(columns)]) + "\n\n"
