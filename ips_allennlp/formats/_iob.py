"""Names as a tag for each word: two columns, CoNLL-2003's four, or Universal NER's five."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Sentence
from ips_allennlp.core.limits import Limits
from ips_allennlp.core.lines import Line
from ips_allennlp.core.names import BEGIN, INSIDE, OUTSIDE, names_in, tags_of
from ips_allennlp.formats._blocks import Block
from ips_allennlp.formats._losses import Losses

NAME = "iob"
_EXTENSION = re.compile(r"\.(iob[12]?|bio|bioes)(\.gz)?$", re.IGNORECASE)
_TAG = re.compile(r"O|[BIMESLU]-\S+")
# In BIOES and BILOU, the letters of a name's first word, and those of its last.
_FIRST, _LAST = "BSU", "ESLU"
_KEY_AND_VALUE = re.compile(r"# *[\w.]+(?: \w+)? +=(?: |$)")
_TEXT = re.compile(r"# *text += (.*)")
_DOCUMENT_START, _NEW_DOCUMENT = "-DOCSTART-", "# newdoc"
_MOST_COLUMNS = 6
_TELLING_ROWS = 50


def is_iob(lines: Sequence[str], path: str) -> bool:
    """By its name, or by rows that nearly all have a tag."""
    if _EXTENSION.search(path):
        return True
    rows = _telling_rows(lines)
    column = _tag_column(rows)
    tags = [cells[column] for cells in rows if _has_tag(cells, column)]
    # A few lines of a table may end in O, or in a code such as B-52, but hardly in both.
    is_telling = OUTSIDE in tags and (len(set(tags)) > 1 or len(tags) == _TELLING_ROWS)
    return is_telling and 5 * len(tags) >= 4 * len(rows)


def _telling_rows(lines: Iterable[str]) -> list[list[str]]:
    rows = [line for line in lines if line.strip() and not line.startswith("#")]
    return list(map(_cells, rows[:_TELLING_ROWS]))


def _cells(line: str) -> list[str]:
    cells = line.strip(" \t").split("\t" if "\t" in line.strip(" \t") else " ")
    return [cell.strip(" ") for cell in cells if cell.strip(" ")]


def _tag_column(rows: Sequence[list[str]]) -> int:
    """The third, where rows begin with a number and a word. Otherwise it is the last."""
    numbered = sum(cells[0].isdecimal() and _has_tag(cells, 2) for cells in rows)
    return 2 if 2 * numbered > len(rows) else -1


def _has_tag(cells: list[str], column: int) -> bool:
    return max(1, column) < len(cells) <= _MOST_COLUMNS and bool(_TAG.fullmatch(cells[column]))


def read(
    lines: Iterable[Line], path: str, limits: Limits, head: Sequence[Line]
) -> Iterator[Sentence | InputError]:
    """`head` are the first of the `lines`, which tell the columns."""
    column = _tag_column(_telling_rows(line for _, line in head if isinstance(line, str)))
    for block in _blocks(lines, path, limits, column):
        try:
            if block.fault is not None:
                raise block.fault
            limits.check(sentence := _sentence(block, column))
        except InputError as error:
            yield error
        else:
            yield sentence


def _blocks(lines: Iterable[Line], path: str, limits: Limits, column: int) -> Iterator[Block]:
    block = Block(path, 1)
    for number, line in lines:
        text = line.strip() if isinstance(line, str) else "?"
        cells = _cells(text)
        if cells[:1] == [_DOCUMENT_START]:
            text, cells = _NEW_DOCUMENT, []
        # A word may begin with # too, as a hashtag does.
        is_comment = text.startswith("#") and (
            column > 0 or bool(_KEY_AND_VALUE.match(text)) or not _has_tag(cells, column)
        )
        if block.rows and (is_comment or not text or (column > 0 and cells[0] == "1")):
            yield block
            block = Block(path, number)
        if is_comment:
            block.comments.append(text)
        elif text and len(block.rows) <= limits.max_words:
            block.line = block.line if block.rows else number
            block.rows.append(cells)
            block.row_lines.append(number)
        if isinstance(line, InputError):
            block.fault = block.fault or line
    if block.rows:
        yield block


def _sentence(block: Block, column: int) -> Sentence:
    tags, is_open = [], False
    for row, cells in enumerate(block.rows):
        if len(cells) <= max(1, column):
            wanted = "a number, a word and a tag" if column > 0 else "a word and its tag"
            raise block.error(row, f"expected {wanted}, but found only {' '.join(cells)[:40]!r}")
        if not _TAG.fullmatch(tag := cells[column]):
            raise block.error(row, f"{tag[:40]!r} is no tag such as O, B-PER or I-PER")
        prefix = BEGIN if tag[0] in _FIRST or not is_open else INSIDE
        tags.append(tag if tag == OUTSIDE else prefix + tag[2:])
        is_open = tag[0] not in _LAST
    text = next((found[1] for found in map(_TEXT.match, block.comments) if found), None)
    return Sentence(
        tuple(cells[max(0, column - 1)] for cells in block.rows),
        id=block.id,
        text=text,
        names=names_in(tags),
        origin=block.origin(NAME),
    )


def write(sentence: Sentence, task: str | None, losses: Losses) -> str:
    """IOB2, in two columns."""
    if not losses.are_parses:
        losses.add_unwritten(sentence, format_name=NAME, has_names=True)
        losses.add("sentences' lemmas and tags", bool(sentence.lemmas or sentence.pos))
    elif sentence.names is None and any(graph.edges for graph in sentence.graphs.values()):
        raise InputError("this model finds no names, which are all that iob holds")
    losses.add("empty sentences (left out)", not sentence.tokens)
    is_unmarked = sentence.names is None and bool(sentence.tokens)
    losses.add("sentences without marked names (written as all O)", is_unmarked)
    comments = sentence.origin.comments
    if sentence.origin.format != NAME:
        if not losses.are_parses:
            losses.add_text(sentence)
        comments = (f"# sent_id = {losses.cell(sentence.id)}",) if sentence.id else ()
    tags = tags_of(sentence.names or (), len(sentence.tokens))
    losses.add("spaces in names' types (written as _)", sum(len(tag.split()) > 1 for tag in tags))
    rows = [
        f"{losses.cell(word)}\t{'_'.join(tag.split())}"
        for word, tag in zip(sentence.tokens, tags, strict=True)
    ]
    return "\n".join([*comments, *rows]) + "\n\n" if rows else ""
