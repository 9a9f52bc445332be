"""Universal Propositions 2.0, whose roles stand apart from their treebank, or after its columns."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import ROLES, SYNTAX, Edge, Graph, Sentence
from ips_allennlp.core.limits import Limits
from ips_allennlp.core.lines import Line
from ips_allennlp.formats import _conllu
from ips_allennlp.formats._blocks import Block, read_blocks, split_row
from ips_allennlp.formats._projection import with_unknown_roles
from ips_allennlp.lexicon.glosses import role_name

NAME = "conllup"
_HEADER = re.compile(r"#\s*global\.columns\s*=")
_ROLE_COLUMNS = ["UP:PRED", "UP:ARGHEADS", "UP:ARGSPANS"]
_TREEBANK_COLUMNS = 10
_ARGUMENT = re.compile(r"([^:\s]+):(\d{1,6})(?:-(\d{1,6}))?")
_SPANS = re.compile(r"[A-Z][\w-]*:\d+-\d+(\|\S+)?")


def is_conllup(lines: Sequence[str], path: str) -> bool:
    """By its header, or by its name or its cells if it has lost that."""
    rows = [split_row(line) for line in lines[:50] if not line.startswith("#")]
    is_named = path.lower().removesuffix(".gz").endswith(".conllup")
    return (
        any(_HEADER.match(line) and line.split()[-3:] == _ROLE_COLUMNS for line in lines[:5])
        or (is_named and all(len(row) == 4 for row in rows))
        or any(_is_merged(row) and _SPANS.fullmatch(row[-1]) for row in rows)
    )


def is_merged(head: Sequence[Line]) -> bool:
    """Whether a file with these first lines has the treebank's columns too."""
    lines = (line.strip() for _, line in head if isinstance(line, str) and line[:1].isdigit())
    return any(map(_is_merged, map(split_row, lines)))


def _is_merged(cells: list[str]) -> bool:
    return len(cells) == _TREEBANK_COLUMNS + len(_ROLE_COLUMNS)


def treebank_beside(path: str) -> str:
    """`fr_gsd-up-dev.conllup` goes with `fr_gsd-ud-dev.conllu`, or with its own name."""
    folder, name = os.path.split(path)
    stem = re.sub(r"(?i)(\.conllup)?(\.gz)?$", "", name)
    names = [f"{one}.conllu" for one in dict.fromkeys((stem.replace("-up-", "-ud-"), stem))]
    for own in (os.path.join(folder, one + end) for one in names for end in ("", ".gz")):
        if os.path.isfile(own) and own != path:
            return own
    cause = f"this file has roles without their words; put its treebank beside it, as {names[0]}"
    raise InputError(cause, path, 1)


def read(
    lines: Iterable[Line], path: str, limits: Limits, trees: Iterator[Sentence]
) -> Iterator[Sentence | InputError]:
    """Each block's sentence of the treebank, with roles. The treebank may have more sentences."""
    for block in read_blocks(lines, path, limits):
        if not block.rows and block.fault is None:
            continue
        name = block.id
        tree = next((one for one in trees if name is None or one.id == name), None)
        if tree is None:
            cause = f"{treebank_beside(path)} lacks this sentence, or has it earlier"
            raise InputError(cause, path, block.line, name)
        try:
            if block.fault is not None:
                raise block.fault
            yield _with_roles(tree, block)
        except InputError as error:
            yield error


def read_merged(block: Block) -> Sentence:
    """The treebank's ten columns, and then the three of the roles."""
    comments = [line for line in block.comments if not _HEADER.match(line)]
    for row, cells in enumerate(block.rows):
        if cells[0].isdigit() and not _is_merged(cells):
            raise block.error(row, f"wrong column count: found {len(cells)}, expected 13")
    words = [cells[:_TREEBANK_COLUMNS] for cells in block.rows]
    roles = [[cells[0], *cells[_TREEBANK_COLUMNS:]] for cells in block.rows]
    tree = _conllu.read(replace(block, comments=comments, rows=words))
    return _with_roles(tree, replace(block, rows=roles)) if tree.tokens else tree


def _with_roles(tree: Sentence, block: Block) -> Sentence:
    roles = _roles(block, len(tree.tokens))
    if SYNTAX not in tree.graphs:
        raise tree.error("this sentence has no tree, which its roles need")
    return replace(tree, graphs={**tree.graphs, ROLES: with_unknown_roles(roles, tree)})


def _roles(block: Block, size: int) -> Graph:
    rows = [(row, cells) for row, cells in enumerate(block.rows) if not re.search("[-.]", cells[0])]
    if len(rows) != size:
        raise block.error(0, f"there are {len(rows)} words here, but {size} in the treebank")
    edges, frames, phrases = [], {}, {}
    for word, (row, cells) in enumerate(rows):
        if len(cells) != 4:
            raise block.error(row, f"wrong column count: found {len(cells)}, expected 4")
        if cells[0] != str(word + 1):
            raise block.error(row, f"expected the id {word + 1}, not {cells[0][:40]!r}")
        if cells[1] != "_":
            frames[word] = cells[1]
        heads, spans = (list(_arguments(block, row, cell, size)) for cell in cells[2:])
        for role, head, _ in heads:
            edges.append(Edge(word, head, role))
            for own, first, last in spans:
                if own == role and first <= head <= last:
                    phrases[word, head] = first, last + 1
    return Graph(tuple(edges), (), frames, phrases=phrases)


def _arguments(block: Block, row: int, cell: str, size: int) -> Iterator[tuple[str, int, int]]:
    for item in cell.split("|") if cell != "_" else ():
        found = _ARGUMENT.fullmatch(item)
        if not found or not 1 <= int(found[2]) <= int(found[3] or found[2]) <= size:
            raise block.error(row, f"{item[:40]!r} is no role with words from 1 to {size}")
        yield role_name(found[1]), int(found[2]) - 1, int(found[3] or found[2]) - 1
