"""JSON lines: a parser's input and its output."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from msgspec import Struct, structs

from ips_allennlp.core.blocks import PLAIN, Block
from ips_allennlp.core.errors import InputError
from ips_allennlp.core.fields import listed
from ips_allennlp.core.graph import ROOT_LABEL, Edge, Graph, Origin, Place, Sentence
from ips_allennlp.core.names import NAMES, Name
from ips_allennlp.formats._columns import graph_with_tops
from ips_allennlp.formats._json import (
    Id,
    Text,
    checked,
    json_line,
    load_record,
    record_id,
    with_controls_escaped,
)
from ips_allennlp.formats._losses import Losses

_NO_ORIGIN = Origin()
_BLOCK_KEYS = ("block", "page", "speaker", "date", "title", "quoted", "quoted_from")


class EdgeRecord(Struct):
    source: int
    target: int
    label: Text
    probability: float | None = None
    step: int | None = None
    confidence: float | None = None
    phrase: tuple[int, int] | None = None


class GraphRecord(Struct):
    edges: list[EdgeRecord] | None = None
    tops: list[int] | None = None
    top_labels: list[Text] | None = None
    frames: list[Text | None] | None = None
    bare_predicates: list[int] | None = None
    partial: bool = False
    unknown: list[tuple[int, int]] | None = None


class _Record(Struct):
    id: Id = None
    sentence: Text | None = None
    text: Text | None = None
    plain_text: Text | None = None
    text_start: int = 0
    tokens: tuple[Text, ...] | None = None
    lemmas: tuple[Text, ...] | None = None
    pos: tuple[Text, ...] | None = None
    offsets: tuple[tuple[int, int], ...] | None = None
    tasks: Text | tuple[Text, ...] | None = None
    columns: dict[Text, tuple[Text, ...] | None] | None = None
    graphs: dict[Text, GraphRecord] | None = None


class _Place(Struct):
    document: Text
    sentence_number: int
    document_offset: int | None = None
    file: Text | None = None
    language: Text | None = None
    fields: dict[Text, Text] | None = None


class NameRecord(Struct, omit_defaults=True):
    """The tokens from `start` up to `end`, which are a name of this `type`."""

    start: int
    end: int
    type: Text
    start_char: int | None = None
    end_char: int | None = None
    text: Text | None = None


class SentenceRecord(_Record):
    """A line of a parser's output, in which a sentence has its place."""

    document: Text | None = None
    sentence_number: int | None = None
    document_offset: int | None = None
    language: Text | None = None
    block: Text = PLAIN.kind
    page: int | None = None
    speaker: Text | None = None
    date: Text | None = None
    title: Text | None = None
    quoted: bool = False
    quoted_from: Text | None = None
    names: list[NameRecord] | None = None
    transitions: list[Text] | None = None


def read(line: str, origin: Origin) -> Sentence:
    return from_record(load_record(line), replace(origin, record=line))


def from_record(record: dict[str, Any], origin: Origin = _NO_ORIGIN) -> Sentence:
    """The inverse of `Sentence.to_json`. Errors name `origin`'s file and line."""
    sentence_id = record_id(record)
    try:
        return _sentence(record, sentence_id, origin)
    except InputError as error:
        raise InputError(error.cause, origin.path, origin.line, sentence_id) from None


def _sentence(record: dict[str, Any], sentence_id: str | None, origin: Origin) -> Sentence:
    # Beside "sentence", "text" is not read, and may be anything.
    own = checked({**record, "text": None} if "sentence" in record else record, _Record)
    text = own.text if own.sentence is None else own.sentence
    if text is None and own.tokens is None:
        raise InputError(_no_text(record, origin))
    tokens = own.tokens or ()
    if "" in tokens:
        raise InputError(f"token {tokens.index('')} is empty")
    columns = own.columns or {}
    lists = ("lemmas", own.lemmas), ("pos", own.pos), ("offsets", own.offsets), *columns.items()
    for name, values in lists:
        if values is not None and len(values) != len(tokens):
            raise InputError(f'"{name}" has {len(values)} items for {len(tokens)} tokens')
    place, names = _place(record), _names(record, len(tokens))
    block = _block(record)
    known = [*_Record.__struct_fields__, *(place.to_json() if place else ()), *block.to_json()]
    known += [NAMES] * (names is not None or record.get(NAMES) is None)
    transitions = _transitions(record)
    known += ["transitions"] * bool(transitions)
    return Sentence(
        tokens,
        own.lemmas,
        own.pos,
        {name: _graph(graph, len(tokens)) for name, graph in (own.graphs or {}).items()},
        sentence_id,
        text,
        own.offsets,
        own.text_start,
        (own.tasks,) if isinstance(own.tasks, str) else own.tasks or None,
        {name: cells for name, cells in columns.items() if cells},
        replace(origin, extra_keys=tuple(key for key in record if key not in known)),
        place,
        own.plain_text if tokens else None,
        names=names,
        block=block,
        transitions=transitions,
    )


def _no_text(record: dict[str, Any], origin: Origin) -> str:
    cause = 'expected "sentence" (a string) or "tokens" (a list of strings)'
    for key in ("sentence", "text"):
        if key in record:
            return f'{cause}, but "{key}" is null'
    cause += f", but the fields are {listed(map(str, record))}"
    return f"{cause}; to parse one of them, name it with --text-field" if origin.format else cause


def _place(record: dict[str, Any]) -> Place | None:
    """Fields of these names that we cannot have written are the user's own, and stay so."""
    if "sentence_number" not in record:
        return None
    try:
        own = checked(record, _Place)
    except InputError:
        return None
    return Place(
        own.document, own.sentence_number, own.document_offset, own.file, own.language, own.fields
    )


def _block(record: dict[str, Any]) -> Block:
    """In a line that no parser wrote, a `date` or a `title` is the user's own."""
    if "graphs" not in record and "sentence_number" not in record:
        return PLAIN
    if not (own := {key: record[key] for key in _BLOCK_KEYS if key in record}):
        return PLAIN
    try:
        checked(own, SentenceRecord)
    except InputError:
        return PLAIN
    return Block.from_json(own)


def _names(record: dict[str, Any], length: int) -> tuple[Name, ...] | None:
    """A field of another shape, or beside a text that has no tokens yet, is the user's own."""
    if record.get(NAMES) is None or record.get("tokens") is None:
        return None
    try:
        given = checked(record[NAMES], list[NameRecord])
    except InputError:
        return None
    names = sorted((Name(*structs.astuple(one)) for one in given), key=lambda name: name[:2])
    for start, end, kind, *_ in names:
        if not 0 <= start < end <= length:
            raise InputError(
                f"the name [{start}, {end}] is empty, or outside the sentence of {length} tokens"
            )
        if not kind.strip():
            raise InputError(f'the name [{start}, {end}] has an empty "type"')
    for one, other in pairwise(names):
        if other.start < one.end:
            raise InputError(f"the name {list(one[:2])} overlaps {list(other[:2])}")
    return tuple(names)


def _transitions(record: dict[str, Any]) -> tuple[str, ...]:
    """A field of another shape, or in a line without graphs, is the user's own."""
    if "transitions" not in record or not record.get("graphs"):
        return ()
    try:
        own = checked(record["transitions"], tuple[Text, ...])
    except InputError:
        return ()
    return own if all(name.startswith(("S-", "M-")) for name in own) else ()


def _graph(graph: GraphRecord, length: int) -> Graph:
    edges = [
        Edge(edge.source, edge.target, edge.label, edge.probability, edge.step, edge.confidence)
        for edge in graph.edges or ()
    ]
    tops, bare = graph.tops or [], graph.bare_predicates or []
    _check_positions('"source"', [edge.source for edge in edges], length)
    _check_positions('"target"', [edge.target for edge in edges], length)
    _check_positions("top", tops, length)
    _check_positions('"unknown"', [word for pair in graph.unknown or () for word in pair], length)
    _check_positions("predicate", bare, length)
    top_labels = graph.top_labels or [ROOT_LABEL] * len(tops)
    frames = graph.frames or [None] * length
    if len(frames) != length or len(top_labels) != len(tops):
        raise InputError('"frames" needs one item a token, and "top_labels" one a top')
    return replace(
        graph_with_tops(edges, dict(zip(tops, top_labels, strict=True))),
        frames={word: own for word, own in enumerate(frames) if own is not None and own != "_"},
        bare_predicates=frozenset(bare),
        phrases=_phrases(graph.edges or (), length),
        is_partial=graph.partial,
        unknown=frozenset(graph.unknown or ()),
    )


def _phrases(edges: Sequence[EdgeRecord], length: int) -> dict[tuple[int, int], tuple[int, int]]:
    phrases = {(edge.source, edge.target): edge.phrase for edge in edges if edge.phrase}
    for (_, target), (start, end) in phrases.items():
        if not 0 <= start <= target < end <= length:
            raise InputError(
                f'the "phrase" [{start}, {end}] must hold its "target" {target}, and lie within '
                f"the sentence of {length} tokens"
            )
    return phrases


def _check_positions(name: str, positions: Sequence[int], length: int) -> None:
    for position in positions:
        if not 0 <= position < length:
            raise InputError(f"{name} {position} is outside the sentence of {length} tokens")


def write(sentence: Sentence, task: str | None, losses: Losses) -> str:
    origin = sentence.origin
    if task in sentence.graphs:
        losses.add_unwritten(
            replace(sentence, origin=Origin()), [task], sentence.columns, has_names=True
        )
        sentence = replace(sentence, graphs={str(task): sentence.graph(task)})
    record = sentence.to_json()
    if origin.format == "json" and origin.record is not None:
        original = load_record(origin.record)
        # Equality leaves out places and confidences, which their JSON has.
        if _place(original) == sentence.place and from_record(original).to_json() == record:
            return with_controls_escaped(origin.record) + "\n"
        record.update((key, original[key]) for key in origin.extra_keys)
        if "id" in original and record_id(original) == sentence.id:
            record["id"] = original["id"]
    else:
        losses.add_unwritten(sentence, sentence.graphs, sentence.columns, has_names=True)
    return json_line(record)
