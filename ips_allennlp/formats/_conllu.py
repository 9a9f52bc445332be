"""CoNLL-U, with graphs in DEPS, and Universal Propositions' role columns.

Universal Propositions 1.0 adds a sense and roles after the tenth column for English. For its
other languages, `up1` here, `Y` and the sense take the place of DEPS and MISC.

The `conllu` package reads ids and comments. Its sentence parser is not used: it gives no line
numbers, splits words at double spaces and refuses labels such as `_and_c`.
"""

import re
from collections.abc import Sequence

from conllu.exceptions import ParseException
from conllu.parser import parse_comment_line, parse_id_value

from ips_allennlp.core.graph import ENHANCED, ROLES, SYNTAX, Edge, Graph, Sentence
from ips_allennlp.core.lines import Line
from ips_allennlp.formats._blocks import Block, split_row
from ips_allennlp.formats._columns import (
    Column,
    blank,
    filled,
    graph_with_tops,
    is_blank,
    read_roles,
    read_tree,
    semantic_name,
    write_roles,
    write_tree,
)
from ips_allennlp.formats._losses import Losses
from ips_allennlp.formats._ud_rules import FAMILY, comments_of, conforming, is_as_read

_COLUMNS = ("upos", "xpos", "feats", "misc", "empty_node_deps", "verb_marks")
_EMPTY_NODE_HEAD = re.compile(r"[0-9]+\.[0-9]+")
# Universal Propositions marks the predicate's own row so; it is no arc.
_VERB = "V"


def graph_names(head: Sequence[Line]) -> set[str]:
    """The graphs that a file's first lines hold."""
    lines = [line.strip() for _, line in head if isinstance(line, str) and line[:1].isdigit()]
    rows = [cells for cells in map(split_row, lines) if len(cells) >= 10]
    held = {
        SYNTAX: any(cells[6] != "_" for cells in rows),
        ENHANCED: any(cells[8] not in ("_", "Y") for cells in rows),
        ROLES: any(len(cells) > 10 or cells[8] == "Y" for cells in rows),
    }
    return {name for name, is_held in held.items() if is_held}


def read(block: Block) -> Sentence:
    return _read(block, "conllu")


def read_up1(block: Block) -> Sentence:
    return _read(block, "up1")


def _read(block: Block, format_name: str) -> Sentence:
    extra_rows = _take_extra_rows(block)
    cells = block.columns(10, "CoNLL-U")
    roles = None
    if format_name == "up1" or "Y" in cells[8]:
        roles = _read_up1_roles(block, cells)
        cells = [*cells[:8], *[("_",) * len(block.rows)] * 2]
    form, lemma, upos, xpos, feats, head, deprel, deps, misc = cells[1:10]
    graphs = {}
    columns = filled({"upos": upos, "feats": feats, "misc": misc})
    tags = xpos
    if is_blank(xpos) and not is_blank(upos):
        tags, columns["xpos"] = upos, xpos
    if not is_blank(head) or not is_blank(deprel):
        graphs[SYNTAX] = read_tree(block, head, deprel)
    if not is_blank(deps):
        graphs[ENHANCED], from_empty_nodes = _read_deps(block, deps)
        columns.update(filled({"empty_node_deps": from_empty_nodes}))
    if roles is not None:
        graphs[ROLES] = roles
    elif len(cells) > 10:
        graphs[ROLES] = read_roles(block, cells[10], cells[11:], ("_", _VERB))
        usual = [[word] for word in graphs[ROLES].frames]
        marked = [[word for word, cell in enumerate(own) if cell == _VERB] for own in cells[11:]]
        if marked != usual:
            columns["verb_marks"] = _verb_marks(list(graphs[ROLES].frames), marked, len(form))
    comments = dict(pair for line in block.comments for pair in parse_comment_line(line))
    lacks_roles = len(cells) == 10 and roles is None
    origin = block.origin(format_name, extra_rows=extra_rows, lacks_roles=lacks_roles)
    return Sentence(
        form, lemma, tags, graphs, block.id, comments.get("text"), columns=columns, origin=origin
    )


def _read_up1_roles(block: Block, cells: list[Column]) -> Graph:
    for word, (mark, sense) in enumerate(zip(cells[8], cells[9], strict=True)):
        if mark != ("_" if sense == "_" else "Y"):
            raise block.error(word, "columns 9 and 10 must be Y and a sense, or both be _")
    return read_roles(block, cells[9], cells[10:], ("_",))


def _verb_marks(predicates: list[int], marked: list[list[int]], length: int) -> Column:
    """For each predicate, the positions that its column marks with V."""
    marks = {
        word: ",".join(map(str, rows)) or "none"
        for word, rows in zip(predicates, marked, strict=True)
    }
    return tuple(marks.get(word, "_") for word in range(length))


def _take_extra_rows(block: Block) -> tuple[tuple[int, str], ...]:
    extra: list[tuple[int, str]] = []
    rows: list[list[str]] = []
    lines = []
    for row, cells in enumerate(block.rows):
        try:
            is_extra = not cells[0].isdigit() and isinstance(parse_id_value(cells[0]), tuple)
        except ParseException:
            raise block.error(
                row, f"{cells[0][:40]!r} is not a word id, range or empty node"
            ) from None
        if not is_extra:
            rows.append(cells)
            lines.append(block.row_lines[row])
        elif len(cells) < 10:
            raise block.error(
                row, f"wrong column count: found {len(cells)}, but CoNLL-U needs at least 10"
            )
        else:
            extra.append((len(rows), "\t".join(cells)))
    block.rows, block.row_lines = rows, lines
    return tuple(extra)


def _read_deps(block: Block, deps: Column) -> tuple[Graph, Column]:
    edges, tops, from_empty_nodes = [], {}, []
    for word, cell in enumerate(deps):
        aside = []
        for item in () if cell == "_" else cell.split("|"):
            head, _, label = item.partition(":")
            if not label:
                raise block.error(word, f"DEPS must hold head:label pairs, not {item[:40]!r}")
            if _EMPTY_NODE_HEAD.fullmatch(head):
                aside.append(item)
            elif (source := block.position(word, head, "a head in DEPS")) < 0:
                tops[word] = label
            else:
                edges.append(Edge(source, word, label))
        from_empty_nodes.append("|".join(aside) or "_")
    return graph_with_tops(edges, tops), tuple(from_empty_nodes)


def _write_deps(sentence: Sentence, graph: Graph, losses: Losses) -> list[str]:
    kept = sentence.columns.get("empty_node_deps", blank(sentence))
    if sentence.origin.format not in FAMILY:
        # The empty nodes themselves did not come along.
        losses.add("arcs from empty nodes", len(kept) - kept.count("_"))
        kept = blank(sentence)
    items = [[] if cell == "_" else cell.split("|") for cell in kept]
    for edge in graph.rooted_edges():
        losses.add("| in labels (written as /)", "|" in edge.label)
        items[edge.target].append(f"{edge.source + 1}:{losses.cell(edge.label).replace('|', '/')}")
    losses.add("frames", len(graph.frames))
    losses.add("predicates without arguments", len(graph.bare_predicates))
    losses.add_scores(graph)
    # UD orders a word's arcs by head and then by label; a file that was read keeps its own order.
    ordered = items if is_as_read(sentence) else map(sorted, items)
    return [
        "|".join(sorted(cell, key=lambda item: float(item.partition(":")[0]))) or "_"
        for cell in ordered
    ]


def _write_role_columns(sentence: Sentence, losses: Losses) -> list[list[str]]:
    senses, columns = write_roles(sentence, sentence.graphs[ROLES], losses)
    marks = sentence.columns.get("verb_marks", blank(sentence))
    for word, column in columns.items():
        rows = [word] if marks[word] == "_" else re.findall(r"\d+", marks[word])
        for row in map(int, rows):
            if row < len(column) and column[row] == "_":
                column[row] = _VERB
    return [senses, *columns.values()]


def write(sentence: Sentence, task: str | None, losses: Losses) -> str:
    name = semantic_name(sentence, task)
    # Roles get columns of their own, unless asked for by name or in a file that has none.
    with_roles = ROLES in sentence.graphs and task in (None, SYNTAX)
    if with_roles:
        name = next((other for other in sentence.graphs if other not in (SYNTAX, ROLES)), None)
    if task is None and ENHANCED in sentence.graphs:
        name = ENHANCED
    losses.add_unwritten(
        sentence, [SYNTAX, name, ROLES if with_roles else None], _COLUMNS, _own_format(sentence)
    )
    sentence = conforming(sentence, losses)
    columns = [
        _write_deps(sentence, sentence.graphs[name] if name else Graph(), losses),
        sentence.columns.get("misc", blank(sentence)),
    ]
    if with_roles and not (sentence.origin.lacks_roles and sentence.graphs[ROLES] == Graph()):
        columns += _write_role_columns(sentence, losses)
    # Universal Propositions pads rows to twelve columns with empty ones.
    return _table(sentence, columns, 12 if with_roles else 10, losses)


def write_up1(sentence: Sentence, task: str | None, losses: Losses) -> str:
    name = semantic_name(sentence, task)
    kept = ("upos", "xpos", "feats")
    losses.add_unwritten(sentence, [SYNTAX, name], kept, _own_format(sentence))
    sentence = conforming(sentence, losses)
    senses, roles = write_roles(sentence, sentence.graphs[name] if name else Graph(), losses)
    marks = ["_" if sense == "_" else "Y" for sense in senses]
    return _table(sentence, [marks, senses, *roles.values()], 10, losses)


def _own_format(sentence: Sentence) -> str:
    """Comments, ranges and empty nodes pass between the two layouts."""
    return "up1" if sentence.origin.format == "up1" else "conllu"


def _table(
    sentence: Sentence, after_tree: Sequence[Sequence[str]], width: int, losses: Losses
) -> str:
    get, empty, origin = sentence.columns.get, blank(sentence), sentence.origin
    rows = losses.table(
        [
            *(sentence.tokens, sentence.lemmas or empty),
            *(get("upos", empty), get("xpos", sentence.pos or empty), get("feats", empty)),
            *write_tree(sentence, losses),
            *after_tree,
        ]
    )
    if not rows and not is_as_read(sentence):
        losses.add("empty sentences (left out)")
        return ""
    for position, row in reversed(origin.extra_rows):
        rows.insert(position, row)
    padded = (row + "\t" * (width - 1 - row.count("\t")) for row in rows)
    return "\n".join([*comments_of(sentence, losses), *padded]) + "\n\n"
