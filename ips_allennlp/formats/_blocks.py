"""Lines to blocks of rows, one block a sentence: what all tabular formats share."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Origin
from ips_allennlp.core.limits import Limits
from ips_allennlp.core.lines import Line

HEADER = re.compile(r"#\s?SDP\s+(201[45])$", re.IGNORECASE)
_SENTENCE_ID = re.compile(r"#\s*sent_id\s*=\s*(.*)")
_FIRST_ROW = re.compile(r"1|1-\d+|0\.1")
_SPACES = re.compile(r"[ \t]+")


def split_row(line: str) -> list[str]:
    if "\t" not in line:
        return _SPACES.split(line)
    cells = line.split("\t")
    if " " not in line:
        return cells
    # An id holds no space, so one there stands for a tab.
    return [*cells[0].split(None, 1), *(cell.strip(" ") for cell in cells[1:])]


def is_id_line(comment: str) -> bool:
    return len(comment) > 1 and not comment[1].isspace() and not _SENTENCE_ID.match(comment)


@lru_cache(maxsize=256)
def _ids(count: int) -> tuple[str, ...]:
    return tuple(map(str, range(1, count + 1)))


def _names_sentence(comment: str) -> bool:
    return is_id_line(comment) or _SENTENCE_ID.match(comment) is not None


@dataclass
class Block:
    path: str
    line: int
    header: bool = False
    comments: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    row_lines: list[int] = field(default_factory=list)
    # The first fault found while gathering; the block's later rows are then not kept.
    fault: InputError | None = None

    @property
    def id(self) -> str | None:
        for comment in self.comments:
            if match := _SENTENCE_ID.match(comment):
                return match[1] or None
        return next((line[1:] for line in reversed(self.comments) if is_id_line(line)), None)

    def error(self, row: int, cause: str) -> InputError:
        return InputError(cause, self.path, self.row_lines[row], self.id)

    def origin(self, format_name: str, **details: Any) -> Origin:
        details.setdefault("comments", tuple(self.comments))
        return Origin(self.path, self.line, format_name, self.header, **details)

    def columns(self, minimum: int, format_name: str) -> list[tuple[str, ...]]:
        """The block's columns, once its ids run from 1 and its rows are equally wide."""
        if not self.rows:
            return [()] * minimum
        widths = list(map(len, self.rows))
        width = widths[0]
        if width < minimum or min(widths) != max(widths):
            width = self._repair_widths(minimum, format_name)
        columns = list(zip(*self.rows, strict=True))
        if columns[0] != _ids(len(self.rows)):
            row, cell = next(pair for pair in enumerate(columns[0]) if pair[1] != str(pair[0] + 1))
            cause = f"ids out of order: expected {row + 1}, found {cell[:40]!r}"
            if format_name == "CoNLL-U" and row and self.rows[row][:2] == self.rows[row - 1][:2]:
                cause += "; if a word has a row for each head, add --from semeval2016"
            raise self.error(row, cause)
        for row, cells in enumerate(self.rows):
            if "" in cells:
                raise self.error(
                    row, f"column {cells.index('') + 1} is empty; write _ for no value"
                )
        return columns

    def _repair_widths(self, minimum: int, format_name: str) -> int:
        widths = list(map(len, self.rows))
        width = max(widths, key=lambda value: (value >= minimum, widths.count(value)))
        for row, cells in enumerate(self.rows):
            if len(cells) < width:
                # Some of the row's tabs may have been typed as spaces.
                spaced = _SPACES.split(" ".join(cells))
                cells = self.rows[row] = spaced if len(spaced) == width else cells
            if len(cells) < minimum:
                cause = f"{format_name} needs at least {minimum}"
            elif len(cells) != width:
                cause = f"the sentence's other rows have {width}"
            else:
                continue
            raise self.error(row, f"wrong column count: found {len(cells)}, but {cause}")
        return width

    def position(self, row: int, cell: str, column: str) -> int:
        """A head's position, which is -1 for the root."""
        if not (cell.isascii() and cell.isdigit() and len(cell) < 10):
            raise self.error(row, f"{column} must be a word's id or 0, not {cell[:40]!r}")
        if int(cell) > len(self.rows):
            raise self.error(row, f"head {cell} is outside the sentence of {len(self.rows)} words")
        return int(cell) - 1


def _without_headers(lines: Iterable[Line]) -> Iterator[tuple[int, str | InputError | None]]:
    """Strips lines, and gives None for a header, even one that `cat` glued to a last row."""
    for number, line in lines:
        if isinstance(line, str):
            line = line.strip(" \t")
            if line.isspace():
                line = ""
            elif line.endswith(("2015", "2014")) and (header := HEADER.search(line)):
                before = line[: header.start()]
                if not before.startswith("#"):
                    if before:
                        yield number, before
                    yield number, None
                    continue
        yield number, line


def read_blocks(lines: Iterable[Line], path: str, limits: Limits) -> Iterator[Block]:
    """Row ids help decide where a sentence ends, as people add and lose blank lines."""
    block: Block | None = None
    header = after_blank = blank_since_id = False
    last_id: str | None = None
    words = 0
    for number, line in _without_headers(lines):
        if not line:
            header, after_blank = header or line is None, True
            continue
        is_comment = isinstance(line, str) and line[0] == "#"
        cells = split_row(line) if isinstance(line, str) and not is_comment else ["?"]
        if block is None:
            starts = True
        elif last_id is None:
            # An id with no rows is an empty sentence.
            blank_since_id = blank_since_id or (after_blank and block.id is not None)
            starts = is_comment and blank_since_id and _names_sentence(str(line))
        elif is_comment:
            starts = True
        elif after_blank:
            starts = cells[0] != str(words + 1) and not (words > 1 and cells[0] == last_id)
        else:
            starts = words > 1 and _FIRST_ROW.fullmatch(cells[0]) is not None
        if starts or block is None:
            if block is not None and block.fault is None:
                yield block
            block, last_id, words = Block(path, number, header), None, 0
            blank_since_id = False
        after_blank = False

        if is_comment:
            block.comments.append(str(line))
            continue
        # SemEval 2016 repeats a word's row for each of its heads.
        words += cells[0].isdigit() and cells[0] != last_id
        last_id = cells[0]
        if block.fault is not None:
            continue
        if isinstance(line, InputError):
            block.fault = InputError(line.cause, path, number, block.id)
        elif words > limits.max_words or len(block.rows) > 3 * limits.max_words:
            block.fault = InputError(limits.too_many_words(), path, block.line, block.id)
        else:
            block.rows.append(cells)
            block.row_lines.append(number)
        if block.fault is not None:
            # At once, since the rest of the block may be endless.
            yield block
    if block is not None and block.fault is None and (block.rows or block.id is not None):
        yield block
