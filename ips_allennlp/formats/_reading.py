"""The one way from a file to sentences."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, tee

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Graph, Origin, Sentence
from ips_allennlp.core.limits import DEFAULT_LIMITS, Limits
from ips_allennlp.core.lines import EmptyFileError, Line, display_name, numbered_lines, read_pieces
from ips_allennlp.formats import _conll2012, _conllu, _conllup, _iob
from ips_allennlp.formats._blocks import read_blocks
from ips_allennlp.formats._detection import detect
from ips_allennlp.formats._registry import BLOCK_READERS, LINE_READERS, check_format

ErrorHandler = Callable[[InputError], None]
# Of several readers of one file: this one's number from 0, and how many they are.
Share = tuple[int, int]
WHOLE = 0, 1

_HEAD_LINES = 1_200
_HEAD_CHARACTERS = 2**20


def read(
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    limits: Limits = DEFAULT_LIMITS,
    on_error: ErrorHandler | None = None,
    encoding: str | None = None,
) -> Iterator[Sentence]:
    """Streams the sentences of a file, or of standard input for `-`.

    The format is detected unless given. A bad record raises `InputError`; with `on_error`
    the error goes there instead, and an empty sentence takes the record's place. The file is
    UTF-8, unless it has a byte-order mark or `encoding` names another.
    """
    pieces = read_pieces(os.fspath(path), limits, encoding)
    return read_from(pieces, display_name(os.fspath(path)), format, limits, on_error)


def format_of(
    pieces: Iterator[str], name: str, given: str | None, limits: Limits
) -> tuple[str, Iterator[str]]:
    """A file's format, and all its `pieces` again."""
    ahead, pieces = tee(pieces)
    head = _take_head(numbered_lines(ahead, name, limits), name)
    return check_format(given, to_read=True) if given else detect(head, name), pieces


def read_from(
    pieces: Iterator[str],
    name: str,
    format: str | None,
    limits: Limits,
    on_error: ErrorHandler | None,
    is_on_disk: bool = True,
    share: Share = WHOLE,
) -> Iterator[Sentence]:
    """With a `share`, the readers take the records in turn."""
    first, step = share
    lines = numbered_lines(pieces, name, limits)
    head = _take_head(lines, name)
    format = check_format(format, to_read=True) if format else detect(head, name)
    if format == _conll2012.NAME:
        records = _conll2012.read(chain(head, lines), name, limits)
    elif format == _iob.NAME:
        records = _iob.read(chain(head, lines), name, limits, head)
    elif format == _conllup.NAME and not _conllup.is_merged(head):
        if not is_on_disk:
            raise InputError("this file has roles without their words; merge in its treebank", name)
        trees = read(_conllup.treebank_beside(name), "conllu", limits=limits)
        records = _conllup.read(chain(head, lines), name, limits, trees)
    elif format in BLOCK_READERS:
        records = _tables(chain(head, lines), name, format, limits)
    else:
        # Each line stands alone, so those of the other readers need no decoding.
        records = _lines(islice(chain(head, lines), first, None, step), name, format, limits)
        first, step = WHOLE
    count = 0
    graph_names = _conllu.graph_names(head) if format == "conllu" else set()
    for count, record in enumerate(records, 1):
        if isinstance(record, InputError):
            if on_error is None:
                raise record
            on_error(record)
            yield Sentence(id=record.sentence_id, origin=Origin(name, record.line, format))
            continue
        if format == "conllu":
            # Columns left blank are an empty graph, where other sentences fill them.
            graph_names.update(record.graphs)
            if missing := sorted(graph_names.difference(record.graphs)):
                record = replace(
                    record, graphs={**record.graphs, **dict.fromkeys(missing, Graph())}
                )
        if (count - 1) % step == first:
            yield record
    has_seen_all = (first, step) == share
    if count == 0 and has_seen_all:
        raise EmptyFileError("the file is empty: it holds no sentence", name, 1)


def _take_head(lines: Iterator[Line], name: str) -> list[Line]:
    head: list[Line] = []
    size = 0
    for number, line in lines:
        head.append((number, line))
        size += len(line) if isinstance(line, str) else 0
        if len(head) >= _HEAD_LINES or size > _HEAD_CHARACTERS:
            break
        # A line that is too long may never end.
        if isinstance(line, InputError) and "over the limit" in line.cause:
            break
    is_blank = all(isinstance(line, str) and not line.strip() for _, line in head)
    if is_blank and len(head) < _HEAD_LINES:
        raise EmptyFileError("the file is empty", name, 1)
    return head


def _tables(
    lines: Iterable[Line], path: str, format_name: str, limits: Limits
) -> Iterator[Sentence | InputError]:
    reader = BLOCK_READERS[format_name]
    for block in read_blocks(lines, path, limits):
        try:
            if block.fault is not None:
                raise block.fault
            sentence = reader(block)
            limits.check(sentence)
        except InputError as error:
            yield error
        else:
            yield sentence


def _lines(
    lines: Iterable[Line], path: str, format_name: str, limits: Limits
) -> Iterator[Sentence | InputError]:
    reader = LINE_READERS[format_name]
    for number, line in lines:
        if isinstance(line, InputError):
            yield line
        elif format_name == "text" or (line := line.strip()):
            try:
                sentence = reader(line, Origin(path, number, format_name))
                limits.check(sentence)
            except InputError as error:
                yield InputError(error.cause, path, number, error.sentence_id)
            else:
                yield sentence
