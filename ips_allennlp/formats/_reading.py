"""The one way from a file to sentences."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Graph, Origin, Sentence
from ips_allennlp.core.limits import DEFAULT_LIMITS, Limits
from ips_allennlp.formats import _conllu
from ips_allennlp.formats._blocks import read_blocks
from ips_allennlp.formats._detection import detect
from ips_allennlp.formats._lines import EmptyFileError, Line, display_name, read_lines
from ips_allennlp.formats._registry import BLOCK_READERS, LINE_READERS, check_format

ErrorHandler = Callable[[InputError], None]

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
    name = display_name(os.fspath(path))
    lines = read_lines(os.fspath(path), limits, encoding)
    head = _take_head(lines, stop_at_error=on_error is None)
    if (
        all(isinstance(line, str) and not line.strip() for _, line in head)
        and len(head) < _HEAD_LINES
    ):
        raise EmptyFileError("the file is empty", name, 1)
    format = check_format(format) if format else detect(head, name)

    records = _tables if format in BLOCK_READERS else _lines
    count = 0
    graph_names = _conllu.graph_names(head) if format == "conllu" else set()
    for count, record in enumerate(records(chain(head, lines), name, format, limits), 1):  # noqa: B007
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
        yield record
    if count == 0:
        raise EmptyFileError("the file is empty: it holds no sentence", name, 1)


def _take_head(lines: Iterator[Line], stop_at_error: bool) -> list[Line]:
    head: list[Line] = []
    size = 0
    for number, line in lines:
        head.append((number, line))
        size += len(line) if isinstance(line, str) else 0
        if len(head) >= _HEAD_LINES or size > _HEAD_CHARACTERS:
            break
        if stop_at_error and isinstance(line, InputError):
            break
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
