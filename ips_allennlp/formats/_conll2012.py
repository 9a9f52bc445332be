"""CoNLL-2012, the form of OntoNotes and LitBank: words, roles as phrases, and coreference."""

import re
from collections.abc import Iterable, Iterator

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import ROLES, Edge, Graph, Sentence
from ips_allennlp.core.limits import Limits
from ips_allennlp.core.lines import Line
from ips_allennlp.formats._blocks import Block
from ips_allennlp.formats._columns import Column, bare, filled, is_blank

NAME = "conll2012"
BEGIN = re.compile(r"#\s*begin\s+document\b")
# The rest are a column of roles for each predicate, and then coreference.
_FIXED = ("", "", "", "", "", "parse", "lemma", "", "word_sense", "speaker", "entity")
_NUMBER, _WORD, _TAG, _LEMMA, _ROLESET = 2, 3, 4, 6, 7
_BRACKETS = re.compile(r"(?:\(([^()*]+))?\*(\)?)")
_MENTIONS = re.compile(r"_|(?!\|)(\|?(\(\d+(?!\d)\)?|\d+\)))+")
# After one of these a phrase only says more of its head.
_AFTER_THE_HEAD = ("IN", "TO", "WDT", "WP", ",", "CC", "VBN", "VBG")


def read(lines: Iterable[Line], path: str, limits: Limits) -> Iterator[Sentence | InputError]:
    """A sentence's id is its document, its part, and its number in that."""
    block, count = None, 0
    for number, line in lines:
        is_row = isinstance(line, InputError) or line.strip()[:1] not in ("", "#")
        if block is not None and block.rows and not is_row:
            yield _sentence_or_error(block, count := count + 1, limits)
            block = None
        if is_row or BEGIN.match(str(line)):
            block = block or Block(path, number)
            if isinstance(line, InputError):
                block.fault = block.fault or line
            if not is_row:
                block.comments.append(str(line).strip())
                count = 0
            elif len(block.rows) <= limits.max_words:
                block.rows.append(_cells(str(line)))
                block.row_lines.append(number)
    if block is not None and block.rows:
        yield _sentence_or_error(block, count + 1, limits)


def _cells(line: str) -> list[str]:
    """LitBank leaves the last cell empty where a word is in no mention."""
    cells = line.split()
    return [*cells, "_"] if line.endswith("_\t") else cells


def _sentence_or_error(block: Block, number: int, limits: Limits) -> Sentence | InputError:
    try:
        if block.fault is not None:
            raise block.fault
        sentence = _sentence(block, number)
        limits.check(sentence)
    except InputError as error:
        return error
    return sentence


def _sentence(block: Block, number: int) -> Sentence:
    for row, cells in enumerate(block.rows):
        if len(cells) != (wanted := max(2, len(block.rows[0]))):
            raise block.error(row, f"wrong column count: found {len(cells)}, but expected {wanted}")
        if len(cells) > len(_FIXED) and cells[_NUMBER] != str(row):
            raise block.error(row, f"words out of order: expected {row}, found {cells[2][:40]!r}")
    given = list(zip(*block.rows, strict=True))
    columns = [tuple("_" if cell in ("-", "*") else cell for cell in own) for own in given]
    for row, cell in enumerate(columns[-1]):
        if not _MENTIONS.fullmatch(cell):
            raise block.error(
                row, f"the last column must mark mentions, as (7) does, not {cell[:40]!r}"
            )
    if len(columns) <= len(_FIXED):
        # The reference scorer reads only the last column, so systems leave others out.
        words = given[min(_WORD, len(given) - 2)]
        marks = filled({"coref": columns[-1]})
        return Sentence(words, id=str(number), columns=marks, origin=block.origin(NAME))
    named = {name: own for name, own in zip(_FIXED, columns, strict=False) if name}
    roles = _roles(block, columns, [own for own in given[len(_FIXED) : -1] if not is_blank(own)])
    return Sentence(
        given[_WORD],
        pos=None if is_blank(columns[_TAG]) else columns[_TAG],
        graphs={ROLES: roles},
        id=f"{given[0][0]}:{given[1][0]}:{number}",
        columns=filled({**named, "coref": columns[-1]}),
        origin=block.origin(NAME),
    )


def _roles(block: Block, columns: list[Column], arguments: list[Column]) -> Graph:
    senses = {
        word: f"{columns[_LEMMA][word]}.{roleset}"
        for word, roleset in enumerate(columns[_ROLESET])
        if roleset != "_"
    }
    if len(senses) != len(arguments):
        cause = f"there are {len(arguments)} columns of roles for {len(senses)} predicates"
        raise block.error(0, cause)
    edges, phrases = [], {}
    for predicate, column in zip(senses, arguments, strict=True):
        for role, start, end in _spans(block, column):
            if role != "V":
                head = _head(columns[_TAG], columns[_FIXED.index("parse")], start, end)
                edges.append(Edge(predicate, head, role))
                phrases[predicate, head] = start, end
    return Graph(tuple(edges), (), senses, bare(list(senses), edges), phrases=phrases)


def _spans(block: Block, column: Column) -> Iterator[tuple[str, int, int]]:
    opened = None
    for word, cell in enumerate(column):
        match = _BRACKETS.fullmatch(cell)
        if not match or (match[1] and opened) or (match[2] and not (match[1] or opened)):
            raise block.error(word, f"a role's brackets do not match at {cell[:40]!r}")
        opened = (match[1], word) if match[1] else opened
        if match[2] and opened:
            yield *opened, word + 1
            opened = None
    if opened:
        raise block.error(opened[1], f"the role {opened[0][:40]!r} is never closed")


def _head(tags: Column, brackets: Column, start: int, end: int) -> int:
    """The file has no heads, so a rule takes a clause's verb, or a phrase's first noun."""
    words = range(start, end)
    depth = sum(brackets[word].count("(") - brackets[word].count(")") for word in words)
    opened = re.findall(r"\((\w+)", brackets[start])[max(0, depth) :]
    verbs = [word for word in words if tags[word].startswith("VB")]
    if verbs and opened and opened[0].startswith(("S", "VP")):
        return next((word for word in verbs if word + 1 not in verbs), verbs[0])
    head = None
    for word in words:
        if head is not None and tags[word] in _AFTER_THE_HEAD:
            break
        head = word if tags[word].startswith(("NN", "CD")) or tags[word] == "PRP" else head
    return end - 1 if head is None else head
