"""The documents of a text file: its prose, its records, or a corpus's sentences."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from ips_allennlp import formats
from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Origin, Sentence
from ips_allennlp.core.lines import display_name, line_fault
from ips_allennlp.reading._json_records import read_json
from ips_allennlp.reading._kinds import markup_of
from ips_allennlp.reading._raw import RawDocument
from ips_allennlp.reading._record import documents_of
from ips_allennlp.reading._settings import Reading
from ips_allennlp.reading._tables import read_table
from ips_allennlp.reading.markup import is_timed

_JSON_START = re.compile(r'\s*(\[\s*([{"\]]|null|$)|\{\s*(["}]|$))')
_JSON_EXTENSION = re.compile(r"\.(json|jsonl|ndjson)(\.gz)?$", re.IGNORECASE)
_HEAD_LINES = 20
_SENTENCES_A_PART = 25
_CHARACTERS_A_PART = 2**16


def read_text(
    pieces: Iterator[str], source: formats.Source, reading: Reading, is_alone: bool
) -> Iterator[RawDocument]:
    """A bad record has its `error`.

    Unless the file `is_alone`, its records say which file they are from, and prose is read as
    such although a field is named.
    """
    path, file = display_name(source.path), None if is_alone else display_name(source.path)
    if reading.text_field and is_alone:
        return _records(pieces, reading, path, file)
    head = list(islice(pieces, _HEAD_LINES))
    start, pieces = "".join(head).removeprefix("\ufeff"), chain(head, pieces)
    if reading.text_field and (_is_json(start, path) or formats.table_columns(head, path)):
        return _records(pieces, reading, path, file)
    # The times and tabs of a chat may pass for a table's columns.
    is_prose = (
        not reading.format and start.strip() and (markup_of(path) != "auto" or is_timed(start))
    )
    found = "text" if is_prose else reading.format
    if not is_prose and found in (None, "text"):
        found, pieces = formats.format_of(pieces, path, reading.format, reading.limits)
    return (
        _prose(pieces, reading, path) if found == "text" else _corpus(source, reading, file, pieces)
    )


def _is_json(start: str, path: str) -> bool:
    return bool(_JSON_START.match(start.lstrip("\ufeff")) or _JSON_EXTENSION.search(path))


def _records(
    pieces: Iterator[str], reading: Reading, path: str, file: str | None
) -> Iterator[RawDocument]:
    head = []
    for piece in pieces:
        head.append(piece)
        if piece.strip():
            break
    first, pieces = "".join(head).strip().lstrip("\ufeff"), chain(head, pieces)
    is_json = _is_json(first, path)
    records = (
        read_json(first, pieces, reading, path) if is_json else read_table(pieces, reading, path)
    )
    yield from documents_of(records, reading, path, file)


def _prose(pieces: Iterator[str], reading: Reading, path: str) -> Iterator[RawDocument]:
    """One document, whose characters are the file's own, line ends and all."""
    part = RawDocument(
        name=path,
        fields=dict.fromkeys(reading.keep_fields, ""),
        markup=reading.markup or markup_of(path),
        by_lines=reading.lines,
        is_continued=True,
        origin=Origin(path, 1, "text"),
    )
    held, size, start = [], 0, 0
    for number, piece in enumerate(pieces, 1):
        error = None
        if cause := line_fault(piece, reading.limits):
            # The line is read as a blank one of its length, so that later offsets hold.
            error = InputError(cause, path, number)
            while piece[-1] not in "\r\n" and (more := next(pieces, "")):
                piece = " " * len(piece) + more
            piece = " " * len(line := piece.rstrip("\r\n")) + piece[len(line) :]
        held.append(piece.removeprefix("\ufeff") if number == 1 else piece)
        size += len(held[-1])
        if error or size >= _CHARACTERS_A_PART:
            yield replace(part, text="".join(held), start=start, error=error)
            held, size, start = [], 0, start + size
    yield replace(part, text="".join(held), start=start, is_continued=False)


def _corpus(
    source: formats.Source, reading: Reading, file: str | None, pieces: Iterator[str]
) -> Iterator[RawDocument]:
    """A corpus file is one document. A line of JSON is its own, unless it has a place already."""
    path, errors = display_name(source.path), list[InputError]()
    # A task's name says what to parse for, so the file need not hold a graph of that name.
    source = replace(source, is_named=False)
    sentences = source.read(reading.format, reading.limits, errors.append, pieces)
    parts = _parts((sentence, errors.pop() if errors else None) for sentence in sentences)
    number = 0
    for own, error, following in parts:
        first, number = own[0], number + len(own)
        name, own_file = path, None
        if first.place is not None:
            name, own_file = first.place.document, first.place.file
        elif first.origin.format == "json":
            name, own_file = first.id or f"{path}#{number}", first.id and file
        yield RawDocument(
            "",
            own,
            name=name,
            file=own_file,
            fields=(first.place and first.place.fields) or dict.fromkeys(reading.keep_fields, ""),
            markup=reading.markup or "auto",
            by_lines=reading.lines,
            is_continued=following,
            origin=first.origin,
            error=error,
        )


def _parts(
    items: Iterable[tuple[Sentence, InputError | None]],
) -> Iterator[tuple[list[Sentence], InputError | None, bool]]:
    """Some sentences of one document, the fault of the last, and whether the document goes on."""
    held: list[Sentence] = []
    fault = None
    for sentence, error in items:
        goes_on = bool(held) and _goes_on(held[-1], sentence)
        if held and (fault or not goes_on or len(held) == _SENTENCES_A_PART):
            yield held, fault, goes_on
            held = []
        held.append(sentence)
        fault = error
    yield held, fault, False


def _goes_on(before: Sentence, sentence: Sentence) -> bool:
    if sentence.origin.format != "json":
        return True
    place = sentence.place
    return place is not None and place.sentence > 1 and place.document == before.document
