"""Trees and predicate-argument matrices as columns, for the formats that share them."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from ips_allennlp.core.graph import ROOT_LABEL, SYNTAX, Edge, Graph, Sentence
from ips_allennlp.formats._blocks import Block
from ips_allennlp.formats._losses import Losses

Column = tuple[str, ...]

ROLE_JOINER = "|"


def blank(sentence: Sentence) -> Column:
    return ("_",) * len(sentence.tokens)


def is_blank(column: Sequence[str] | None) -> bool:
    return column is None or column.count("_") == len(column)


def filled(columns: Mapping[str, Column]) -> dict[str, Column]:
    return {name: cells for name, cells in columns.items() if not is_blank(cells)}


def read_arguments(
    block: Block,
    predicates: Sequence[int],
    columns: Sequence[Column],
    empty: Collection[str] = ("_",),
) -> list[Edge]:
    if len(columns) != len(predicates):
        raise block.error(
            0,
            f"argument columns disagree with PRED: {len(columns)} columns "
            f"for {len(predicates)} predicates",
        )
    return [
        Edge(source, target, label)
        for source, column in zip(predicates, columns, strict=True)
        for target, label in enumerate(column)
        if label not in empty
    ]


def write_arguments(
    sentence: Sentence,
    graph: Graph,
    predicates: Sequence[int],
    losses: Losses,
    joiner: str | None = None,
) -> list[list[str]]:
    columns = {predicate: list(blank(sentence)) for predicate in predicates}
    for edge in graph.edges:
        column = columns[edge.source]
        if edge.label == "_":
            losses.add("arcs labelled _")
        elif column[edge.target] == "_":
            column[edge.target] = edge.label
        elif joiner:
            column[edge.target] += joiner + edge.label
        else:
            losses.add("second labels on a pair of words")
    losses.add_scores(graph)
    return list(columns.values())


def role_graph(cells: Iterable[Edge], senses: Mapping[int, str]) -> Graph:
    """The predicates in `senses`, with an arc for each of the roles that a cell's label joins."""
    edges = [cell._replace(label=role) for cell in cells for role in _split_roles(cell.label)]
    return Graph(tuple(edges), frames=senses, bare_predicates=bare(list(senses), edges))


def bare(predicates: Sequence[int], edges: Sequence[Edge]) -> frozenset[int]:
    return frozenset(predicates).difference(edge.source for edge in edges)


def _split_roles(cell: str) -> list[str]:
    roles = cell.split(ROLE_JOINER)
    return roles if all(roles) else [cell]


def read_roles(
    block: Block, senses: Column, columns: Sequence[Column], empty: Collection[str]
) -> Graph:
    frames = {word: sense for word, sense in enumerate(senses) if sense not in empty}
    return role_graph(read_arguments(block, list(frames), columns, empty), frames)


def write_roles(
    sentence: Sentence, graph: Graph, losses: Losses
) -> tuple[list[str], dict[int, list[str]]]:
    """The sense column, and each predicate's column of roles."""
    predicates = sorted({*graph.predicates, *graph.frames})
    senses = list(blank(sentence))
    lemmas = sentence.lemmas or blank(sentence)
    for word in predicates:
        # The sense is what marks a predicate, so each must have one.
        name = sentence.tokens[word] if lemmas[word] == "_" else lemmas[word]
        senses[word] = graph.frames.get(word, f"{name}.01")
    losses.add("predicates without a sense (written as .01)", len(predicates) - len(graph.frames))
    losses.add("tops", len(graph.tops))
    columns = write_arguments(sentence, graph, predicates, losses, joiner=ROLE_JOINER)
    return senses, dict(zip(predicates, columns, strict=True))


def read_tree(block: Block, heads: Column, relations: Column) -> Graph:
    edges, tops = [], {}
    for word, (head, relation) in enumerate(zip(heads, relations, strict=True)):
        if head != "_":
            source = block.position(word, head, "HEAD")
            if source < 0:
                tops[word] = relation
            else:
                edges.append(Edge(source, word, relation))
        elif relation != "_":
            raise block.error(word, f"DEPREL is {relation[:40]!r} but HEAD is _")
    return graph_with_tops(edges, tops)


def graph_with_tops(edges: Sequence[Edge], tops: Mapping[int, str]) -> Graph:
    labels = {top: label for top, label in tops.items() if label != ROOT_LABEL}
    return Graph(tuple(edges), tuple(tops), top_labels=labels)


def write_tree(sentence: Sentence, losses: Losses) -> tuple[list[str], list[str]]:
    graph = sentence.graphs.get(SYNTAX, Graph())
    heads, relations = list(blank(sentence)), list(blank(sentence))
    for edge in graph.rooted_edges():
        if heads[edge.target] == "_":
            heads[edge.target], relations[edge.target] = str(edge.source + 1), edge.label
        else:
            losses.add("second heads in a tree")
    losses.add("frames", len(graph.frames))
    losses.add_scores(graph)
    return heads, relations


def semantic_name(sentence: Sentence, task: str | None) -> str | None:
    """The graph to write beside the tree."""
    name = sentence.graph_name(task)
    return None if name == SYNTAX else name
