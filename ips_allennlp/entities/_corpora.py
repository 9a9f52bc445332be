"""Documents whose coreference people have marked, from CoNLL-2012, CoNLL-U, JSON or GAP's table."""

import csv
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ips_allennlp import formats
from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Origin, Sentence
from ips_allennlp.core.limits import DEFAULT_LIMITS, Limits
from ips_allennlp.core.lines import display_name, numbered_lines, read_pieces
from ips_allennlp.formats import Mark, Source
from ips_allennlp.text import TextSplitter

# What a corpus marks, by the name that its file is given as: `actors=litbank.conll`.
# Every mention that corefers with another, as OntoNotes and GUM do. This is the default.
CHAINS = "chains"
# Every mention of a person, place or organisation, even a lone one, as LitBank does.
ACTORS = "actors"
# One pronoun and a few names, as GAP does.
PAIRS = "pairs"
SCHEMES = (CHAINS, ACTORS, PAIRS)

_GAP_MENTIONS = ("Pronoun", "A", "B")
_GAP_COLUMNS = (
    *("ID", "Text", "A-coref", "B-coref"),
    *_GAP_MENTIONS,
    *(f"{name}-offset" for name in _GAP_MENTIONS),
)


class MarkedDocument(NamedTuple):
    sentences: Sequence[Sentence]
    entities: list[set[Mark]]
    scheme: str


def read_marked(source: Source, limits: Limits = DEFAULT_LIMITS) -> Iterator[MarkedDocument]:
    scheme = source.task if source.is_named else CHAINS
    if scheme not in SCHEMES:
        cause = f"'{scheme}' is no scheme of coreference; choose from {', '.join(SCHEMES)}"
        raise InputError(cause, source.path)
    pieces: Iterator[str] = read_pieces(source.path, limits, source.encoding)
    first = next(pieces, "")
    pieces = chain([first], pieces)
    if "pronoun-offset" in first.lower():
        yield from _gap(pieces, display_name(source.path), limits)
        return
    for sentences in formats.by_document(source.read(None, limits, pieces=pieces)):
        yield MarkedDocument(sentences, formats.marked_entities(sentences), scheme)


def _gap(pieces: Iterator[str], path: str, limits: Limits) -> Iterator[MarkedDocument]:
    header: list[str] = []
    for number, line in numbered_lines(pieces, path, limits):
        if isinstance(line, InputError):
            raise line
        if not line.strip():
            continue
        cells = [cell.strip() for cell in next(csv.reader([line], "excel-tab"))]
        if [cell.lower() for cell in cells] == [name.lower() for name in header]:
            continue
        if not header:
            names = {name.lower(): name for name in _GAP_COLUMNS}
            cells = [names.get(cell.lower(), cell) for cell in cells]
        if not header and (missing := [name for name in _GAP_COLUMNS if name not in cells]):
            raise InputError(f"GAP's table needs tabs, and the column {missing[0]}", path, number)
        header = header or cells
        if len(cells) != len(header):
            cause = f"wrong column count: found {len(cells)}, but the header has {len(header)}"
            raise InputError(cause, path, number)
        if cells != header:
            yield _passage(dict(zip(header, cells, strict=True)), Origin(path, number, "gap"))


def _passage(row: dict[str, str], origin: Origin) -> MarkedDocument:
    sentences = [
        Sentence(**{**vars(one), "origin": origin, "id": row["ID"]})
        for one in TextSplitter().sentences(row["Text"])
    ]
    pronoun, *names = (_mark(row, name, sentences, origin) for name in _GAP_MENTIONS)
    entities = [{pronoun}]
    for name, mark in zip(_GAP_MENTIONS[1:], names, strict=True):
        if (answer := row[f"{name}-coref"].upper()) not in ("TRUE", "FALSE"):
            cause = f"{name}-coref must be TRUE or FALSE, not {answer[:40]!r}"
            raise InputError(cause, origin.path, origin.line, row["ID"])
        if answer == "TRUE":
            entities[0].add(mark)
        else:
            entities.append({mark})
    return MarkedDocument(sentences, entities, PAIRS)


def _mark(row: dict[str, str], name: str, sentences: list[Sentence], origin: Origin) -> Mark:
    """The words that the mention touches, in the sentence where it begins."""
    offset = row[f"{name}-offset"]
    if not offset.isdecimal() or len(offset) > 9:
        cause = f"{name}-offset must be a whole number, not {offset[:40]!r}"
        raise InputError(cause, origin.path, origin.line, row["ID"])
    start = int(offset)
    end = start + len(row[name])
    for number, sentence in enumerate(sentences if row["Text"][start:end] == row[name] else ()):
        spans = enumerate(sentence.offsets or ())
        if words := [word for word, span in spans if span[0] < end and span[1] > start]:
            return Mark(number, words[0], words[-1] + 1)
    cause = f"the text does not have {row[name][:40]!r} at {name}-offset {offset}"
    raise InputError(cause, origin.path, origin.line, row["ID"])
